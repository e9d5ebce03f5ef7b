"""How people play, as the referee expects it. All are estimates, and none has to be exact.

Chances are per occasion, rates per second, and a bearing's weight is relative to any bearing.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from kiebitz.engine import Rules
from kiebitz.vision import Bearing

Seats: TypeAlias = tuple[float, ...]

_THINKING = 1.4  # the shape of a long think


class Wait(NamedTuple):
    """The time until the next card: log-logistic, with now and then a long think.

    It begins only `after` so many seconds, for which hands are needed.
    """

    median: float
    shape: float
    after: float = 0

    def density(self, seconds: float) -> float:
        seconds = max(seconds - self.after, 0.55)  # some are slapped down together
        return 0.9 * _density(seconds / self.median, self.shape) / self.median + (
            0.1 * _density(seconds / self._think, _THINKING) / self._think
        )

    def survival(self, seconds: float) -> float:
        """The chance that no card has come by then."""
        seconds = max(seconds - self.after, 0)
        usual, slow = seconds / self.median, seconds / self._think
        return 0.9 / (1 + math.pow(usual, self.shape)) + 0.1 / (1 + math.pow(slow, _THINKING))

    @property
    def _think(self) -> float:
        return 4 + 1.5 * self.median


def _density(medians: float, shape: float) -> float:
    power = math.pow(medians, shape)
    return shape / medians * power / (1 + power) ** 2


FOLLOW = Wait(1.6, 3)
LEAD = Wait(4, 3.5)
DEAL = Wait(11, 3, after=9)
AFTER_A_WORD = Wait(2.5, 2)
AFTER_A_GAP = Wait(4, 2)
TIDYING = Wait(7, 4)  # until the cards of a finished hand have left the middle
DROPPING = Wait(2, 2.5)  # until a player lets go of the cards that a hand has left them
LOSERS_DROP = Wait(1.2, 2.5)  # the same, after a hand that ended without a word
WINNERS_DROP = Wait(2.7, 3.5)

# Seconds
LOOKING_AT_A_CLAIM = 2.0
LETTING_GO = 1.9  # before which hardly anyone sweeps up
SHUFFLING = 5.0  # before which nobody deals

BEST_BEARING = 7.0

MISSED = 0.012  # a card is not seen, or is played out of turn
MISSED_TOO = 0.08
WRONG_DEALER = 0.006
GIVEN_UP_UNSEEN = 0.002
FOLDED_UNSEEN = 0.1
FALSE_DEPARTURE = 0.01
LEAVES_ITS_TRICK = 0.05
FALSE_MAT = 0.003
MAT_IN_THE_WAY = 0.03
EARLY_LEAD = 0.3
MISFILED_TAP = 1e-4
FACE_DOWN_RAISE = 0.15
LEFT_FACE_DOWN = 0.1

GIVING_UP = 0.008  # instead of playing, for a side that is level
OUT_OF_TURN = 0.06  # beside that, for each of the others
GIVING_UP_IS_SLOWER = 1.4  # than playing
FOLDING = 0.35  # for a side that owes an answer
CLAIMING = 0.015
GIVEN_UP_FACE_UP = 0.15
LEFTOVERS_SEEN = 0.6
LEFTOVERS_FACE_UP = 0.3

IN_A_PACKET = 5.0  # rate, for its further cards
GHOSTS = 0.15  # rate


def showing(packet: int, held: int) -> float:
    """The chance that so many cards are seen when a player throws in all that they hold."""
    if packet > held:
        return 0.05
    return 1 if held == 1 else 0.45 if packet == 1 else 0.55


def from_seat(bearing: Bearing, seat: float) -> float:
    """How well a bearing fits a seat: a von Mises law, as far as the bearing is clear."""
    trust = 0.97 * min(1, bearing.clarity / 0.65) ** 2
    return 1 - trust + trust * BEST_BEARING * math.exp(8 * (math.cos(bearing.angle - seat) - 1))


def on_the_heap(offset: float) -> float:
    """How much likelier a played card lies there than one that is only put down."""
    return 1.3 if offset < 0.65 else max(0.2, 1.3 - 3 * (offset - 0.65))


def sweeping(delay: float) -> float:
    """The chance that whoever moves a deciding trick so late is only the next dealer."""
    return 0.04 + 0.8 / (1 + math.exp(2.5 * (2.9 - min(max(delay, 0), 20))))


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
