from contextlib import closing
from zipfile import ZipFile

import pytest
from commands import complaint, kiebitz
from simulated_box import GAME, OPENING, tell

from kiebitz.hardware import replace_file
from kiebitz.table.live import LiveTable
from kiebitz.table.storage import DataFolder, StorageError, restore_backup, write_backup


def played(path, calls):
    with closing(LiveTable(DataFolder(path), OPENING)) as live:
        tell(live, calls)
    return live.folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.path.rglob("*.*")}


@pytest.fixture
def backup(tmp_path):
    write_backup(played(tmp_path / "old", GAME[:20]), tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_running_table_moves_to_a_new_box_without_its_pictures_or_its_pin(tmp_path):
    old, file = DataFolder(tmp_path / "old"), tmp_path / "Sicherung März %d.zip"
    with old.claimed(), closing(LiveTable(old, OPENING)) as live:
        tell(live, GAME[:20])
        for name in ("decks/0f.npz", "pictures/0001/ab.jpg", "pin.json", "camera.json"):
            replace_file(old.path / name, b'{"version": 1}')
        assert kiebitz("backup", file, "--data", old.path).stdout == f"Saved 1 evening to {file}.\n"
        assert "in use" in complaint(kiebitz("restore", file, "--data", old.path, "--replace"))

    new = played(tmp_path / "new", [])
    assert "Restored 1 evening" in kiebitz("restore", file, "--data", new.path).stdout
    assert new.read(1)[0].entries == live.snapshot.book.entries
    assert {path.name for path in contents(new)} == {"0001.sqlite", "0f.npz", "camera.json"}


def test_evenings_are_replaced_only_on_request(tmp_path, backup):
    folder = played(tmp_path / "new", GAME[:3])
    before = contents(folder)
    with pytest.raises(StorageError, match="--replace"):
        restore_backup(folder, backup)
    assert contents(folder) == before
    restore_backup(folder, backup, replace=True)
    assert [entry.call for entry in folder.read(1)[0].entries if entry.call] == GAME[:20]


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-30], lambda data: data[:300] + b"??" + data[302:]],
    ids=["empty", "cut off", "changed"],
)
def test_a_damaged_backup_changes_nothing(tmp_path, backup, spoil):
    folder = played(tmp_path / "new", GAME[:3])
    before = contents(folder)
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(StorageError, match="not a backup of Kiebitz, or a damaged one"):
        restore_backup(folder, backup, replace=True)
    assert contents(folder) == before


def test_a_newer_backup_is_refused(tmp_path):
    with ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("kiebitz-backup", '{"version": 2}')
    with pytest.raises(StorageError, match="newer Kiebitz"):
        restore_backup(DataFolder(tmp_path / "new"), tmp_path / "newer.zip")


def test_only_the_files_of_a_backup_are_unpacked(tmp_path, backup):
    with ZipFile(backup, "a") as archive:
        for name in ("../outside.json", "decks/../../outside.npz", "pin.json"):
            archive.writestr(name, "{}")
    restore_backup(folder := DataFolder(tmp_path / "new"), backup)
    assert [path.name for path in contents(folder)] == ["0001.sqlite"]
    assert not list(tmp_path.glob("outside*"))


def test_a_backup_overwrites_nothing_and_needs_something_to_save(tmp_path, backup):
    before = backup.read_bytes()
    with pytest.raises(StorageError, match="File exists"):
        write_backup(DataFolder(tmp_path / "old"), backup)
    assert backup.read_bytes() == before
    with pytest.raises(StorageError, match="no evenings"):
        write_backup(DataFolder(tmp_path / "nowhere"), tmp_path / "other.zip")
