"""Time that the camera did not see. Seat 0 deals first, and nines are Schlag in hearts."""

from contextlib import closing

import pytest
from scripted_table import ScriptedTable
from untouched_hands import THREE_FOR_THE_LEADER, answer, asked_about, lead_and_take

from kiebitz.engine import Announce, Award, Fold, Raise, Rank, Suit, Take
from kiebitz.table.book import EnterCall, ReplaceCall
from kiebitz.table.storage import Journal
from kiebitz.vision import Blackout

NINE_OF_HEARTS = Announce(Rank.NINE, Suit.HEARTS)
TEN_OF_LEAVES = Announce(Rank.TEN, Suit.LEAVES)


@pytest.fixture
def at():
    at = ScriptedTable()
    at.tap(NINE_OF_HEARTS)
    return at


def test_cards_that_lie_there_when_the_camera_starts_are_no_plays():
    at = ScriptedTable()
    at.find("EA E8 L7 L8")
    at.wait(5)
    at.clear(1)
    assert at.book.last.calls == []


def test_a_trick_in_the_dark_leaves_gaps_and_no_question(at):
    at.trick(1, "HK HO H7 H8", gatherer=1)
    at.dark(9)
    lead_and_take(at, 2, THREE_FOR_THE_LEADER[:2])
    at.wait(15)
    assert at.tricks == ["HK HO H7 H8", "? ? ? ?", *THREE_FOR_THE_LEADER[:2]]
    assert (at.hand.score, asked_about(at)) == ((2, 0), [])


def test_a_trick_that_still_lies_there_shows_that_play_has_waited(at):
    at.trick(1, "EA E8")
    at.dark(25, cleared=False)
    at.trick(3, "L7 L8", gatherer=1)
    lead_and_take(at, 1, THREE_FOR_THE_LEADER[1:])
    at.wait(15)
    assert (at.tricks, asked_about(at)) == (list(THREE_FOR_THE_LEADER), [])


@pytest.mark.parametrize(("found", "written"), [("E8", "EA E8 L7 L8"), ("L7 E8", "EA ? ? L8")])
def test_a_card_that_is_found_is_named_if_it_is_clear_whose_it_is(at, found, written):
    at.trick(1, "EA")
    at.dark(2 * len(found.split()), found=found, cleared=False)
    if len(found.split()) == 1:
        at.card(3, "L7")
    at.trick(0, "L8", gatherer=1)
    assert at.tricks == [written]


def test_a_blackout_that_lasts_ends_no_hand(at):
    lead_and_take(at, 1, THREE_FOR_THE_LEADER[:2])
    at.dark(120, cleared=False)
    assert (at.hand.outcome, at.book.question) == (None, None)


def test_the_next_announcement_does_not_overwrite_that_of_a_hand_that_ended_in_the_dark(at):
    at.trick(1, "EA E8")
    at.dark(50, TEN_OF_LEAVES, 1)
    at.trick(2, "SK SO SU S8", gatherer=2)
    first, second = at.book.hand_logs
    assert (first.hand.order.schlag, second.hand.order.schlag) == (Rank.NINE, Rank.TEN)
    assert (at.book.question.fact.topic, asked_about(at)) == ("unseen", [1])
    assert at.book.question.fact.answers == (Award(0, 2), Award(1, 2))

    answer(at, Award(0, 2))
    assert (at.hand.score, at.hand.dealer, at.tricks) == ((2, 0), 1, ["SK SO SU S8"])


def test_the_last_hand_is_asked_about_though_no_card_follows(at):
    lead_and_take(at, 1, THREE_FOR_THE_LEADER[:2])
    at.dark(20)
    at.wait(30)
    assert (asked_about(at), at.hand.score) == ([1], (0, 2))


def with_tricks_in_the_dark_and_one_after(at):
    """The side of seat 1 has two tricks, and a third only if it took one that nobody saw."""
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.trick(1, "EK")
    at.dark(17)
    at.trick(2, "S8 SA L10 EU", gatherer=3)
    assert (at.hand.outcome, at.book.question) == (None, None)


@pytest.mark.parametrize("recording_ends", [False, True])
def test_a_hand_that_tricks_in_the_dark_may_have_decided_is_asked_about_when_play_stops(
    at, recording_ends
):
    with_tricks_in_the_dark_and_one_after(at)
    at.wait(1 if recording_ends else 35)
    at.table.see((), at.now, last=recording_ends)
    assert asked_about(at) == [1]


def test_that_question_goes_if_it_was_only_a_long_think(at):
    with_tricks_in_the_dark_and_one_after(at)
    at.wait(35)
    assert at.book.question
    at.trick(3, "SK SO SU")
    assert (at.book.last.number, at.hand.outcome, at.book.question) == (1, None, None)


def test_people_who_switch_the_camera_off_then_can_finish_that_hand_by_taps(at):
    with_tricks_in_the_dark_and_one_after(at)
    at.table.see((), at.now, last=True)
    assert at.book.question
    at.table.tap(EnterCall(Raise(0)), at.now + 5)
    at.table.tap(EnterCall(Fold(1)), at.now + 8)
    assert (at.book.last.number, at.hand.score, at.book.question) == (1, (2, 0), None)


@pytest.mark.parametrize(("seconds", "hands"), [(35, [1]), (70, [1, 2])])
def test_a_recording_that_ends_after_a_blackout_has_the_hands_that_may_well_fit_in(seconds, hands):
    at = ScriptedTable()
    lead_and_take(at, 1, THREE_FOR_THE_LEADER[:1])
    at.dark(seconds)
    at.wait(2)
    at.table.see((), at.now, last=True)
    assert asked_about(at) == hands


def with_a_whole_hand_in_the_dark():
    at = ScriptedTable()
    at.trick(1, "EA E8")
    at.dark(110)
    lead_and_take(at, 3, THREE_FOR_THE_LEADER[:2])
    return at


def test_each_hand_that_passed_in_the_dark_is_asked_about_and_the_dealer_is_right_again():
    at = with_a_whole_hand_in_the_dark()
    at.trick(3, THREE_FOR_THE_LEADER[2], gatherer=3)
    at.wait(15)
    assert [log.hand.dealer for log in at.book.hand_logs] == [0, 1, 2]
    assert asked_about(at)[:2] == [1, 2]
    answer(at, Award(0, 3))
    answer(at, Award(1, 2))
    assert at.hand.score == (3, 4)


def test_people_can_say_that_a_hand_in_the_dark_was_never_played():
    at = with_a_whole_hand_in_the_dark()
    at.trick(3, THREE_FOR_THE_LEADER[2], gatherer=3)
    at.wait(15)
    answer(at, Award(0, 3))
    at.tap(ReplaceCall(at.book.hand_log(2).calls[0].slot, None))
    at.wait(15)
    assert (at.hand.score, len(at.book.hand_logs)) == ((3, 2), 2)


@pytest.mark.parametrize("tapped", [False, True])
def test_where_raises_are_not_tapped_any_blackout_in_a_hand_leaves_its_points_in_doubt(tapped):
    at = ScriptedTable()
    at.tap(*[NINE_OF_HEARTS] * tapped)
    at.trick(1, "EA E8")
    at.dark(3, cleared=False)
    at.trick(3, "L7 L8", gatherer=1)
    lead_and_take(at, 1, THREE_FOR_THE_LEADER[1:])
    at.wait(15)
    assert asked_about(at) == [1] * (not tapped)
    if not tapped:
        answer(at, Award(1, 3))
    assert at.hand.score == (0, 2 if tapped else 3)


def test_a_hand_that_people_end_in_the_dark_is_not_asked_about(at):
    at.trick(1, "EA E8")
    at.dark(20, Raise(1), 2, Fold(0), 20, TEN_OF_LEAVES, 1)
    at.trick(2, "SK SO SU S8", gatherer=2)
    assert (at.hand.score, at.book.last.number, asked_about(at)) == ((0, 2), 2, [])


BY_TAPS = [20, Take(1), 10, Take(1), 10, Take(1), 60, Award(0, 3), 55, Award(1, 2), 20]


@pytest.mark.parametrize("switched_off", [False, True])
def test_a_table_that_scores_by_taps_meanwhile_is_left_alone(at, switched_off):
    at.trick(1, "EA E8")
    if switched_off:
        at.table.see((), off_at := at.now, last=True)
        for seconds, call in zip(BY_TAPS[::2], BY_TAPS[1::2], strict=False):
            at.now += seconds
            at.table.tap(EnterCall(call), at.now)
        at.now += BY_TAPS[-1]
        at.table.see([Blackout(off_at, at.now)], at.now)
    else:
        at.dark(*BY_TAPS)
    at.tap(TEN_OF_LEAVES)
    lead_and_take(at, 0, ["EA E8 E7 S7", "EK SU E9 SO", "SA S8 S9 EU"])
    at.wait(15)
    assert (at.hand.score, asked_about(at)) == ((5, 4), [])


def test_a_break_with_the_camera_off_brings_no_question(at):
    lead_and_take(at, 1)
    at.wait(10)
    at.table.see((), off_at := at.now, last=True)
    at.now += 900
    at.table.see([Blackout(off_at, at.now)], at.now)
    at.wait(20)
    lead_and_take(at, 2)
    at.wait(15)
    assert (at.hand.score, asked_about(at)) == ((2, 2), [])


def test_a_hand_that_ended_during_a_restart_is_asked_about(tmp_path):
    with closing(Journal(tmp_path / "evening.sqlite")) as journal:
        at = ScriptedTable(journal=journal)
        at.tap(NINE_OF_HEARTS)
        at.trick(1, "EA E8 L7 L8", gatherer=1)
        at.trick(1, "EK LU")
        at = ScriptedTable(journal=journal, now=10)
        at.wait(5)
        at.tap(TEN_OF_LEAVES)
        at.trick(2, "SK SO SU S8", gatherer=2)
        assert (asked_about(at), at.book.last.number, at.tricks) == ([1], 2, ["SK SO SU S8"])
