"""The evenings, settings and taught decks in one ZIP file. Pictures and the PIN stay behind."""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from kiebitz.hardware import replace_file
from kiebitz.table.storage.data_folder import DataFolder
from kiebitz.table.storage.errors import Damaged, StorageError, TooNew, as_storage_error

VERSION = 1

_MANIFEST = "kiebitz-backup"
_OF_THIS_BOX = ("pin.json", "secret.json", "pictures.json")
_KEPT = re.compile(r"evenings/[0-9]{4,9}\.sqlite|decks/[^/\\]+\.npz|[a-z-]+\.json")


def write_backup(folder: DataFolder, target: Path) -> int:
    """Safe while a server runs. Returns the number of evenings."""
    if not (evenings := folder.evenings()):
        raise StorageError(f"{folder.path}: there are no evenings to back up")
    try:
        with target.open("xb") as file:
            try:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                    for name, data in _contents(folder, evenings):
                        archive.writestr(name, data)
                file.flush()
                os.fsync(file.fileno())  # the stick is pulled next
            except BaseException:
                target.unlink()
                raise
    except OSError as error:
        raise StorageError(f"{error.filename or target}: {error.strerror}") from error
    return len(evenings)


def _contents(folder: DataFolder, evenings: list[int]) -> Iterator[tuple[str, bytes]]:
    yield _MANIFEST, json.dumps({"version": VERSION}).encode()
    for evening in evenings:
        path = folder.journal_path(evening)
        try:
            with closing(folder.open_journal(evening)) as journal:
                data = journal.to_bytes()
        except (Damaged, TooNew):  # as it is, for whoever can read it
            data = path.read_bytes()
        yield f"evenings/{path.name}", data
    for path in sorted([*folder.path.glob("*.json"), *folder.path.glob("decks/*.npz")]):
        if _is_kept(name := path.relative_to(folder.path).as_posix()):
            yield name, path.read_bytes()


def restore_backup(folder: DataFolder, source: Path, *, replace: bool = False) -> int:
    """Changes nothing unless the whole backup is sound. Returns the number of evenings."""
    with as_storage_error(), source.open("rb") as _, folder.claimed():
        folder.refuse_newer()
        if not replace and any(_was_played(folder, evening) for evening in folder.evenings()):
            raise StorageError(f"{folder.path}: holds evenings; back them up, then use --replace")
        with tempfile.TemporaryDirectory(prefix="restoring.", dir=folder.path) as scratch:
            unpacked = DataFolder(Path(scratch))
            names = _unpack(source, unpacked)
            for evening in folder.evenings():
                folder.forget(evening)
            for name in names:
                (folder.path / name).parent.mkdir(exist_ok=True)
                (unpacked.path / name).replace(folder.path / name)
        return len(folder.evenings())


def _unpack(source: Path, into: DataFolder) -> list[str]:
    try:
        with ZipFile(source) as archive:
            if (version := json.loads(archive.read(_MANIFEST))["version"]) > VERSION:
                raise TooNew(f"format {version}")
            members = [member for member in archive.infolist() if _is_kept(member.filename)]
            if sum(member.file_size for member in members) > shutil.disk_usage(into.path).free:
                raise StorageError(f"{source}: there is no room on the disk to unpack it")
            for member in members:
                replace_file(into.path / member.filename, archive.read(member))
        into.refuse_newer()
    except TooNew:
        raise TooNew(f"{source}: written by a newer Kiebitz") from None
    except (BadZipFile, EOFError, zlib.error, LookupError, ValueError, TypeError, RuntimeError):
        raise Damaged(f"{source}: not a backup of Kiebitz, or a damaged one") from None
    return sorted({member.filename for member in members})


def _is_kept(name: str) -> bool:
    return bool(_KEPT.fullmatch(name)) and name not in _OF_THIS_BOX


def _was_played(folder: DataFolder, evening: int) -> bool:
    """A new box has begun a blank evening before anyone can restore it."""
    with suppress(Damaged):
        return len(folder.read(evening)[0].entries) > 1
    return True
