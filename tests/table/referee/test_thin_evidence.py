"""A hand that hangs on one card, or on none, is asked about. Seat 0 deals first."""

from dataclasses import replace

from scripted_table import ScriptedTable
from untouched_hands import asked_about, lead_and_take, throw_in

from kiebitz.engine import BAVARIAN, BLIND, Award
from kiebitz.models.evaluation import as_reports, random_blackouts, score_script, simulate_sightings
from kiebitz.simulator.scripting import NO_TOUCH, write_script
from kiebitz.table.book import DenyHand
from kiebitz.table.referee import DEFAULT_HABITS

TOO_SURE = replace(DEFAULT_HABITS, unseen_give_up_chance=1e-6)  # the weights then leave no doubt


def with_a_side_gespannt(**options):
    """Seat 1 deals next."""
    at = ScriptedTable(replace(BAVARIAN, tight="decide"), **options)
    at.tap(Award(0, BAVARIAN.target - 2))
    return at


def test_a_hand_of_one_card_may_never_have_been_played():
    at = ScriptedTable()
    lead_and_take(at, 1)
    at.card(2, "HK", after=18)
    at.wait(1)
    throw_in(at, 3, 1, 0, 2)
    at.wait(25)
    assert (at.book.question.hand, at.book.question.fact.topic) == (2, "unseen")


def test_a_hand_that_is_given_up_after_a_whole_trick_brings_no_question():
    at = ScriptedTable()
    at.trick(1, "EA E8 L7 L8", gatherer=1)
    at.card(1, "EK", after=2.5)
    throw_in(at, 2, 0, 1, 3)
    at.wait(25)
    assert (at.hand.score, asked_about(at)) == ((0, 2), [])


def test_a_raise_that_only_the_last_card_has_held_may_have_been_folded_to():
    script = write_script(BLIND, NO_TOUCH, 70004)  # its third hand is folded face up
    dark = random_blackouts(script.seconds, 0.1, 70004)
    reports = as_reports(simulate_sightings(script, 70004, blackouts=dark), script.seconds)
    scored = score_script(script, (r for r in reports if r.time < script.hand_ends[3]))
    assert scored.sheet[:3] == scored.true_sheet[:3]


def test_cards_that_are_thrown_in_just_after_a_blackout_do_not_say_who_has_won():
    at = with_a_side_gespannt(habits=TOO_SURE)
    at.wait(18)
    at.trick(2, "EA E8 L7 L8", gatherer=2)
    at.card(2, "EK", after=2.5)
    at.dark(2, cleared=False)
    throw_in(at, 0, 2, 1, 3)
    at.wait(25)
    assert at.book.question.fact.topic == "unseen"


def test_the_cards_that_ended_a_denied_hand_do_not_end_another():
    at = with_a_side_gespannt()
    score = at.book.running.hand.score
    at.dark(12)
    at.wait(3)
    throw_in(at, 0, 2, 1, 3)
    at.wait(25)
    at.tap(DenyHand(at.book.question.slot))
    at.wait(35)
    assert (at.book.running.hand.score, at.book.question) == (score, None)
