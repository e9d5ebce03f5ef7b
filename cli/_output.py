"""How commands answer: results on standard output, all else on standard error."""

import json
from collections.abc import Iterator
from contextlib import contextmanager


class Failure(Exception):
    """Ends a command with this one line and a non-zero exit."""


@contextmanager
def failing_on(*errors: type[Exception], at: object = None) -> Iterator[None]:
    """Turns errors whose message is meant for the user into a `Failure`, saying where."""
    try:
        yield
    except errors as error:
        if isinstance(error, OSError):
            at, cause = error.filename or at, error.strerror or str(error)
        else:
            cause = str(error)
        raise Failure(f"{at}: {cause}" if at else cause) from None


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)
