"""Raising without a tap: beer mats, a card face down, and the folds that answer them."""

from dataclasses import replace

import pytest
from scripted_table import ScriptedTable
from untouched_hands import throw_in, two_tricks_each

from kiebitz.engine import BAVARIAN, Award, Ending, Fold
from kiebitz.table.book import AnswerQuestion, Undo


def test_a_mat_raises_and_playing_on_holds():
    at = ScriptedTable()
    at.trick(1, "EA")
    at.mat(1)
    assert at.hand.bid.to == 3
    at.trick(2, "E8")
    assert (at.hand.bid, at.hand.stake) == (None, 3)


def test_throwing_in_folds():
    at = ScriptedTable()
    at.trick(1, "EA")
    at.mat(3)
    throw_in(at, 2, 0, 1)
    assert (at.hand.outcome.ending, at.hand.score) == (Ending.FOLD, (0, 2))


def test_a_mat_cannot_raise_what_the_rules_refuse():
    at = ScriptedTable()
    at.tap(Award(1, 9))
    at.wait(15)
    at.trick(2, "EA")
    at.mat(1)
    at.trick(3, "E8 L7")
    assert (at.hand.bids, at.book.last.misfits) == ((), [])


def three_tricks_against_a_side_that_is_gespannt(raiser):
    at = ScriptedTable()
    at.tap(Award(1, 9))
    at.wait(15)
    at.trick(2, "EA E8 L7 L8", gatherer=2)
    at.mat(raiser)
    at.trick(2, "EK LU E10 LO", gatherer=2)
    at.trick(2, "SA S8 L10 EU", gatherer=2)
    at.wait(15)
    return at


def test_the_points_are_asked_for_if_a_side_raises_that_the_sheet_has_as_gespannt():
    at = three_tricks_against_a_side_that_is_gespannt(raiser=1)
    assert at.hand.score == (2, 9)
    asked = at.book.question
    at.tap(AnswerQuestion(asked.slot, asked.fact.answers.index(Award(0, 3))))
    assert (at.hand.score, at.book.question) == ((3, 9), None)


def test_the_other_side_may_still_raise_without_a_question():
    at = three_tricks_against_a_side_that_is_gespannt(raiser=0)
    assert (at.hand.score, at.book.questions_asked) == ((3, 9), 0)


def test_one_tap_takes_a_raise_back_for_good():
    at = ScriptedTable()
    at.trick(1, "EA")
    at.mat(1)
    at.tap(Undo())
    at.trick(2, "E8 L7 L8", gatherer=1)
    assert at.hand.bids == ()


def test_a_card_face_down_in_the_last_trick_raises_and_turning_it_holds():
    at = two_tricks_each(replace(BAVARIAN, face_down_raise=True))
    at.trick(2, "L8 back")
    assert at.hand.bid.face_down
    at.card(None, "H8")
    at.trick(0, "LO HO", gatherer=1)
    at.wait(7)
    assert (at.tricks[-1], at.hand.score) == ("L8 H8 LO HO", (0, 3))


def test_without_that_rule_a_back_raises_nothing():
    at = two_tricks_each()
    at.trick(2, "L8 back")
    assert at.hand.bids == ()


def test_a_card_face_down_still_raises_after_one_that_was_missed():
    at = two_tricks_each(replace(BAVARIAN, face_down_raise=True))
    at.trick(2, "L8 ? back")
    at.card(None, "LO")
    at.trick(1, "HO", gatherer=1)
    at.wait(7)
    assert at.hand.score == (0, 3)


def test_a_side_that_is_gespannt_goes_by_throwing_its_cards_in():
    at = ScriptedTable(replace(BAVARIAN, tight="decide"))
    at.tap(Award(1, 9))
    at.wait(22)
    for seat in (1, 3, 0, 2):
        at.card(seat, "back", after=0.7)
    at.clear(2, after=2)
    at.wait(18)
    at.trick(3, "EA E8 L7 L8", gatherer=3)
    at.trick(3, "EK")
    assert (at.book.hand_log(2).hand.outcome.ending, at.hand.score) == (Ending.FOLD, (2, 9))


def test_a_mat_that_is_all_the_camera_has_seen_can_be_undone():
    at = ScriptedTable()
    at.mat(1)
    assert at.hand.bid.to == 3
    at.tap(Undo())
    assert at.book.last.calls == []
    at.trick(1, "EA E8 L7 L8")
    assert (at.tricks, at.hand.bids) == (["EA E8 L7 L8"], ())


@pytest.mark.parametrize("raiser", [1, 3], ids=["after their card", "before their card"])
def test_a_missed_card_under_an_open_raise_is_no_fold(raiser):
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.trick(1, "EK LU E10 LO", gatherer=1)
    at.trick(1, "SA S8" if raiser == 3 else "SA S8 L10")
    at.mat(raiser)
    at.trick(3, "L10 ?" if raiser == 3 else "", gatherer=1)
    at.wait(35)
    assert (at.hand.score, at.tricks[-1]) == ((0, 3), "SA S8 L10 ?")


def test_a_hand_can_be_given_up_after_a_missed_card_has_held_a_mat():
    at = ScriptedTable()
    at.trick(1, "EA E8")
    at.mat(0)
    at.wait(4)
    at.trick(3, "? L8", gatherer=0)
    at.trick(0, "SA")
    throw_in(at, 1, 3, 0, 2)
    assert (at.hand.score, at.book.last.misfits) == ((3, 0), [])


def test_the_points_are_asked_for_if_a_missed_card_may_have_come_before_the_mat_or_after():
    at = ScriptedTable()
    at.trick(1, "EA E8")
    at.mat(0)
    at.trick(3, "? L8", gatherer=0)
    throw_in(at, 1, 3, 0, 2)
    at.wait(31)
    assert (at.hand.outcome.side, at.book.last.misfits) == (0, [])
    asked = at.book.question
    at.tap(AnswerQuestion(asked.slot, asked.fact.answers.index(Award(0, 3))))
    assert (at.hand.score, at.book.question) == ((3, 0), None)


@pytest.mark.parametrize("thrown_by", [(1, 3, 0, 2), (1,), ()], ids=["all", "one", "unseen"])
def test_a_side_that_is_gespannt_may_fold_twice_in_a_row(thrown_by):
    at = ScriptedTable(replace(BAVARIAN, tight="decide"))
    at.tap(Award(1, 9))
    at.trick(2, "EA")
    at.tap(Fold(1))
    at.clear(2, after=3)
    for next_dealer in (3, 0):
        at.wait(19)
        for seat in thrown_by:
            at.card(seat, "back", after=0.7)
        at.clear(next_dealer, after=3)
    at.wait(16)
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.trick(1, "EK")
    assert (at.hand.score, at.hand.dealer, at.book.last.number) == ((6, 9), 0, 5)


def test_a_fold_comes_at_once_so_strong_cards_shown_a_trick_later_are_a_claim():
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.trick(1, "E7 EK E9 L10", gatherer=2)
    at.trick(2, "S8 S9 S10")
    at.mat(1)
    at.trick(1, "SA", gatherer=1)
    at.card(0, "HK", after=4)
    at.card(0, "S7", after=0)
    throw_in(at, 1, 3, 2)
    assert (at.hand.outcome.side, at.book.question) == (0, None)


def test_a_mat_just_after_a_trick_opens_no_new_hand():
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.wait(4)
    at.mat(1)
    at.card(2, "back", after=3)
    for seat, card in enumerate(["HK", "EO", "HA", "L9"], 2):
        at.card(seat % 4, card, after=0.1 if seat > 2 else 2.5)
    at.clear(1, after=0.5)
    at.wait(35)
    assert [log.hand.score for log in at.book.hand_logs] == [(0, 2)]
