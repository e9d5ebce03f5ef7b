import shlex
from contextlib import closing

from backups import calls_in, contents, deck, members_of, played, write_zip
from commands import complaint, kiebitz
from simulated_box import GAME, OPENING, tell

from kiebitz.hardware import replace_file
from kiebitz.table.live import LiveTable
from kiebitz.table.storage import DataFolder, write_backup


def test_a_running_table_moves_to_a_new_box_without_its_pictures_or_its_pin(tmp_path):
    old, file = DataFolder(tmp_path / "old"), tmp_path / "Sicherung März %d.zip"
    with old.claimed(), closing(LiveTable(old, OPENING)) as live:
        tell(live, GAME[:20])
        for name in ("pictures/0001/ab.jpg", "pin.json", "camera.json"):
            replace_file(old.path / name, b'{"version": 1}')
        replace_file(old.path / "decks/0f.npz", deck())
        assert kiebitz("backup", file, "--data", old.path).stdout == f"Saved 1 evening to {file}.\n"
        assert "in use" in complaint(kiebitz("restore", file, "--data", old.path, "--replace"))

    new = played(tmp_path / "new", [])
    done = kiebitz("restore", file, "--data", new.path)
    assert done.stdout == f"Restored 1 evening to {new.path}.\n"
    assert new.read(1)[0].entries == live.snapshot.book.entries
    assert set(contents(new.path)) == {"evenings/0001.sqlite", "decks/0f.npz", "camera.json"}


def test_the_commands_that_a_restore_prints_get_the_replaced_back_and_delete_it(tmp_path):
    write_backup(played(tmp_path / "old", GAME[:20]), backup := tmp_path / "backup.zip")
    folder = played(tmp_path / "Zum Wirt", GAME[:3], GAME[:5])
    printed = kiebitz("restore", backup, "--replace", "--data", folder.path).stdout.splitlines()
    get_back, delete = (shlex.split(line.partition(": kiebitz ")[2]) for line in printed[-2:])
    assert calls_in(folder) == {1: GAME[:20]}

    assert "Restored 2 evenings" in kiebitz(*get_back).stdout
    assert kiebitz(*delete).stdout == "Deleted 2 replaced copies.\n"
    assert calls_in(folder) == {1: GAME[:3], 2: GAME[:5]}
    assert set(contents(folder.path)) == {"evenings/0001.sqlite", "evenings/0002.sqlite"}


def test_a_restore_takes_a_file_or_drops_the_replaced_but_not_both(tmp_path):
    for args in ([], ["backup.zip", "--drop-replaced"]):
        assert "either a FILE or" in complaint(kiebitz("restore", *args, "--data", tmp_path))


def test_a_file_that_was_damaged_after_the_backup_replaces_evenings_only_on_request(tmp_path):
    write_backup(played(tmp_path / "old", GAME[:20]), backup := tmp_path / "backup.zip")
    write_zip(backup, (members_of(backup) | {"camera.json": b"junk"}).items())
    assert (
        "'camera.json' is damaged" in kiebitz("restore", backup, "--data", tmp_path / "new").stderr
    )
    restore = "restore", backup, "--data", tmp_path / "new", "--replace"
    assert "'camera.json' is damaged; --accept-damaged" in complaint(kiebitz(*restore))
    assert "'camera.json' is damaged" in kiebitz(*restore, "--accept-damaged").stderr
    assert calls_in(DataFolder(tmp_path / "new")) == {1: GAME[:20]}
