"""A deck spread out for a lesson, as a camera would see it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from kiebitz.engine import Card
from kiebitz.hardware import Picture
from kiebitz.simulator.rendering import lay, rectangle, wood
from kiebitz.vision.geometry import Box

_STEP_WIDTHS, _FIRST_STEPS = np.array([1.3, 2.05]), np.array([0.75, 0.7])
_USUAL_WIDTH_PIXELS = 80


def spread(
    rng: Generator,
    deck: Mapping[Card, Picture],
    cards: Sequence[Card],
    width: float = _USUAL_WIDTH_PIXELS,
) -> Picture:
    """In four rows, a little askew, and some cards upside down."""
    columns = math.ceil(len(cards) / 4)
    steps = _STEP_WIDTHS * width
    size = np.ceil(steps * (columns + 0.5, 4.4)).astype(int)
    table = wood(rng, (int(size[0]), int(size[1])))
    for number, card in enumerate(cards):
        row, column = divmod(number, columns)
        x, y = rng.normal(steps * np.add(_FIRST_STEPS, (column, row)), width / 30)
        angle = rng.normal(0, 0.04) + math.pi * rng.integers(2)
        lay(table, deck[card], rectangle(x, y, width, 1.75 * width, angle))
    return table


def card_at(box: Box, cards: Sequence[Card], width: float = _USUAL_WIDTH_PIXELS) -> Card:
    """The card that `spread` has laid there."""
    column, row = np.rint((box.x, box.y) / (_STEP_WIDTHS * width) - _FIRST_STEPS)
    return cards[int(row * math.ceil(len(cards) / 4) + column)]
