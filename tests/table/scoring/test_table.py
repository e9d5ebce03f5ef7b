"""The writer: it refuses stale taps itself, and no fault of the referee costs one."""

import sqlite3
from contextlib import closing

import pytest
from tapping import enter, score

from kiebitz.engine import BAVARIAN, Award, Opening, Raise
from kiebitz.table.book import ChangeSeating, EnterCall, SetOutcome, StaleTap, StrikeHands
from kiebitz.table.referee import Referee
from kiebitz.table.scoring import Table
from kiebitz.table.storage import Journal


@pytest.mark.parametrize(
    "tap",
    [
        ChangeSeating(BAVARIAN, new_game=True),
        SetOutcome(1, side=1, points=4),
        StrikeHands((1,)),
        EnterCall(Raise(0)),
    ],
)
def test_a_tap_is_refused_if_people_have_written_since_its_screen_was_drawn(tap):
    table = Table(Journal(), Opening(BAVARIAN))
    enter(table, Award(0, 2))
    seen = len(table.book.entries)
    enter(table, Award(1, 2))
    before = table.journal.entries()
    with pytest.raises(StaleTap):
        table.tap(tap, 9, seen=seen)
    assert table.journal.entries() == before


def test_a_tap_goes_in_though_the_referee_fails(monkeypatch):
    def fail(*_, **__):
        raise IndexError

    table = Table(Journal(), Opening(BAVARIAN))
    with monkeypatch.context() as patch:
        patch.setattr(Referee, "review", fail)
        patch.setattr(Referee, "prepare_for_call", fail)
        enter(table, Award(0, 2))
        table.see((), 5)
    assert (score(table), table.referee_failed) == ((2, 0), True)
    assert table.journal.entries() == list(table.book.entries)
    enter(table, Award(0, 2), Award(0, 2))
    assert not table.referee_failed


def test_a_journal_of_the_first_format_is_marked_as_newer_only_once_it_is_written_to(tmp_path):
    def version(new=None):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(f"PRAGMA user_version{f' = {new}' if new else ''}").fetchone()

    path = tmp_path / "evening.sqlite"
    with closing(Journal(path)) as journal:
        Table(journal, Opening(BAVARIAN))
    version(1)
    with closing(Journal(path)) as journal:
        table = Table(journal, Opening(BAVARIAN))
        assert version() == (1,)
        enter(table, Award(0, 2))
    assert version() == (2,)
