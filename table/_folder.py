"""The data folder: every evening, and the small documents beside them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiebitz.table._book import Book
from kiebitz.table._journal import Damaged, Journal, StorageError, TooNew
from kiebitz.table._pictures import Pictures

DOCUMENT_VERSION = 1


@dataclass(frozen=True)
class DataFolder:
    path: Path

    def evenings(self) -> list[int]:
        """Their numbers, oldest first. The clock may jump, so names hold no dates."""
        stems = (path.stem for path in self.path.glob("evenings/*.sqlite"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

    def journal_path(self, evening: int) -> Path:
        return self.path / f"evenings/{evening:04}.sqlite"

    def journal(self, evening: int) -> Journal:
        """Makes it if it is not there."""
        with explained():
            self.journal_path(evening).parent.mkdir(parents=True, exist_ok=True)
        return Journal(self.journal_path(evening))

    def read(self, evening: int) -> tuple[Book, dict[str, Any]]:
        """A stored evening and its notes."""
        if not self.journal_path(evening).exists():
            raise StorageError(f"{self.path}: there is no evening {evening}")
        with closing(Journal(self.journal_path(evening))) as journal:
            return Book.of(journal.entries()), journal.notes()

    def pictures(self, evening: int) -> Pictures:
        return Pictures(self.path / f"pictures/{evening:04}")

    def load(self, name: str) -> dict[str, Any]:
        """The document `NAME.json`, which is empty until it is first saved."""
        path = self.path / f"{name}.json"
        if not path.exists():
            return {}
        try:
            with explained():
                document: dict[str, Any] = json.loads(path.read_bytes())
            if (version := document.pop("version")) > DOCUMENT_VERSION:
                raise TooNew(f"{path}: written by a newer Kiebitz (format {version})")
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Damaged(f"{path}: damaged ({error})") from error
        return document

    def save(self, name: str, document: dict[str, Any]) -> None:
        text = json.dumps({"version": DOCUMENT_VERSION} | document, indent=2)
        write_whole(self.path / f"{name}.json", text.encode())


def write_whole(path: Path, data: bytes) -> None:
    """After a pulled plug the file is the old one or the new one. Only its owner can read it."""
    part = path.with_name(f"{path.name}.part")
    with explained():
        path.parent.mkdir(parents=True, exist_ok=True)
        part.touch(mode=0o600)
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{error.filename or 'disk'}: {error.strerror}") from error
