"""Each thing that happens at a real table, rendered and put through the real pipeline."""

from dataclasses import replace

import pytest
from shipped import shipped_networks

from kiebitz.engine import BAVARIAN, BLIND, Ending
from kiebitz.models.evaluation import score_script
from kiebitz.simulator.rendering import RenderedTable
from kiebitz.simulator.scripting import write_script
from kiebitz.simulator.scripting.manners import Manners
from kiebitz.table.scoring import track_frames
from kiebitz.vision.geometry import PlayArea
from kiebitz.vision.tracking import MotionGate, Tracker

SMALL = 960, 540

HAPPENINGS = {
    "covered_at_once": {"covered_at_once": 0.4},
    "out_of_turn": {"out_of_turn": 0.2},
    "arm": {"arm": 0.5, "glass": 1},
    "nudge": {"nudge": 0.6},
    "shown_in_air": {"shown_in_air": 0.3, "cut_shown": 1},
    "face_up_pack": {"face_up_pack": 1, "dealing": 1},
    "taken_back": {"taken_back": 0.2},
    "early_lead": {"early_lead": 1, "partner_gathers": 1},
    "dealer_sweeps": {"dealer_sweeps": 1, "leftovers_thrown": 1, "leftovers_face_up": 1},
    "dimming": {"dimming": 1, "glare": 1, "flicker": 1},
    "bump": {"bump": 1, "tilt": 1},
    "mat_raise": {"mat_raise": 1},
    "glass_on_mat": {"taps": False, "glass_on_mat": 1, "mat_nudged": 1},
}


def scored(rules, manners, happening, ending=None):
    """The first hand in which it happens and at least two tricks are played."""
    scripts = (write_script(rules, manners, seed, hands=1) for seed in range(50))
    script = next(
        script
        for script in scripts
        if len(script.plays) >= 2 * rules.players
        and any(name == happening for _, name in script.incidents)
        and ending in (None, script.game.hands[0].outcome.ending)
    )
    frames = RenderedTable(script, size=SMALL).frames()
    return score_script(
        script, track_frames(frames, MotionGate(PlayArea()), Tracker(shipped_networks()))
    )


def assert_right(trial, beyond_sight=0):
    """Every card has its place, and at most one is not named rightly: then it is marked unsure."""
    plays = len(trial.script.plays)
    assert (trial.sheet, trial.invented_raises) == (trial.true_sheet, 0)
    assert len(trial.book.last.cards) == plays
    assert plays - trial.cards_right <= min(trial.unsure, 1) + beyond_sight


@pytest.mark.parametrize("happening", HAPPENINGS)
def test_the_hand_is_scored_rightly(happening):
    assert_right(scored(BAVARIAN, Manners(**HAPPENINGS[happening]), happening))


def test_two_cards_that_land_in_one_frame_both_count_though_their_seats_may_be_swapped():
    assert_right(scored(BAVARIAN, Manners(together=0.4), "together"), beyond_sight=2)


@pytest.mark.parametrize("happening", ["claimed", "given_up"])
def test_a_hand_ends_without_a_word_though_a_claim_of_one_card_looks_like_a_lead(happening):
    trial = scored(BAVARIAN, Manners(**{happening: 1}), happening)
    assert trial.sheet == trial.true_sheet
    assert trial.cards_right >= len(trial.script.plays) - 1


def test_tricks_may_stay_face_up_as_in_blind():
    assert_right(scored(BLIND, Manners(left_face_up=0.5), "left_face_up"))


def face_down(ending):
    rules = replace(BAVARIAN, face_down_raise=True)
    return scored(rules, Manners(face_down_raise=1), "face_down_raise", ending)


def test_a_card_face_down_raises_and_is_turned_to_hold():
    trial = face_down(Ending.TRICKS)
    assert_right(trial)
    assert trial.book.last.hand.stake == 3


def test_a_card_face_down_may_never_be_turned():
    trial = face_down(Ending.FOLD)
    assert trial.sheet == trial.true_sheet
    assert trial.cards_right == len(trial.script.plays) - 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_players_may_sit_on_any_side(players):
    assert_right(scored(replace(BAVARIAN, players=players), Manners(any_side=1), "any_side"))


def test_an_empty_table_is_looked_at_once_however_the_lamp_behaves():
    script = write_script(BAVARIAN, Manners(dimming=1, flicker=1), hands=1)
    frames = RenderedTable(replace(script, things=(), reaches=()), size=SMALL).frames()
    gate = MotionGate(PlayArea())
    assert sum(gate.feed(frame) is not None for frame in frames) == 1
