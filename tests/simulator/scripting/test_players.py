import random
from functools import cache

import pytest
from shorthand import rules

from kiebitz.engine import (
    BAVARIAN,
    PRESETS,
    Announce,
    Challenge,
    Concede,
    Demand,
    Fold,
    Game,
    Hold,
    Maschine,
    Play,
    Raise,
)
from kiebitz.simulator.scripting import play_game


@cache
def hands_at(table):
    rng = random.Random(0)
    return [hand for _ in range(60) for hand in play_game(table, rng)]


def calls_at(table):
    return [call for hand in hands_at(table) for call in hand.calls]


def test_the_same_seed_plays_the_same_game():
    first, again, other = (play_game(BAVARIAN, random.Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_calls_replay_to_the_same_finished_game(preset, players):
    table = rules(preset, players=players)
    hands = play_game(table, random.Random(0), dealer=1)
    game = Game.start(table, dealer=1).after(*(call for hand in hands for call in hand.calls))
    assert game.winners
    assert list(game.hands) == [hand.hand for hand in hands]


def test_everyone_is_dealt_five_cards_and_the_rest_stay_in_the_pack():
    for hand in hands_at(BAVARIAN):
        assert [len(cards) for cards in hand.held] == [5] * 4
        assert sorted(sum(hand.held, hand.pack)) == sorted(BAVARIAN.cards)


def test_players_play_only_their_own_cards():
    for hand in hands_at(BAVARIAN):
        plays = [call for call in hand.calls if isinstance(call, Play)]
        assert all(play.card in hand.held[play.seat] for play in plays)


def test_an_evening_has_all_the_calls_of_a_pub():
    kinds = set(map(type, calls_at(BAVARIAN)))
    assert kinds == {Announce, Play, Demand, Raise, Hold, Fold, Concede}


def test_a_maschine_is_shown_by_whoever_holds_one():
    table = rules(maschine=True)
    shown = [hand for hand in hands_at(table) if isinstance(hand.calls[-1], Maschine)]
    assert shown
    assert all(set(table.kritische) <= set(hand.held[hand.calls[-1].seat]) for hand in shown)


def test_players_use_the_house_rules_of_their_table():
    calls = calls_at(rules("south-tyrolean", last_trick="bluff", face_down_raise=True, swap=True))
    assert any(isinstance(call, Challenge) for call in calls)
    assert any(isinstance(call, Play) and call.face_down for call in calls)
    assert any(isinstance(call, Announce) and call.swapped for call in calls)
    assert any(isinstance(call, Raise) and call.to == 4 for call in calls)
