"""Dice that know the table's manners, and remember what they let happen."""

import math
import random

from kiebitz.simulator.scripting.manners import Manners
from kiebitz.simulator.scripting.script import Happening, Pose


class Chance(random.Random):
    def __init__(self, seed: str, manners: Manners) -> None:
        super().__init__(seed)
        self.manners = manners
        self.happenings: list[Happening] = []

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def happens(self, name: str, time: float) -> bool:
        """Rolls for the rate of that name in `Manners`."""
        if happened := self.odds(getattr(self.manners, name)):
            self.happenings.append(Happening(time, name))
        return happened

    def near(self, pose: Pose, spread: float, turn: float = 0) -> Pose:
        """Within twice `spread` of a pose, since nobody misses the table."""
        distance, way = min(abs(self.gauss(0, spread)), 2 * spread), self.uniform(0, math.tau)
        return pose._replace(
            x=pose.x + distance * math.cos(way),
            y=pose.y + distance * math.sin(way),
            angle=pose.angle + self.gauss(0, turn),
        )
