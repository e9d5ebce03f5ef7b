"""Where in the picture the players sit, and how well a card's direction fits a seat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from kiebitz.engine import Rules
from kiebitz.vision import Bearing

SeatBearings: TypeAlias = tuple[float, ...]  # radians, from seat 0 on

BEST_FIT_FACTOR = 7.0  # for a card that comes straight from a seat
_CONCENTRATION = 8  # of the von Mises distribution: a spread of about 20 degrees
_FULL_CLARITY = 0.65  # a bearing that is this clear, of 1, is trusted as far as any
_TRUSTED_SHARE = 0.97

_TABLE_SIDES = 4
_SEAT_0_ELSEWHERE_FACTOR = 0.1
_OTHER_DIRECTION_FACTOR = 0.02  # the table plays the other way round than its rules say
_MOVED_SINCE_LAST_HAND_FACTOR = 0.001


def bearing_fit(bearing: Bearing, seat: float) -> float:
    """How much likelier a bearing is for a seat at that angle than for a random direction."""
    trust = _TRUSTED_SHARE * min(1, bearing.clarity / _FULL_CLARITY) ** 2
    closeness = math.exp(_CONCENTRATION * (math.cos(bearing.angle - seat) - 1))
    return 1 - trust + trust * BEST_FIT_FACTOR * closeness


def possible_bearings(
    rules: Rules, measured: Sequence[float] | None, so_far: SeatBearings | None
) -> dict[SeatBearings, float]:
    """Each way in which the players may sit, with its weight.

    `measured` seats run clockwise, whichever way this table plays. `so_far` is how they sat in
    the hand before.
    """
    ways = _clockwise(rules.players, tuple(measured or _evenly(_TABLE_SIDES, 0)))
    mirrored = {(way[0], *way[:0:-1]): weight for way, weight in ways.items()}
    usual, other = (ways, mirrored) if rules.direction == "clockwise" else (mirrored, ways)
    ways = {way: weight * _OTHER_DIRECTION_FACTOR for way, weight in other.items()} | usual
    if so_far in ways:
        return {way: 1 if way == so_far else _MOVED_SINCE_LAST_HAND_FACTOR for way in ways}
    return ways


def _clockwise(players: int, sides: SeatBearings) -> dict[SeatBearings, float]:
    if len(sides) == players:
        return {sides: 1}
    if players == _TABLE_SIDES:
        return {_evenly(players, sides[0]): 1}
    ways: dict[SeatBearings, float] = {}
    for occupied in combinations(sides, players):
        for first in range(players):
            way = occupied[first:] + occupied[:first]
            ways[way] = 1 if way[0] == sides[0] else _SEAT_0_ELSEWHERE_FACTOR
    if players == 3:
        ways[_evenly(players, sides[0])] = 1
    return ways


def _evenly(count: int, first: float) -> SeatBearings:
    return tuple(first + seat * math.tau / count for seat in range(count))
