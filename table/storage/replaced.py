"""The copies of what restores have replaced, and forgetting an evening in all of them.

Each copy is laid out as a data folder, so it can be read and restored like one.
"""

from __future__ import annotations

import shutil
from dataclasses import dataclass, field
from hashlib import sha256

from kiebitz.hardware import sync_folder
from kiebitz.table.book import DERIVED
from kiebitz.table.storage.data_folder import DataFolder
from kiebitz.table.storage.errors import as_storage_error
from kiebitz.table.storage.rescue import readable_entries

_FOLDER = "replaced"


def replaced_copies(folder: DataFolder) -> dict[int, DataFolder]:
    """The copies by their numbers, oldest first."""
    paths = (path for path in folder.path.glob(f"{_FOLDER}/*") if path.name.isdecimal())
    return {int(path.name): DataFolder(path) for path in sorted(paths)}


def next_replaced_copy(folder: DataFolder) -> str:
    """The path for a new copy, relative to the data folder."""
    return f"{_FOLDER}/{max(replaced_copies(folder), default=0) + 1:04}"


def drop_replaced_copy(copy: DataFolder) -> None:
    with as_storage_error():
        shutil.rmtree(copy.path)
        sync_folder(copy.path.parent)


def forget_evening(folder: DataFolder, evening: int) -> None:
    """Deletes an evening, and every replaced copy of it.

    A restore keeps evenings' numbers, but numbers are used again after it. So a copy's evening of
    the same number may be another one, which stays.
    """
    with as_storage_error():
        if copies := [c for c in replaced_copies(folder).values() if c.journal_files(evening)]:
            forgotten = _Fingerprint.of(folder, evening)
            for copy in copies:
                if _Fingerprint.of(copy, evening).is_copy_of(forgotten):
                    copy.delete_evening(evening)
                    if not any(path.is_file() for path in copy.path.rglob("*")):
                        drop_replaced_copy(copy)
    folder.delete_evening(evening)  # last, so that an interrupted attempt can be repeated


@dataclass
class _Fingerprint:
    """What tells evenings apart: journals have no id, but no two share an entry and its time."""

    opening: set[object] = field(default_factory=set)
    play: set[object] = field(default_factory=set)

    @classmethod
    def of(cls, folder: DataFolder, evening: int) -> _Fingerprint:
        found = cls()
        for path in folder.journal_files(evening):
            entries = readable_entries(data := path.read_bytes())
            began = min((entry.time for entry in entries), default=0)
            # Derived entries and changes of the seating may bear the opening's time.
            for entry in (entry for entry in entries if entry.origin != DERIVED):
                part = found.opening if entry.time == began else found.play
                part.add((entry.hand, entry.time, entry.fact))
            if not entries:  # nothing else is left to know it by
                found.play.add(sha256(data).digest())
        return found

    def is_copy_of(self, other: _Fingerprint) -> bool:
        """A shared opening is not enough: a backup's blank evening may be played on twice."""
        return bool(self.play & other.play if self.play else self.opening & other.opening)
