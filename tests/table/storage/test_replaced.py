from contextlib import closing

import pytest
from backups import calls_in, contents, played
from simulated_box import GAME, OPENING

from kiebitz.table.live import LiveTable
from kiebitz.table.storage import replaced_copies, restore_backup, write_backup


def forget(folder, *evenings):
    with closing(LiveTable(folder, OPENING)) as live:
        for evening in evenings:
            live.forget(evening)


def kept(folder):
    return [calls_in(copy) for copy in replaced_copies(folder).values()]


@pytest.fixture
def backup(tmp_path, folder):
    """Of two evenings that were played, and a third that had only begun."""
    write_backup(played(folder.path, GAME[:10], GAME[:4], []), tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_forgotten_evening_goes_from_every_replaced_copy(folder, backup):
    for _ in range(2):
        restore_backup(folder, backup, replace=True)
    forget(folder, 1)
    assert kept(folder) == [{2: GAME[:4], 3: []}] * 2
    forget(folder, 2, 3)
    assert not replaced_copies(folder)


def test_it_is_the_same_evening_though_it_went_on_after_the_backup(tmp_path, folder):
    write_backup(played(folder.path, GAME[:4]), backup := tmp_path / "backup.zip")
    played(folder.path, GAME[4:9])
    restore_backup(folder, backup, replace=True)
    forget(played(folder.path, GAME[4:6]), 1)
    assert not replaced_copies(folder)


def test_another_boxs_evening_of_the_same_number_stays(tmp_path, backup):
    other = played(tmp_path / "other", GAME[:10])
    restore_backup(other, backup, replace=True)
    forget(other, 1)
    assert kept(other) == [{1: GAME[:10]}]


def test_two_evenings_that_were_played_on_one_blank_sheet_are_told_apart(folder, backup):
    played(folder.path, GAME[:6])
    restore_backup(folder, backup, replace=True)
    forget(played(folder.path, GAME[:6]), 3)
    assert kept(folder) == [{1: GAME[:10], 2: GAME[:4], 3: GAME[:6]}]


def test_a_damaged_copy_of_a_forgotten_evening_goes_too(folder, backup):
    journal = folder.journal_path(1)
    journal.write_bytes(bytes(4096) + journal.read_bytes()[4096:])
    (folder.path / "damaged").mkdir()
    (folder.path / "damaged/0001.ab.sqlite").write_bytes(b"Sepp")
    restore_backup(folder, backup, replace=True)
    forget(folder, 1)
    assert not [name for name in contents(folder.path) if "0001." in name]
