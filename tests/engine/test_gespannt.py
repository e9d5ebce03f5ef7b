"""Near the target."""

import pytest
from shorthand import THREE_FOR_FOREHAND, played, rules

from kiebitz.engine import (
    BAVARIAN,
    TYROLEAN,
    Fold,
    Hold,
    NothingToAnswer,
    Raise,
    RaisedWhileTight,
    StakeIsFixed,
    refusal,
)


@pytest.mark.parametrize(
    ("table", "points"), [(BAVARIAN, 9), (rules(target=18), 16), (rules(tight_from=10), 10)]
)
def test_a_side_is_gespannt_two_below_the_target_unless_the_table_says_otherwise(table, points):
    hand = played(table, score=(points, points - 1))
    assert (hand.is_tight(0), hand.is_tight(1)) == (True, False)


def test_a_gespannt_side_may_not_raise():
    with pytest.raises(RaisedWhileTight):
        played(BAVARIAN, Raise(2), score=(9, 4))


def test_in_bavaria_the_other_side_may_still_raise_but_gets_no_raise_back():
    hand = played(BAVARIAN, Raise(1), score=(9, 4))
    assert hand.after(Hold(0)).stake == 3
    assert hand.after(Fold(0)).score == (9, 6)
    assert isinstance(refusal(hand, Raise(0)), RaisedWhileTight)


def test_a_gestrichen_side_folds_for_two_or_plays_for_three():
    hand = played(TYROLEAN, score=(13, 4))
    assert hand.after(Fold(0)).score == (13, 6)
    assert hand.after(Hold(0)).stake == 3


def test_the_choice_is_the_gestrichen_sides_alone():
    with pytest.raises(NothingToAnswer):
        played(TYROLEAN, Fold(1), score=(13, 4))


def test_play_that_simply_goes_on_is_a_hold():
    assert played(TYROLEAN, THREE_FOR_FOREHAND, score=(13, 4)).score == (13, 7)


def test_a_gestrichen_side_may_fold_until_it_has_played_a_card():
    assert played(TYROLEAN, "LA", Fold(2), score=(13, 4)).score == (13, 6)
    with pytest.raises(NothingToAnswer):
        played(TYROLEAN, "LA L8", Fold(2), score=(13, 4))


def test_nobody_raises_against_a_gestrichen_side():
    with pytest.raises(StakeIsFixed):
        played(TYROLEAN, Hold(0), Raise(1), score=(13, 4))


def test_with_both_sides_gestrichen_the_hand_is_played_for_two():
    assert played(TYROLEAN, THREE_FOR_FOREHAND, score=(14, 13)).outcome.points == 2


@pytest.mark.parametrize(
    ("switches", "others", "stake"),
    [
        ({}, 0, 3),
        ({"tight_stake": 4}, 12, 4),
        ({"four_when": "zero"}, 0, 4),
        ({"four_when": "zero"}, 2, 3),
        ({"four_when": "lead"}, 9, 4),
        ({"four_when": "lead"}, 10, 3),
    ],
)
def test_gespannt_luft_and_a_lead_of_four_can_make_the_stake_four(switches, others, stake):
    hand = played(rules("tyrolean", **switches), score=(13, others))
    assert hand.after(Hold(0)).stake == stake
    assert hand.after(Fold(0)).outcome.points == 2


def test_of_three_a_pair_is_gespannt_if_either_is():
    with pytest.raises(RaisedWhileTight):
        played(rules(players=3), Raise(0), score=(0, 0, 9))
