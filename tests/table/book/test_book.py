"""Taps, corrections and undo, on a real SQLite file."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from tapping import NINE_OF_HEARTS, enter, plays, replayed, score, scores, slot_of

from kiebitz.engine import (
    BAVARIAN,
    PRESETS,
    Award,
    Fold,
    Hold,
    NothingToAnswer,
    Play,
    PlayedTwice,
    Raise,
    RaisedTwice,
    Refusal,
    Take,
    read_card,
)
from kiebitz.simulator.scripting import play_game
from kiebitz.table.book import (
    Book,
    ChangeSeating,
    EnterCall,
    InsertCall,
    Opening,
    Redo,
    ReplaceCall,
    SetOutcome,
    StaleTap,
    Undo,
)
from kiebitz.table.scoring import Table
from kiebitz.table.storage import Journal


def test_a_card_of_hand_one_is_corrected_after_hand_three(table):
    enter(table, NINE_OF_HEARTS, Take(0), Take(0), Take(1), Take(1), *plays(1, "EA E8 L7 L8"))
    enter(table, Award(0, 3), Award(1, 2))
    assert score(table) == (3, 4)
    later = (*table.book.hand_logs[1].entries, *table.book.hand_logs[2].entries)

    enter(table, ReplaceCall(slot_of(table, Play(2, read_card("E8"))), Play(2, read_card("H8"))))

    assert score(table) == (5, 2)
    assert (*table.book.hand_logs[1].entries, *table.book.hand_logs[2].entries) == later
    assert Book.of(table.journal.entries()).games == table.book.games


def test_a_correction_keeps_what_it_replaced(table):
    enter(table, Award(0, 2))
    slot = slot_of(table, Award(0, 2))
    enter(table, SetOutcome(1, side=1, points=4))
    assert [e.fact for e in table.book.hand_log(1).history(slot)] == [Award(0, 2), Award(1, 4)]


def test_a_forgotten_raise_goes_in_before_the_cards_that_held_it(table):
    enter(table, Take(1), Take(1), Take(1), Award(0, 2))
    enter(table, InsertCall(1, Raise(1), before=slot_of(table, Take(1))))
    assert score(table) == (2, 3)


def test_a_stored_call_that_no_longer_fits_is_told_and_not_lost(table):
    enter(table, Raise(1), Hold(0))
    enter(table, ReplaceCall(slot_of(table, Raise(1)), None))
    [(entry, why)] = table.book.hand_log(1).misfits
    assert (entry.fact, type(why)) == (Hold(0), NothingToAnswer)


def test_a_correction_that_is_itself_against_the_rules_is_refused(table):
    enter(table, *plays(1, "EA E8"))
    with pytest.raises(PlayedTwice):
        enter(
            table, ReplaceCall(slot_of(table, Play(2, read_card("E8"))), Play(2, read_card("EA")))
        )


def test_a_refused_call_writes_nothing(table):
    enter(table, Raise(1), Hold(0))
    before = table.journal.entries()
    with pytest.raises(RaisedTwice):
        enter(table, Raise(3))
    assert table.journal.entries() == before


@pytest.mark.parametrize(
    "stale", [EnterCall(Raise(0), hand=1, stake=2), EnterCall(Fold(0), hand=2)]
)
def test_a_tap_on_a_stale_screen_does_nothing(table, stale):
    enter(table, Raise(1))
    with pytest.raises(StaleTap):
        enter(table, stale)


def test_undo_and_redo_walk_back_and_forth(table):
    enter(table, Award(0, 2), Award(1, 3), Undo(), Undo())
    assert (table.book.games, table.book.steps.undo) == ([], None)
    enter(table, Redo(), Redo())
    assert score(table) == (2, 3)


def test_a_new_call_ends_redo(table):
    enter(table, Award(0, 2), Undo(), Award(1, 2))
    assert table.book.steps.redo is None


def test_new_players_begin_a_new_game_and_the_old_one_keeps_its_rules(table):
    enter(
        table,
        Award(0, 2),
        ChangeSeating(replace(BAVARIAN, players=3), ("A", "B", "C")),
        Award(1, 2),
    )
    assert scores(table) == [(2, 0), (0, 2, 0)]


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_is_corrected_the_journal_and_the_record_tell_the_same(preset):
    rng, rules = random.Random(preset), PRESETS[preset]
    table = Table(Journal(), Opening(rules))
    enter(table, *(call for hand in play_game(rules, rng)[:3] for call in hand.calls))
    for _ in range(15):
        entry = rng.choice([entry for log in table.book.hand_logs for entry in log.calls])
        amend = SetOutcome(entry.hand, rng.randrange(2), rng.randint(2, 3))
        with suppress(StaleTap, Refusal):
            enter(table, rng.choice([ReplaceCall(entry.slot, None), amend, Undo(), Redo()]))
        assert Book.of(table.journal.entries()).games == table.book.games
    assert [game.score for game in replayed(table)] == scores(table)


def test_the_first_hand_of_a_long_evening_can_still_be_corrected_and_that_undone(table):
    enter(table, NINE_OF_HEARTS, *plays(1, "EA E8 L7 L8"), Award(0, 2))
    for _ in range(200):
        enter(table, Award(1, 2))
    assert Book.of(table.journal.entries()) == table.book
    assert list(table.book.entries) == table.journal.entries()

    enter(table, ReplaceCall(slot_of(table, Play(2, read_card("E8"))), Play(2, read_card("EK"))))
    assert " ".join(map(str, table.book.hand_log(1).hand.played)) == "EA EK L7 L8"
    enter(table, Undo())
    assert " ".join(map(str, table.book.hand_log(1).hand.played)) == "EA E8 L7 L8"
