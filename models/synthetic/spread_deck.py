"""A deck spread out for a lesson, as a camera would see it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from kiebitz.engine import Card
from kiebitz.hardware import Picture
from kiebitz.simulator.rendering import lay, rectangle, wood


def spread(
    rng: Generator, deck: Mapping[Card, Picture], cards: Sequence[Card], width: float = 80
) -> Picture:
    """In four rows, a little askew, and some cards upside down."""
    columns = math.ceil(len(cards) / 4)
    steps = np.array([1.3, 2.05]) * width
    size = np.ceil(steps * (columns + 0.5, 4.4)).astype(int)
    table = wood(rng, (int(size[0]), int(size[1])))
    for number, card in enumerate(cards):
        x, y = rng.normal(steps * (number % columns + 0.75, number // columns + 0.7), width / 30)
        angle = rng.normal(0, 0.04) + math.pi * rng.integers(2)
        lay(table, deck[card], rectangle(x, y, width, 1.75 * width, angle))
    return table
