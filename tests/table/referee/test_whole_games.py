"""Whole games of simulated sightings. benchmarks/games.py plays hundreds of them."""

import json
from dataclasses import replace

import pytest

from kiebitz.engine import BAVARIAN, BLIND, KRITISCH, PRESETS, SOUTH_TYROLEAN, TYROLEAN
from kiebitz.models.evaluation import as_reports, random_blackouts, score_script, simulate_sightings
from kiebitz.models.evaluation.simulated_tracker import FLAWLESS
from kiebitz.simulator.scripting import NO_TOUCH, PUB, write_script
from kiebitz.simulator.scripting.manners import CALM
from kiebitz.table.book import public_result, result_of
from kiebitz.vision import Blackout


def scored_game(script, **errors):
    return score_script(script, as_reports(simulate_sightings(script, **errors), script.seconds))


@pytest.mark.parametrize("preset", PRESETS)
def test_tidy_play_is_scored_card_for_card_without_a_question(preset):
    script = write_script(PRESETS[preset], CALM, hands=3)
    scored = scored_game(script, errors=FLAWLESS)
    assert scored.sheet == scored.true_sheet
    assert (scored.cards_right, scored.questions) == (len(script.plays), 0)


@pytest.mark.parametrize("manners", [PUB, NO_TOUCH], ids=["taps", "no-touch"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_pub_game_is_scored_through_misreads_and_missed_cards(manners, players):
    scored = scored_game(write_script(replace(BAVARIAN, players=players), manners, seed=players))
    assert scored.sheet == scored.true_sheet
    assert scored.invented_raises == 0


@pytest.mark.parametrize(
    ("rules", "seed"), [(KRITISCH, 6066), (replace(BAVARIAN, players=2), 30095)]
)
def test_a_game_of_the_benchmark_that_once_went_wrong_unasked_is_right(rules, seed):
    scored = scored_game(write_script(rules, NO_TOUCH, seed), seed=seed)
    assert scored.sheet == scored.true_sheet


def test_a_card_that_was_missed_before_a_raise_does_not_hold_it_unasked():
    scored = scored_game(write_script(BLIND, NO_TOUCH, 40044), seed=40044)
    assert scored.sheet == scored.true_sheet


def test_a_hand_in_a_blackout_is_asked_about_though_its_dealer_had_dealt_before():
    script = write_script(TYROLEAN, NO_TOUCH, 40003)
    dark = random_blackouts(script.seconds, 0.1, 40003)
    reports = as_reports(simulate_sightings(script, 40003, blackouts=dark), script.seconds)
    assert score_script(script, reports).right


@pytest.mark.parametrize("players", [2, 3])
def test_fewer_than_four_are_found_on_any_side_without_a_set_up(players):
    rules = replace(BAVARIAN, players=players)
    script = write_script(rules, replace(CALM, any_side=1), seed=players, hands=2)
    scored = scored_game(replace(script, seats=None), errors=FLAWLESS)
    assert (scored.sheet, scored.cards_right) == (scored.true_sheet, len(script.plays))


def test_the_rooms_text_is_its_result_written_out():
    script = write_script(BAVARIAN, PUB, 1)
    book = score_script(script, as_reports(simulate_sightings(script, 1), script.seconds)).book
    assert json.loads(public_result(book)) == result_of(book, for_room=True)


@pytest.mark.parametrize("manners", [PUB, NO_TOUCH], ids=["taps", "no-touch"])
def test_with_dark_stretches_each_hand_is_right_or_asked_about(manners):
    script = write_script(BAVARIAN, manners, seed=4, hands=4)
    dark = [Blackout(30, 45), Blackout(90, 130)]
    sightings = simulate_sightings(script, blackouts=dark)
    unanswered = score_script(script, as_reports(sightings, script.seconds), answering=False)
    assert unanswered.right_or_asked
    assert unanswered.book.last.hand.dealer == script.game.hands[-1].dealer
    longer = write_script(BAVARIAN, manners, seed=4, hands=5)
    assert not replace(unanswered, script=longer).right_or_asked


def test_the_simulated_players_deny_a_hand_too_many():
    script = write_script(SOUTH_TYROLEAN, NO_TOUCH, 60001, hands=5)
    sightings = simulate_sightings(script, 60001, blackouts=[Blackout(180.1, 215.3)])
    scored = score_script(script, as_reports(sightings, script.seconds))
    assert ([log.number for log in scored.book.struck_hands], scored.right) == ([5], True)
