"""Data folders with evenings in them, and ways to spoil their backups."""

import io
import warnings
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from simulated_box import OPENING, tell

from kiebitz.table.live import LiveTable
from kiebitz.table.storage import DataFolder


def played(path, *evenings):
    """A data folder in which these lists of calls were played, on from its running evening."""
    with closing(LiveTable(DataFolder(path), OPENING)) as live:
        for index, calls in enumerate(evenings):
            if index:
                live.new_evening(OPENING)
            tell(live, calls, first_id=len(live.snapshot.book.entries))
    return live.folder


def calls_in(folder):
    books = {evening: folder.read(evening)[0] for evening in folder.evenings()}
    return {n: [entry.call for entry in book.entries if entry.call] for n, book in books.items()}


def contents(path):
    """Every file's bytes, by its path below this one. The lock is not data."""
    files = (file for file in path.rglob("*") if file.is_file() and file.name != "lock")
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in files}


def deck(name="ours", version=1):
    crops, packed = np.zeros((1, 8, 8, 3), np.uint8), io.BytesIO()
    np.savez_compressed(packed, version=version, name=name, cards=["HK"], crops=crops)
    return packed.getvalue()


def members_of(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path, members, method=ZIP_DEFLATED):
    """`members` are pairs of a name and bytes. A name may come twice."""
    with warnings.catch_warnings(action="ignore"), ZipFile(path, "w", method) as archive:
        for name, data in members:
            archive.writestr(name, data)
