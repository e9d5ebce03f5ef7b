"""Where hands begin and end is a guess around a blackout. Nobody taps, and seat 0 deals first."""

import pytest
from scripted_table import ScriptedTable
from untouched_hands import THREE_FOR_THE_LEADER, answer, asked_about, lead_and_take

from kiebitz.engine import Award
from kiebitz.table.book import DenyHand, StaleTap, Undo


def deny(at):
    at.tap(DenyHand(at.book.question.slot))


def with_a_blackout_in_the_second_deal(dark, light):
    at = ScriptedTable()
    lead_and_take(at, 1)
    at.wait(4)
    at.dark(dark)
    at.wait(light)
    lead_and_take(at, 2)
    at.wait(15)
    return at


@pytest.mark.parametrize("light", [2, 10])
def test_a_hand_is_asked_about_if_its_first_tricks_may_have_fallen_in_the_dark(light):
    assert asked_about(with_a_blackout_in_the_second_deal(22, light)) == [2]


def test_a_blackout_that_is_over_before_anyone_could_have_dealt_brings_no_question():
    assert asked_about(with_a_blackout_in_the_second_deal(5, 10)) == []


def with_the_rest_of_a_hand_taken_for_the_next():
    at = ScriptedTable()
    at.trick(1, "HK HO")
    at.dark(35)
    at.wait(8)
    lead_and_take(at, 2)
    answer(at, Award(0, 2))
    at.wait(15)
    return at


def test_three_tricks_after_a_blackout_are_not_scored_a_second_time_unasked():
    at = with_the_rest_of_a_hand_taken_for_the_next()
    assert (at.book.question.hand, at.hand.score) == (2, (4, 0))


def test_a_hand_that_was_not_played_brings_no_points_and_does_not_move_the_deal_on():
    at = with_the_rest_of_a_hand_taken_for_the_next()
    deny(at)
    assert (at.book.running.hand.score, at.book.running.hand.dealer) == ((2, 0), 1)
    lead_and_take(at, 2)
    at.wait(15)
    assert (at.hand.score, at.hand.dealer, at.book.question) == ((4, 0), 1, None)


def test_that_answer_counts_once_and_can_be_undone():
    at = with_the_rest_of_a_hand_taken_for_the_next()
    asked = at.book.question
    deny(at)
    with pytest.raises(StaleTap):
        at.tap(DenyHand(asked.slot))
    at.tap(Undo())
    assert at.book.question.slot == asked.slot
    answer(at, Award(1, 3))
    assert (at.hand.score, at.book.running.hand.dealer) == ((2, 3), 2)


def test_the_hand_that_is_being_played_goes_on_when_the_one_before_is_denied():
    at = ScriptedTable()
    at.trick(1, "EA E8")
    at.dark(110)
    lead_and_take(at, 3, THREE_FOR_THE_LEADER[:2])
    answer(at, Award(0, 3))
    deny(at)
    lead_and_take(at, 3, THREE_FOR_THE_LEADER[2:])
    at.wait(15)
    assert (at.hand.score, at.tricks) == ((3, 2), list(THREE_FOR_THE_LEADER))


@pytest.mark.parametrize("recording_ends", [False, True])
def test_a_hand_with_a_blackout_is_not_left_open_unasked_however_unlikely_its_end(recording_ends):
    at = ScriptedTable()
    at.trick(1, "EA E8")
    at.dark(3, cleared=False)
    at.trick(3, "L7 L8", gatherer=1)
    at.wait(1 if recording_ends else 35)
    at.table.see((), at.now, last=recording_ends)
    assert at.book.question.fact.topic == "unseen"


def test_the_answer_to_one_of_the_last_questions_does_not_withdraw_the_others():
    at = ScriptedTable()
    lead_and_take(at, 1, THREE_FOR_THE_LEADER[:1])
    at.dark(70)
    at.wait(2)
    at.table.see((), at.now, last=True)
    answer(at, Award(0, 2))
    assert at.book.question.hand == 2
