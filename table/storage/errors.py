"""What can go wrong with stored files. Each message is one line, meant for the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """Something cannot be read from disk or written to it."""


class TooNew(StorageError):
    """A later Kiebitz wrote this file. It is left untouched."""


class Damaged(StorageError):
    """The file is not of its kind, or is no longer whole."""


@contextmanager
def as_storage_error(at: object = "disk") -> Iterator[None]:
    """Turns an `OSError` into a `StorageError`. `at` is named if the error names no file."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{error.filename or at}: {error.strerror}") from error
