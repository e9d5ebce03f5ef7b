"""How commands answer: results on standard output, all else on standard error."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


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


def progress_bar() -> Progress:
    """A progress bar that shows only on a terminal, and is wiped when done."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)
