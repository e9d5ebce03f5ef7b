"""Each thing that happens at a real table, rendered and put through the real pipeline."""

from collections import Counter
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
    "claimed": {"claimed": 1},
    "dimming": {"dimming": 1, "glare": 1, "flicker": 1},
    "bump": {"bump": 1, "tilt": 1},
    "mat_raise": {"mat_raise": 1},
    "glass_on_mat": {"taps": False, "glass_on_mat": 1, "mat_nudged": 1},
}


def scored(rules, manners, happening, such_that=lambda script: True):
    """The first hand in which it happens and at least two tricks are played."""
    scripts = (write_script(rules, manners, seed, hands=1) for seed in range(50))
    script = next(
        script
        for script in scripts
        if len(script.plays) >= 2 * rules.players
        and any(name == happening for _, name in script.incidents)
        and such_that(script)
    )
    frames = RenderedTable(script, size=SMALL).frames()
    return score_script(
        script, track_frames(frames, MotionGate(PlayArea()), Tracker(shipped_networks()))
    )


def entered(trial):
    return [(entry.fact.seat, entry.fact.card) for entry in trial.book.last.cards.values()]


def played(trial):
    return [(play.seat, play.card) for play in trial.script.plays]


def assert_right(trial):
    """The book has the true score, and each card at its seat and its time, without asking."""
    assert (trial.sheet, trial.invented_raises, trial.questions) == (trial.true_sheet, 0, 0)
    assert entered(trial) == played(trial)
    assert trial.cards_right == len(trial.script.plays)


@pytest.mark.parametrize("happening", HAPPENINGS)
def test_the_hand_is_scored_card_for_card(happening):
    assert_right(scored(BAVARIAN, Manners(**HAPPENINGS[happening]), happening))


def test_two_cards_that_land_in_one_frame_are_both_read_and_marked_unsure_if_swapped():
    trial = scored(BAVARIAN, Manners(together=0.4), "together")
    assert (trial.sheet, trial.invented_raises, trial.questions) == (trial.true_sheet, 0, 0)
    assert Counter(card for _, card in entered(trial)) == Counter(c for _, c in played(trial))
    rested = {play.card: play.rested for play in trial.script.plays}
    for entry, play in zip(trial.book.last.cards.values(), trial.script.plays, strict=True):
        assert entry.fact.seat == play.seat
        assert rested[entry.fact.card] == pytest.approx(play.rested, abs=0.1)
        assert entry.fact.card == play.card or entry.evidence.unsure


def given_up(cards_in_the_last_trick, **manners):
    def fits(script):
        return len(script.plays) % 4 == cards_in_the_last_trick

    return scored(BAVARIAN, Manners(given_up=1, **manners), "given_up", fits)


def test_a_hand_is_given_up_without_a_word_and_all_throw_in_their_cards():
    assert_right(given_up(cards_in_the_last_trick=0, leftovers_thrown=1))


def test_a_lead_that_is_given_up_to_may_pass_for_a_claim_which_looks_the_same():
    trial = given_up(cards_in_the_last_trick=1)
    assert (trial.sheet, trial.invented_raises, trial.questions) == (trial.true_sheet, 0, 0)
    assert entered(trial) in (played(trial), played(trial)[:-1])


def test_tricks_may_stay_face_up_as_in_blind():
    assert_right(scored(BLIND, Manners(left_face_up=0.5), "left_face_up"))


def face_down(ending):
    def fits(script):
        return script.game.hands[0].outcome.ending == ending

    rules = replace(BAVARIAN, face_down_raise=True)
    return scored(rules, Manners(face_down_raise=1), "face_down_raise", fits)


def test_a_card_face_down_raises_and_is_turned_to_hold():
    trial = face_down(Ending.TRICKS)
    assert_right(trial)
    assert trial.book.last.hand.stake == 3


def test_a_card_face_down_that_is_never_turned_is_left_as_a_gap_or_asked_about():
    """It looks the same as a card that is thrown in, which gives the hand to the other side."""
    trial = face_down(Ending.FOLD)
    *face_up, (seat, _) = played(trial)
    assert (trial.sheet, trial.invented_raises) == (trial.true_sheet, 0)
    assert (entered(trial), trial.questions) in [
        ([*face_up, (seat, None)], 0),
        ([*face_up, (seat, None)], 1),
        (face_up, 1),
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_players_may_sit_on_any_side(players):
    assert_right(scored(replace(BAVARIAN, players=players), Manners(any_side=1), "any_side"))


def test_an_empty_table_is_looked_at_once_however_the_lamp_behaves():
    script = write_script(BAVARIAN, Manners(dimming=1, flicker=1), hands=1)
    frames = RenderedTable(replace(script, things=(), reaches=()), size=SMALL).frames()
    gate = MotionGate(PlayArea())
    assert sum(gate.feed(frame) is not None for frame in frames) == 1
