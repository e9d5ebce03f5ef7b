"""Play without a tap: no announcement, and hands that end without a word."""

import pytest
from scripted_table import ScriptedTable
from untouched_hands import throw_in, two_tricks_each

from kiebitz.engine import BAVARIAN, BLIND, TYROLEAN, Announce, Rank, Suit, Take
from kiebitz.models.evaluation import as_reports, score_script, simulate_sightings
from kiebitz.models.evaluation.simulated_tracker import FLAWLESS
from kiebitz.simulator.scripting import write_script
from kiebitz.simulator.scripting.manners import Manners
from kiebitz.table.book import (
    AnswerQuestion,
    Redo,
    ReplaceCall,
    Undo,
    probable_announcement,
    result_of,
)
from kiebitz.table.book.schlag_and_trump import possible_announcements
from kiebitz.table.referee import DEFAULT_HABITS


def test_the_takers_show_themselves_by_leading():
    assert two_tricks_each().hand.takers[:3] == (1, 1, 2)


@pytest.mark.parametrize(("gatherer", "winner"), [(0, 0), (2, 0), (1, 1), (3, 1)])
def test_whoever_gathers_the_deciding_trick_has_won(gatherer, winner):
    at = two_tricks_each()
    at.trick(2, "L8 H8 LO HO", gatherer)
    at.wait(7)
    assert at.hand.outcome.side == winner


@pytest.mark.parametrize("gatherer", [1, 3])
def test_a_trick_gathered_against_all_habits_of_play_is_not_lost_without_a_question(gatherer):
    at = two_tricks_each(habits=DEFAULT_HABITS)
    at.trick(2, "L8 H8 LO HO", gatherer)
    at.wait(9)
    assert at.hand.outcome.side == 1 or at.book.question


def test_a_late_sweep_by_the_next_dealer_leaves_a_question_and_play_goes_on():
    at = two_tricks_each()
    at.trick(2, "L8 H8 LO HO")
    at.clear(1, after=5)
    at.wait(9)
    at.trick(2, "EA E8")
    asked = at.book.question
    assert (asked.hand, asked.fact.topic, at.tricks) == (1, "winner", ["EA E8"])

    at.tap(AnswerQuestion(asked.slot, 0))
    assert at.hand.score == (2, 0)
    assert result_of(at.book, for_room=True)["questions"] == 1


def test_the_probable_schlag_and_trump_show_but_never_in_blind():
    def after_two_tricks(rules):
        at = ScriptedTable(rules)
        at.trick(1, "EA L8 E10 EU", gatherer=2)
        at.trick(2, "SA SO LU S10", gatherer=0)
        at.trick(0, "HO")
        return at.hand

    assert probable_announcement(after_two_tricks(BAVARIAN)) == (None, Suit.LEAVES)
    assert probable_announcement(after_two_tricks(BLIND)) == (None, None)


def test_a_renege_counts_only_under_every_announcement_still_possible():
    at = ScriptedTable(TYROLEAN)
    at.trick(1, "HA E8 L7 L8", gatherer=1)
    at.trick(1, "HK H7 S8 S7", gatherer=1)
    at.trick(1, "EA")
    assert any(order.trump is Suit.HEARTS for order in possible_announcements(at.hand))
    assert at.book.last.breaches == ()
    at.tap(Announce(Rank.NINE, Suit.HEARTS))
    assert [breach.seat for breach in at.book.last.breaches] == [2]


def test_an_ending_that_is_taken_back_is_asked_for():
    at = two_tricks_each()
    at.trick(2, "L8 H8 LO HO", gatherer=0)
    at.tap(Undo())
    at.wait(8)
    assert at.hand.outcome is None
    assert all(isinstance(answer, Take) for answer in at.book.question.fact.answers)


def test_throwing_in_gives_up():
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    throw_in(at, 2, 0, 3, 1)
    assert (at.hand.score, at.book.question) == ((0, 2), None)


def test_showing_winning_cards_claims():
    at = ScriptedTable()
    at.tap(Announce(Rank.NINE, Suit.HEARTS))
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.card(3, "HK", after=3)
    at.card(3, "S7", after=0)
    throw_in(at, 2, 0)
    assert (at.hand.score, at.tricks) == ((0, 2), ["EA E8 L7 L8"])


def test_a_long_think_ends_no_hand():
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.trick(1, "EK LU")
    at.wait(300)
    at.trick(3, "E10 LO")
    assert (at.hand.outcome, at.tricks[1]) == (None, "EK LU E10 LO")


def test_two_cards_that_fall_together_from_the_leader_are_no_lead():
    at = ScriptedTable()
    at.tap(Announce(Rank.NINE, Suit.HEARTS))
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.card(1, "HK", after=4)
    at.card(1, "S7", after=0)
    throw_in(at, 2, 0)
    assert (at.hand.score, at.tricks) == ((0, 2), ["EA E8 L7 L8"])


def test_a_first_card_can_be_struck_out_and_brought_back():
    at = ScriptedTable()
    at.trick(1, "EA")
    at.tap(ReplaceCall(at.book.last.cards[0, 0].slot, None))
    assert at.book.last.calls == []
    at.tap(Undo())
    at.trick(2, "E8 L7 L8")
    assert at.tricks == ["EA E8 L7 L8"]


def test_a_first_card_that_is_struck_out_again_stays_out():
    at = ScriptedTable()
    at.trick(1, "EA")
    slot = at.book.last.cards[0, 0].slot
    at.tap(ReplaceCall(slot, None), Undo(), Redo())
    at.wait(40)
    assert (at.book.last.calls, at.book.question) == ([], None)


@pytest.mark.parametrize("claimer", [1, 3], ids=["on lead", "out of turn"])
def test_one_card_claims_the_one_trick_that_is_needed(claimer):
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.trick(1, "EK LU E10 LO", gatherer=1)
    at.card(claimer, "HK", after=3)
    at.wait(2)
    throw_in(at, 0, 2, 3, 1)
    assert (at.hand.score, at.book.question) == ((0, 2), None)
    assert at.tricks[2:] in ([[], ["HK"]] if claimer == 1 else [[]])


def test_a_lone_throw_in_between_two_tricks_ends_the_hand():
    script = write_script(BAVARIAN, Manners(given_up=1), seed=7, hands=1)
    scored = score_script(
        script, as_reports(simulate_sightings(script, errors=FLAWLESS), script.seconds)
    )
    assert scored.sheet == scored.true_sheet
