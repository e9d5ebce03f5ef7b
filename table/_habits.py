"""How people play, as the referee expects it. All are estimates, and none has to be exact.

Chances are per occasion, rates per second, and a bearing's weight is relative to any bearing.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from kiebitz.engine import Rules
from kiebitz.vision._sightings import Bearing

Seats: TypeAlias = tuple[float, ...]


class Wait(NamedTuple):
    """The time until the next card: log-logistic, with now and then a long think."""

    median: float
    shape: float

    def density(self, seconds: float) -> float:
        seconds = max(seconds, 0.55)  # some are slapped down together
        return 0.9 * self._density(seconds) + 0.1 * self._think()._density(seconds)

    def survival(self, seconds: float) -> float:
        """The chance that no card has come by then."""
        seconds = max(seconds, 0)
        return 0.9 * self._survival(seconds) + 0.1 * self._think()._survival(seconds)

    def _think(self) -> Wait:
        return Wait(4 + 1.5 * self.median, 1.4)

    def _survival(self, seconds: float) -> float:
        return 1 / (1 + math.pow(seconds / self.median, self.shape))

    def _density(self, seconds: float) -> float:
        left = self._survival(seconds)
        return self.shape / seconds * left * (1 - left)


FOLLOW = Wait(1.6, 3)
LEAD = Wait(4, 3.5)
DEAL = Wait(17, 3.5)
AFTER_A_WORD = Wait(2.5, 2)
AFTER_A_GAP = Wait(4, 2)
TIDYING = Wait(7, 4)  # until the cards of a finished hand have left the middle

BEST_BEARING = 7.0

MISSED = 0.012  # a card is not seen, or is played out of turn
MISSED_TOO = 0.08
WRONG_DEALER = 0.004
GIVEN_UP_UNSEEN = 0.004
FOLDED_UNSEEN = 0.3
FALSE_DEPARTURE = 0.01
FALSE_MAT = 0.003
MAT_IN_THE_WAY = 0.03
EARLY_LEAD = 0.3
MISFILED_TAP = 1e-4
FACE_DOWN_RAISE = 0.15
LEFT_FACE_DOWN = 0.1

GIVING_UP = 0.0015  # rate, for a side that is level
FOLDING = 0.12  # rate, for a side that owes an answer


def from_seat(bearing: Bearing, seat: float) -> float:
    """How well a bearing fits a seat: a von Mises law, as far as the bearing is clear."""
    trust = 0.97 * min(1, bearing.clarity / 0.65) ** 2
    return 1 - trust + trust * BEST_BEARING * math.exp(8 * (math.cos(bearing.angle - seat) - 1))


def on_the_heap(offset: float) -> float:
    """How much likelier a played card lies there than one that is only put down."""
    return 1.3 if offset < 0.65 else max(0.2, 1.3 - 3 * (offset - 0.65))


def sweeping(delay: float) -> float:
    """The chance that whoever moves a deciding trick so late is only the next dealer."""
    return 0.04 + 0.8 / (1 + math.exp(2 * (3.6 - min(max(delay, 0), 20))))


def seatings(rules: Rules, measured: Sequence[float] | None) -> dict[Seats, float]:
    """Where the seats may be, from seat 0 on, each way with its weight.

    `measured` seats run clockwise, whichever way this table plays.
    """
    sides = tuple(measured or (side * math.tau / 4 for side in range(4)))
    ways: dict[Seats, float] = {}
    if len(sides) == rules.players:
        ways[sides] = 1
    elif rules.players == 4:
        ways[tuple(sides[0] + side * math.tau / 4 for side in range(4))] = 1
    else:
        for taken in combinations(sides, rules.players):
            for first in range(rules.players):
                seats = taken[first:] + taken[:first]
                ways[seats] = 1 if seats[0] == sides[0] else 0.1
        if rules.players == 3:
            ways[tuple(sides[0] + side * math.tau / 3 for side in range(3))] = 1
    mirrored = {(seats[0], *seats[:0:-1]): weight for seats, weight in ways.items()}
    usual, other = (ways, mirrored) if rules.direction == "clockwise" else (mirrored, ways)
    return {seats: weight * 0.02 for seats, weight in other.items()} | usual
