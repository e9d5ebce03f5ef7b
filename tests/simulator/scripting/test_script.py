import math
import statistics
from dataclasses import fields, replace
from itertools import pairwise

import pytest

from kiebitz.engine import BAVARIAN, BLIND, PRESETS, Announce, Card, Ending, Game, Play, Raise
from kiebitz.simulator.scripting import NO_TOUCH, PUB, Glass, Mat, Pose, rests_of, write_script
from kiebitz.simulator.scripting.manners import CALM, Manners

RATES = [field.name for field in fields(Manners) if field.name != "taps"]
WILD = Manners(**dict.fromkeys(RATES, 0.5))
FACE_DOWN = replace(BAVARIAN, face_down_raise=True)


def script_with(rules=BAVARIAN, seed=1, **rates):
    return write_script(rules, Manners(long_think=0, **rates), seed)


def in_the_middle(pose):
    return abs(pose.x) <= 0.36 and abs(pose.y) <= 0.28 and not pose.lift


def rest_of(script, play):
    [card] = (thing for thing in script.things if thing.what == play.card)
    return next(rest for rest in rests_of(card) if rest.start == play.rested)


def rests(script, kind):
    return [r for t in script.things if isinstance(t.what, kind) for r in rests_of(t)]


def tricks(script):
    plays = iter(script.plays)
    return [[next(plays) for _ in t.cards] for hand in script.game.hands for t in hand.tricks]


def gaps(script):
    return [b.rested - a.rested for trick in tricks(script) for a, b in pairwise(trick)]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_a_script_shows_the_game_that_it_calls_the_truth(seed, preset, players):
    rules = replace(PRESETS[preset], players=players, face_down_raise=True)
    script = write_script(rules, (WILD, NO_TOUCH)[(seed + players) % 2], seed)

    assert script.game.winners
    assert [(play.hand, play.seat, play.card) for play in script.plays] == [
        (number, seat, card)
        for number, hand in enumerate(script.game.hands)
        for trick in hand.tricks
        for seat, card in trick.plays(players)
    ]
    for play in script.plays:
        rest = rest_of(script, play)
        assert rest.pose.face != play.face_down
        assert abs(rest.pose.x) < 0.42
        assert abs(rest.pose.y) < 0.33
        assert rest.end - rest.start > 0.3
    for thing in script.things:
        assert all(a.end <= b.start for a, b in pairwise(thing.moves))


@pytest.mark.parametrize("seed", range(3))
def test_at_a_calm_table_the_taps_and_the_cards_are_the_whole_game(seed):
    script = write_script(BAVARIAN, CALM, seed, dealer=2)
    plays = [(play.rested, Play(play.seat, play.card)) for play in script.plays]
    calls = [call for _, call in sorted([*plays, *script.taps], key=lambda pair: pair[0])]
    assert Game.start(BAVARIAN, dealer=2).after(*calls).hands == script.game.hands


def test_a_seed_writes_the_same_script_again():
    first, again, other = (write_script(BAVARIAN, PUB, seed, hands=2) for seed in (4, 4, 5))
    assert (first.plays, first.reaches) == (again.plays, again.reaches)
    assert first.plays != other.plays


@pytest.mark.parametrize("name", RATES)
def test_each_happening_can_be_switched_on_alone(name):
    manners = replace(Manners(long_think=0), **{name: 1})
    scripts = (write_script(FACE_DOWN, manners, seed, hands=4) for seed in range(30))
    incidents = next(script.incidents for script in scripts if script.incidents)
    assert {happening.name for happening in incidents} == {name}


def test_the_usual_pace():
    script = script_with()
    hands = [b.rested - a.rested for a, b in pairwise(script.plays) if a.hand != b.hand]
    between = [b[0].rested - a[-1].rested for a, b in pairwise(tricks(script))]
    assert min(gaps(script)) >= 1
    assert statistics.median(gaps(script)) < 2.5
    assert 3 < statistics.median(between) < 5
    assert 10 < statistics.median(hands) < 25


def test_a_card_is_covered_a_third_of_a_second_later():
    assert statistics.median(gaps(script_with(covered_at_once=1))) == pytest.approx(1 / 3, abs=0.03)


def test_cards_that_land_together_may_land_in_the_wrong_order():
    assert -0.06 < min(gaps(script_with(together=1))) < 0


def test_a_card_out_of_turn_lands_well_before_the_one_that_was_due():
    assert min(gaps(script_with(out_of_turn=1))) < -1


def test_an_early_lead_lands_while_the_last_trick_still_lies():
    script = script_with(early_lead=1)
    first, second, *_ = tricks(script)
    assert second[0].rested < rest_of(script, first[0]).end


def test_blinds_first_trick_stays_face_up_all_hand():
    script = script_with(BLIND)
    first = [rest_of(script, play).thing for play in script.plays[:4]]
    assert [card.at(script.hand_ends[script.plays[0].hand]).face for card in first] == [1] * 4


@pytest.mark.parametrize(("rates", "over"), [({}, 0), ({"partner_gathers": 1}, 2)])
def test_the_taker_or_the_partner_gathers(rates, over):
    script = script_with(**rates)
    play = script.plays[0]
    gathering = next(m for m in rest_of(script, play).thing.moves if m.start > play.rested)
    assert gathering.seat == (script.game.hands[0].takers[0] + over) % 4


def test_a_late_announcement_follows_the_first_card():
    script = script_with(late_announcement=1)
    announced = next(tap.time for tap in script.taps if isinstance(tap.call, Announce))
    assert script.plays[0].rested < announced < script.hand_ends[0]


@pytest.mark.parametrize("name", ["given_up", "claimed"])
def test_a_hand_ends_without_a_word(name):
    script = script_with(**{name: 1})
    hands = zip(script.game.hands, script.hand_ends, strict=True)
    ends = [end for hand, end in hands if hand.outcome.ending is Ending.CONCEDE]
    thrown = [r.start for r in rests(script, Card) if in_the_middle(r.pose)]
    assert ends
    assert all(pytest.approx(end) in thrown for end in ends)
    assert not {tap.time for tap in script.taps} & set(ends)


def test_without_taps_each_raise_is_a_mat_in_the_middle():
    script = script_with(seed=2, taps=False, mat_nudged=1)
    pushed = sorted((r for r in rests(script, Mat) if in_the_middle(r.pose)), key=lambda r: r.start)
    sides = [bid.side for hand in script.game.hands for bid in hand.bids]
    assert sides
    assert [rest.thing.what.column for rest in pushed] == sides
    assert script.taps == ()


def test_a_mat_with_a_glass_on_it_comes_into_the_middle_beside_tapped_raises():
    script = script_with(seed=2, glass_on_mat=1)
    mats, glasses = (
        {rest.start for rest in rests(script, kind) if in_the_middle(rest.pose)}
        for kind in (Mat, Glass)
    )
    assert mats
    assert mats <= glasses
    assert any(isinstance(tap.call, Raise) for tap in script.taps)


def test_a_face_down_raise_is_turned_over_or_folded():
    fates = set()
    for script in (script_with(FACE_DOWN, seed, face_down_raise=1) for seed in range(5)):
        for play in (play for play in script.plays if play.face_down):
            ending = script.game.hands[play.hand].outcome.ending
            fates.add((rest_of(script, play).after.face, ending is Ending.FOLD))
    assert fates == {(1, False), (0, True)}


def test_a_wrong_dealer_is_in_the_truth():
    assert script_with(wrong_dealer=1).game.hands[0].dealer != 0


@pytest.mark.parametrize(
    ("switches", "quarters"),
    [({}, [0, 1, 2, 3]), ({"direction": "anticlockwise"}, [0, 3, 2, 1]), ({"players": 2}, [0, 2])],
)
def test_seat_0_is_at_the_bottom_and_cards_come_from_their_player(switches, quarters):
    script = write_script(replace(BAVARIAN, **switches), hands=1)
    assert script.seats == pytest.approx([quarter * math.pi / 2 for quarter in quarters])
    sides = [Pose(0, 0.85), Pose(-1.25, 0), Pose(0, -0.85), Pose(1.25, 0)]
    for play in script.plays:
        assert rest_of(script, play).before.distance(sides[quarters[play.seat]]) < 0.01
