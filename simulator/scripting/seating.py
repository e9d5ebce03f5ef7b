"""Where the players sit, and where each of them keeps their things."""

from __future__ import annotations

import math
from dataclasses import dataclass

from kiebitz.engine import Rules
from kiebitz.simulator.scripting.script import Pose
from kiebitz.simulator.scripting.table_random import TableRandom

# Half the sides of the rectangle on which piles lie, and of one that no camera sees.
_RIM = (0.6, 0.41)
_OUT_OF_VIEW = (1.25, 0.85)


@dataclass(frozen=True)
class Seating:
    """The players' bearings, and the places on the table that follow from them."""

    bearings: tuple[float, ...]

    @classmethod
    def of(cls, rules: Rules, rng: TableRandom) -> Seating:
        """Seats the players. Two face each other, and three leave one side empty."""
        sides = [0, 2] if rules.players == 2 else list(range(rules.players))
        angles = [side * math.pi / 2 for side in sides]
        if rng.happens("any_side", 0):
            sides = [0, *sorted(rng.sample((1, 2, 3), rules.players - 1))]
            first = rng.randrange(1, 8) * math.pi / 4
            angles = [first + side * math.pi / 2 + rng.uniform(-0.15, 0.15) for side in sides]
        way = 1 if rules.direction == "clockwise" else -1
        return cls(tuple(way * angle % math.tau for angle in angles))

    def hand(self, seat: int) -> Pose:
        """Where a player holds their cards, out of the picture."""
        return _on_rectangle(_OUT_OF_VIEW, self.bearings[seat])._replace(lift=1)

    def front(self, seat: int, depth: float = 1, aside: float = 0) -> Pose:
        """A place in front of a player.

        `depth` runs from 0 in the middle to 1 at the rim. `aside` is an angle round it.
        """
        x, y, *_ = _on_rectangle(_RIM, self.bearings[seat] + aside)
        return Pose(x * depth, y * depth, self.bearings[seat])

    def pile(self, seat: int) -> Pose:
        return self.front(seat, aside=0.38)

    def glass(self, seat: int) -> Pose:
        return self.front(seat, 1.28, -0.45)

    def mat(self, column: int) -> Pose:
        """Where a column's mat lies: with its first player."""
        return self.front(column, aside=0.85)

    def nearer(self, pose: Pose, seat: int, distance: float) -> Pose:
        """The pose, moved that far towards a player."""
        bearing = self.bearings[seat]
        x, y = pose.x - distance * math.sin(bearing), pose.y + distance * math.cos(bearing)
        return pose._replace(x=x, y=y)


def _on_rectangle(rectangle: tuple[float, float], bearing: float) -> Pose:
    x, y = -math.sin(bearing), math.cos(bearing)
    reach = 1 / max(abs(x) / rectangle[0], abs(y) / rectangle[1])
    return Pose(x * reach, y * reach, bearing)
