"""What holds of every game, under every preset and some house rules. All games are seeded."""

import random
from functools import cache
from itertools import pairwise

import pytest
from shorthand import rules

from kiebitz.engine import (
    PRESETS,
    Award,
    Ending,
    Evening,
    Penalty,
    Play,
    breaches,
    legal_calls,
    read_record,
    refusal,
    result,
    write_record,
)
from kiebitz.simulator.scripting import play_game

GAMES = 10
TABLES = {
    **PRESETS,
    "two players": rules("tyrolean", players=2, four_when="lead"),
    "three players": rules("kritisch", players=3, exempt="rechte", maschine=True),
    "bluffers": rules("south-tyrolean", last_trick="bluff", face_down_raise=True, swap=True),
    "Stammtisch": rules(tight="decide", auto_demand=True, partner_keeps_kritische=True),
}

pytestmark = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


@cache
def honest_evening(table):
    rng, evening, calls = random.Random(1), Evening.start(table), []
    for _ in range(GAMES):
        hands = play_game(table, rng, evening.game.next_dealer)
        said = [call for hand in hands for call in hand.calls]
        evening, calls = evening.after(*said), calls + said
    return evening, calls


@cache
def wild_evening(table):
    """Any legal call may come next, however senseless."""
    rng, evening, calls = random.Random(2), Evening.start(table), []
    while len(calls) < 600:
        # Asking is slow, so each answer serves for a few calls.
        offered = legal_calls(evening)
        for _ in range(10):
            call = rng.choice([*offered, Award(0, 3), Penalty(1, 2)])
            if evening.hand.turn is not None and rng.random() < 0.5:
                call = Play(evening.hand.turn, rng.choice(sorted(table.cards)))
            if refusal(evening, call) is None:
                evening = evening.after(call)
                calls.append(call)
    return evening, calls


both = pytest.mark.parametrize("evening_at", [honest_evening, wild_evening])


def hands_of(evening):
    return [hand for game in evening.games for hand in game.hands]


def test_the_points_of_the_hands_add_up_to_the_score(table):
    games = result(honest_evening(table)[0])["games"]
    assert len(games) == GAMES
    for game in games:
        score = [0] * table.columns
        for hand in game["hands"]:
            assert max(score) < table.target
            for column in hand["winner"] if table.players == 3 else [hand["winner"]]:
                score[column] += hand["points"]
        assert score == game["score"]
        assert max(score) >= table.target


@both
def test_a_hand_won_by_tricks_has_three_for_the_winners_and_fewer_for_the_rest(table, evening_at):
    hands = hands_of(evening_at(table)[0])
    won = [hand for hand in hands if hand.outcome and hand.outcome.ending is Ending.TRICKS]
    assert won
    for hand in won:
        assert hand.tricks_won(hand.outcome.side) == 3 > hand.tricks_won(1 - hand.outcome.side)
        assert len(set(hand.played)) == len(hand.played)


@both
def test_raises_alternate_between_the_sides_and_go_up_by_one(table, evening_at):
    hands = hands_of(evening_at(table)[0])
    assert any(hand.bids for hand in hands)
    for earlier, later in (pair for hand in hands for pair in pairwise(hand.bids)):
        assert (later.side, later.to) == (1 - earlier.side, earlier.to + 1)


def test_honest_play_is_never_flagged(table):
    hands = hands_of(honest_evening(table)[0])
    assert [breach for hand in hands for breach in breaches(hand)] == []


@both
def test_a_record_survives_writing_and_reading(table, evening_at):
    evening, calls = evening_at(table)
    read = [line.call for line in read_record(write_record(calls).encode())]
    assert read == calls
    assert result(Evening.start(table).after(*read)) == result(evening)


def test_every_call_that_players_make_is_among_the_legal_ones(table):
    evening = Evening.start(table)
    for call in honest_evening(table)[1][:30]:
        assert call in legal_calls(evening)
        evening = evening.after(call)
