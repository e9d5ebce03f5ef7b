import math
from dataclasses import replace

import pytest

from kiebitz.engine import BAVARIAN
from kiebitz.models.evaluation import simulate_sightings
from kiebitz.models.evaluation.simulated_tracker import FLAWLESS
from kiebitz.simulator.scripting import PUB, write_script
from kiebitz.simulator.scripting.manners import CALM, Manners
from kiebitz.vision import CardSighting, MatSighting

CALM_GAME = write_script(BAVARIAN, CALM, 1)


def cards(script, **errors):
    """The last word on each card that was seen."""
    reports = simulate_sightings(script, errors=replace(FLAWLESS, **errors))
    last = {seen.id: seen for _, seen in reports if isinstance(seen, CardSighting)}
    return sorted(last.values(), key=lambda seen: seen.time)


def names(sightings):
    return [seen.candidates[0][0] for seen in sightings if seen.candidates]


def test_a_flawless_tracker_sees_just_the_plays_of_a_calm_game():
    seen = cards(CALM_GAME)
    assert [(s.time, s.candidates[0][0]) for s in seen] == [
        (play.rested, play.card) for play in CALM_GAME.plays
    ]
    for sighting, play in zip(seen, CALM_GAME.plays, strict=True):
        assert math.cos(sighting.came_from.angle - CALM_GAME.seats[play.seat]) > 0.95


def test_a_trick_leaves_together_towards_its_taker():
    taker = CALM_GAME.seats[CALM_GAME.game.hands[0].takers[0]]
    for seen in cards(CALM_GAME)[:4]:
        assert not seen.left.alone
        assert math.cos(seen.left.towards.angle - taker) > 0.9


def test_a_card_that_is_taken_back_leaves_alone():
    script = write_script(BAVARIAN, Manners(taken_back=1), 1, hands=1)
    assert [seen.left.alone for seen in cards(script)[:4]] == [True, False, True, False]


def test_a_nudged_card_is_seen_once_and_one_in_the_air_never():
    script = write_script(BAVARIAN, Manners(nudge=1, shown_in_air=1), 1, hands=2)
    assert names(cards(script)) == [play.card for play in script.plays]
    assert len(cards(script, seen_in_air=1)) == 2 * len(script.plays)


def test_what_is_thrown_in_face_down_has_no_names():
    script = write_script(BAVARIAN, Manners(leftovers_thrown=1), 1)
    assert len(cards(script)) > len(names(cards(script))) == len(script.plays)


def test_a_mat_is_seen_when_it_raises_and_not_under_a_glass():
    script = write_script(BAVARIAN, Manners(taps=False, glass_on_mat=0.5, mat_nudged=0.5), 2)
    columns = [
        seen.column for _, seen in simulate_sightings(script) if isinstance(seen, MatSighting)
    ]
    assert columns
    assert columns == [bid.side for hand in script.game.hands for bid in hand.bids]


def test_errors_come_at_their_rates():
    truth = [play.card for play in CALM_GAME.plays]
    wrong = [a != b for a, b in zip(names(cards(CALM_GAME, misread=0.5)), truth, strict=True)]
    assert sum(wrong) / len(truth) == pytest.approx(0.5, abs=0.15)
    assert len(cards(CALM_GAME, missed=0.5)) / len(truth) == pytest.approx(0.5, abs=0.15)
    assert len(cards(CALM_GAME, seen_twice=1)) == 2 * len(truth)
    false_cards = len(cards(CALM_GAME, false_cards_a_minute=10)) - len(truth)
    assert false_cards == pytest.approx(CALM_GAME.seconds / 6, rel=0.35)


def test_reports_are_seeded_in_order_and_late():
    script = write_script(BAVARIAN, PUB, 3, hands=3)
    reports, slow = simulate_sightings(script, 7), simulate_sightings(script, 7, delay=0.2)
    assert slow == [(time + 0.2, seen) for time, seen in reports]
    assert [time for time, _ in reports] == sorted(time for time, _ in reports)
    first = {seen.id: time - seen.time for time, seen in reversed(reports)}
    assert 0.2 <= min(first.values()) < max(first.values()) <= 1
