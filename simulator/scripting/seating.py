"""Where the players sit, and where each of them keeps their things."""

from __future__ import annotations

import math
from dataclasses import dataclass

from kiebitz.engine import Rules
from kiebitz.simulator.scripting.chance import Chance
from kiebitz.simulator.scripting.script import Pose

# Half the sides of the rectangle on which piles lie, and of one that no camera sees.
_RIM = (0.6, 0.41)
_BEYOND = (1.25, 0.85)


@dataclass(frozen=True)
class Seating:
    bearings: tuple[float, ...]

    @classmethod
    def of(cls, rules: Rules, chance: Chance) -> Seating:
        """Two face each other. Three leave one side of the table empty."""
        sides = [0, 2] if rules.players == 2 else list(range(rules.players))
        angles = [side * math.pi / 2 for side in sides]
        if chance.happens("any_side", 0):
            sides = [0, *sorted(chance.sample((1, 2, 3), rules.players - 1))]
            first = chance.randrange(1, 8) * math.pi / 4
            angles = [first + side * math.pi / 2 + chance.uniform(-0.15, 0.15) for side in sides]
        way = 1 if rules.direction == "clockwise" else -1
        return cls(tuple(way * angle % math.tau for angle in angles))

    def hand(self, seat: int) -> Pose:
        """Out of the picture, where cards are held."""
        return _on(_BEYOND, self.bearings[seat])._replace(lift=1)

    def front(self, seat: int, depth: float = 1, aside: float = 0) -> Pose:
        """`depth` runs from 0 in the middle to 1 at the rim. `aside` is an angle round it."""
        x, y, *_ = _on(_RIM, self.bearings[seat] + aside)
        return Pose(x * depth, y * depth, self.bearings[seat])

    def pile(self, seat: int) -> Pose:
        return self.front(seat, aside=0.38)

    def glass(self, seat: int) -> Pose:
        return self.front(seat, 1.28, -0.45)

    def mat(self, column: int) -> Pose:
        """The first player of each column keeps its mat."""
        return self.front(column, aside=0.85)

    def nearer(self, pose: Pose, seat: int, distance: float) -> Pose:
        """So much nearer to that player."""
        bearing = self.bearings[seat]
        x, y = pose.x - distance * math.sin(bearing), pose.y + distance * math.cos(bearing)
        return pose._replace(x=x, y=y)


def _on(rectangle: tuple[float, float], bearing: float) -> Pose:
    x, y = -math.sin(bearing), math.cos(bearing)
    reach = 1 / max(abs(x) / rectangle[0], abs(y) / rectangle[1])
    return Pose(x * reach, y * reach, bearing)
