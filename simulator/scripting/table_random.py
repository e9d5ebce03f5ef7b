"""The random numbers of a script."""

import math
import random

from kiebitz.simulator.scripting.manners import Manners
from kiebitz.simulator.scripting.script import Incident, Pose


class TableRandom(random.Random):
    """A seeded generator that draws incidents at the rates in `Manners`, and lists them."""

    def __init__(self, seed: str, manners: Manners) -> None:
        super().__init__(seed)
        self.manners = manners
        self.incidents: list[Incident] = []

    def with_probability(self, probability: float) -> bool:
        return self.random() < probability

    def happens(self, name: str, time: float) -> bool:
        """Draws whether the incident of that name in `Manners` happens, and lists it if so."""
        if happened := self.with_probability(getattr(self.manners, name)):
            self.incidents.append(Incident(time, name))
        return happened

    def near(self, pose: Pose, spread: float, turn: float = 0) -> Pose:
        """A random pose at most twice `spread` away, turned by about `turn` radians."""
        distance, way = min(abs(self.gauss(0, spread)), 2 * spread), self.uniform(0, math.tau)
        return pose._replace(
            x=pose.x + distance * math.cos(way),
            y=pose.y + distance * math.sin(way),
            angle=pose.angle + self.gauss(0, turn),
        )
