import errno
import itertools
import os
import shutil
import signal
import sqlite3
import struct
import sys
import tracemalloc
from contextlib import closing
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from backups import calls_in, contents, deck, members_of, played, write_zip
from commands import kiebitz
from simulated_box import GAME

from kiebitz.hardware import replace_file
from kiebitz.table.storage import (
    DataFolder,
    StorageError,
    rescue_if_damaged,
    restore_backup,
    write_backup,
)

SECOND = "evenings/0002.sqlite"
FILE_OPERATIONS = {"open", "os.mkdir", "os.remove", "os.rename", "os.rmdir"}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    path = tmp_path_factory.mktemp("originals")
    theirs = played(path / "theirs", GAME[:20], GAME[:9])
    ours = played(path / "data", GAME[:3], GAME[:4], GAME[:5])
    for folder in (theirs, ours):
        folder.save("camera", {"of": folder.path.name})
        replace_file(folder.path / "decks/both.npz", deck(folder.path.name))
    for name in ("decks/ours.npz", "damaged/0001.ab.sqlite", "pictures/0003/ab.jpg", "pin.json"):
        replace_file(ours.path / name, name.encode())
    write_backup(theirs, path / "backup.zip")
    return path


@pytest.fixture
def backup(originals, tmp_path):
    return shutil.copy(originals / "backup.zip", tmp_path / "backup.zip")


@pytest.fixture
def folder(originals, tmp_path):
    return DataFolder(shutil.copytree(originals / "data", tmp_path / "data"))


def refusal(folder, backup, replace=True, **options):
    """Why the restore was refused. It must have left the folder as it was."""
    before = contents(folder.path)
    with pytest.raises(StorageError) as refused:
        restore_backup(folder, backup, replace=replace, **options)
    assert contents(folder.path) == before
    assert not list(folder.path.glob("re*"))
    return str(refused.value)


def sqlite_file(data, statement):
    with closing(sqlite3.connect(":memory:")) as db:
        if data:
            db.deserialize(data)
        db.execute(statement)
        return db.serialize()


def test_evenings_are_replaced_only_on_request_and_all_but_pictures_is_kept(folder, backup):
    assert "--replace" in refusal(folder, backup, replace=False)
    before = contents(folder.path)
    kept = restore_backup(folder, backup, replace=True).replaced
    assert calls_in(folder) == {1: GAME[:20], 2: GAME[:9]}
    assert folder.load("camera") == {"of": "theirs"}
    untouched = {name: contents(folder.path)[name] for name in ("decks/ours.npz", "pin.json")}
    del before["pictures/0003/ab.jpg"]
    assert contents(kept) | untouched == before
    assert not list(folder.path.rglob("*.jpg"))


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-30], lambda data: data[:300] + b"??" + data[302:]],
    ids=["empty", "cut off", "changed"],
)
def test_a_damaged_backup_changes_nothing(folder, backup, spoil):
    backup.write_bytes(spoil(backup.read_bytes()))
    assert "not a backup of Kiebitz, or a damaged one" in refusal(folder, backup)


DAMAGE = {
    "a junk journal": (SECOND, lambda data: b"junk" * 2000),
    "an empty journal": (SECOND, lambda data: b""),
    "a journal that is cut off": (SECOND, lambda data: data[:-4096]),
    "a journal with a changed entry": (SECOND, lambda data: data.replace(b"Sepp", b"Depp")),
    "another database": (SECOND, lambda data: sqlite_file(None, "CREATE TABLE guests (name)")),
    "a junk deck": ("decks/both.npz", lambda data: b"junk"),
    "a deck that is cut off": ("decks/both.npz", lambda data: data[:-30]),
    "a deck of the wrong types": ("decks/both.npz", lambda data: deck(version="one")),
    "a deck that unpacks to 12 MB": ("decks/both.npz", lambda data: deck("x" * 3_000_000)),
    "junk for JSON": ("camera.json", lambda data: data[:-1]),
    "JSON nested too deeply": ("camera.json", lambda data: b"[" * 100_000),
}


@pytest.mark.parametrize(("name", "spoil"), DAMAGE.values(), ids=DAMAGE)
def test_a_backup_with_a_file_that_does_not_open_changes_nothing(folder, backup, name, spoil):
    members = members_of(backup)
    write_zip(backup, (members | {name: spoil(members[name])}).items())
    assert f"{name!r} is damaged" in refusal(folder, backup)


NEWER = {
    "kiebitz-backup": lambda data: b'{"version": 2}',
    "evenings/0001.sqlite": lambda data: sqlite_file(data, "PRAGMA user_version = 3"),
    "decks/both.npz": lambda data: deck(version=2),
    "camera.json": lambda data: b'{"version": 2}',
}


@pytest.mark.parametrize(("name", "renew"), NEWER.items(), ids=NEWER)
def test_a_backup_with_a_newer_file_changes_nothing(folder, backup, name, renew):
    members = members_of(backup)
    write_zip(backup, (members | {name: renew(members[name])}).items())
    assert "written by a newer Kiebitz" in refusal(folder, backup, accept_damaged=True)


def test_a_backup_of_only_the_manifest_changes_nothing(folder, backup):
    write_zip(backup, [("kiebitz-backup", b'{"version": 1}')])
    assert "holds no evenings" in refusal(folder, backup)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (SECOND, "twice"),
        ("evenings\\0002.sqlite", "twice"),
        ("evenings/00002.sqlite", "is not named like"),
        ("evenings/0002 - Kopie.sqlite", "is not named like"),
        ("other/kiebitz-backup", "not a backup"),
    ],
)
def test_a_backup_in_which_a_file_could_be_overlooked_changes_nothing(folder, backup, name, cause):
    members = members_of(backup)
    write_zip(backup, [*members.items(), (name, members[SECOND])])
    assert cause in refusal(folder, backup)


@pytest.mark.parametrize(
    "repack",
    [
        lambda name, data: [(name.replace("/", "\\"), data)],
        lambda name, data: [("Sicherung\\" + name.replace("/", "\\"), data)],
        lambda name, data: [(f"./{name}", data)],
        lambda name, data: [
            ("März/evenings/", b""),
            (f"März/{name}", data),
            ("/._".join(f"__MACOSX/März/{name}".rsplit("/", 1)), b"Mac OS X"),
        ],
    ],
    ids=["backslashes", "a folder on Windows", "a leading dot", "a folder on macOS"],
)
def test_a_backup_that_was_zipped_again_is_restored_whole(tmp_path, backup, repack):
    members = members_of(backup)
    write_zip(backup, [each for pair in members.items() for each in repack(*pair)])
    restore_backup(DataFolder(tmp_path / "new"), backup)
    del members["kiebitz-backup"]
    assert contents(tmp_path / "new") == members


def test_only_the_files_of_a_backup_are_unpacked(tmp_path, backup):
    members = members_of(backup)
    strays = "../outside.json", "decks/../../outside.npz", "pin.json", "decks/._both.npz"
    write_zip(backup, [*members.items(), *((name, b"{}") for name in strays)])
    restore_backup(DataFolder(tmp_path / "new"), backup)
    assert {*contents(tmp_path / "new"), "kiebitz-backup"} == set(members)
    assert not list(tmp_path.rglob("outside*"))


@pytest.mark.parametrize("page", [0, 1], ids=["header", "root of the entries"])
def test_an_evening_that_was_damaged_before_the_backup_is_restored_and_rescued(
    tmp_path, folder, page
):
    theirs = played(tmp_path / "theirs", GAME[:20], GAME[:60], GAME[:9])
    with theirs.journal_path(2).open("r+b") as file:
        file.seek(page * 4096)
        file.write(bytes(4096))
    write_backup(theirs, backup := tmp_path / "damaged.zip")
    assert restore_backup(folder, backup, replace=True).damaged == [SECOND]
    assert rescue_if_damaged(folder, 2)
    assert calls_in(folder) == {1: GAME[:20], 2: GAME[:60], 3: GAME[:9]}


def test_a_backup_overwrites_nothing_and_needs_something_to_save(tmp_path, folder, backup):
    before = backup.read_bytes()
    with pytest.raises(StorageError, match="File exists"):
        write_backup(folder, backup)
    assert backup.read_bytes() == before
    with pytest.raises(StorageError, match="no evenings"):
        write_backup(DataFolder(tmp_path / "nowhere"), tmp_path / "other.zip")


# Limits


@pytest.fixture(scope="module")
def huge_member(tmp_path_factory):
    """A backup's bytes, with a journal that unpacks to 600 MB."""
    path = tmp_path_factory.mktemp("huge") / "huge.zip"
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("kiebitz-backup", '{"version": 1}')
        with archive.open(SECOND, "w") as member:
            for _ in range(600):
                member.write(bytes(1_000_000))
    return path.read_bytes()


@pytest.mark.parametrize(
    ("claimed_bytes", "cause"), [(600_000_000, "larger than 50 MB"), (4096, "a damaged one")]
)
def test_a_huge_member_is_refused_without_being_unpacked(
    folder, backup, huge_member, claimed_bytes, cause
):
    sizes = (struct.pack("<I", size) for size in (600_000_000, claimed_bytes))
    backup.write_bytes(huge_member.replace(*sizes))
    tracemalloc.start()
    try:
        assert cause in refusal(folder, backup)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_an_endless_list_of_files_is_refused(folder, backup):
    strays = ((f"{number:0999}", b"") for number in range(2000))
    write_zip(backup, [*members_of(backup).items(), *strays])
    assert "longer than 2 MB" in refusal(folder, backup)


def test_a_method_that_unpacks_without_bounds_is_refused(folder, backup):
    write_zip(backup, members_of(backup).items(), ZIP_BZIP2)
    assert "other than Deflate" in refusal(folder, backup)


# Interruptions

forks = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fail():
    raise OSError(errno.EIO, "Input/output error")


def interrupted(work, fault, at, operations=FILE_OPERATIONS):
    """Does the work in a child, with a fault before file operation number `at`.

    Returns "killed", "refused", "done", or "unharmed" if it made fewer operations.
    """
    outcomes = {-signal.SIGKILL: "killed", 1: "refused", 2: "done", 3: "unharmed"}
    if child := os.fork():
        return outcomes[os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])]
    count, status = itertools.count(), 4
    try:
        sys.addaudithook(lambda event, _: event in operations and next(count) == at and fault())
        work()
        status = 2 if next(count) > at else 3
    except StorageError:
        status = 1
    finally:
        os._exit(status)


def reset(folder, original):
    shutil.rmtree(folder.path)
    shutil.copytree(original, folder.path)


@forks
@pytest.mark.parametrize("fault", [kill, fail])
def test_a_fault_at_any_file_operation_leaves_the_old_or_the_new(originals, folder, backup, fault):
    def restore():
        restore_backup(folder, backup, replace=True)

    old = contents(folder.path)
    restore()
    new, seen = contents(folder.path), set()
    allowed = {"killed": [old, new], "refused": [old], "done": [new], "unharmed": [new]}
    for at in itertools.count():
        reset(folder, originals / "data")
        outcome = interrupted(restore, fault, at)
        with folder.claimed():
            assert contents(folder.path) in allowed[outcome], at
            assert not list(folder.path.glob("restoring*"))
        if outcome == "unharmed":
            break
        seen.add(contents(folder.path) == new)
    assert seen == {False, True}


def cut_off(folder, backup):
    """Kills a restore at the last moment at which the folder has no evenings."""
    shutil.copytree(folder.path, original := folder.path.with_name("original"))
    for at in reversed(range(20)):
        reset(folder, original)
        interrupted(lambda: restore_backup(folder, backup, replace=True), kill, at, {"os.rename"})
        if not folder.evenings():
            return
    pytest.fail("no kill came in the middle of the swap")


@forks
def test_taking_a_restore_back_may_itself_be_killed_at_any_moment(tmp_path, folder, backup):
    old = contents(folder.path)
    cut_off(folder, backup)
    shutil.copytree(folder.path, tmp_path / "cut off")
    for at in itertools.count():
        reset(folder, tmp_path / "cut off")
        outcome = interrupted(folder.recover, kill, at)
        with folder.claimed():
            assert contents(folder.path) == old, at
        if outcome == "unharmed":
            break


@forks
def test_a_command_that_only_reads_takes_a_cut_off_restore_back_first(tmp_path, folder, backup):
    old = contents(folder.path)
    cut_off(folder, backup)
    assert "Saved 3" in kiebitz("backup", tmp_path / "next.zip", "--data", folder.path).stdout
    assert contents(folder.path) == old


def test_a_restore_works_inside_the_data_folder_which_may_be_a_mount_point(folder, backup):
    before = folder.path.stat().st_ino, folder.path.parent.stat().st_mtime_ns
    restore_backup(folder, backup, replace=True)
    assert (folder.path.stat().st_ino, folder.path.parent.stat().st_mtime_ns) == before


def test_the_scratch_copies_of_an_earlier_release_are_deleted(folder):
    replace_file(folder.path / "restoring.x1y2/evenings/0001.sqlite", b"Sepp")
    with folder.claimed():
        assert not list(folder.path.glob("restoring*"))
