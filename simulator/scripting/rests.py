"""The periods for which each thing in a script lies still."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from kiebitz.simulator.scripting.script import (
    CARD_LENGTH,
    CARD_WIDTH,
    GLASS_WIDTH,
    MAT_WIDTH,
    Glass,
    Mat,
    Pose,
    Thing,
)

_SAMPLES = tuple(product((-0.375, -0.125, 0.125, 0.375), (-0.4, -0.2, 0, 0.2, 0.4)))


class Rest(NamedTuple):
    """A period in which a thing lies still between two moves. A higher `layer` lies on top."""

    thing: Thing
    start: float
    end: float
    before: Pose
    pose: Pose
    after: Pose
    layer: tuple[float, int]


def rests_of(thing: Thing) -> Iterator[Rest]:
    before = thing.home
    for move, following in zip(thing.moves, [*thing.moves[1:], None], strict=False):
        end, after = (following.start, following.to) if following else (math.inf, move.to)
        yield Rest(thing, move.end, end, before, move.to, after, (move.end, move.number))
        before = move.to


def size_of(thing: Thing) -> tuple[float, float]:
    match thing.what:
        case Mat():
            return MAT_WIDTH, MAT_WIDTH
        case Glass():
            return GLASS_WIDTH, GLASS_WIDTH
        case _:
            return CARD_WIDTH, CARD_LENGTH


def visible_share(rest: Rest, others: Iterable[Rest]) -> float:
    """Roughly the share of a thing that the others leave uncovered."""
    (width, length), (x, y, angle, *_) = size_of(rest.thing), rest.pose
    turn = complex(math.cos(angle), math.sin(angle))
    points = [complex(x, y) + complex(u * width, v * length) * turn for u, v in _SAMPLES]
    for other in others:
        if other.layer > rest.layer:
            points = [point for point in points if not _covers(other, point)]
    return len(points) / len(_SAMPLES)


def _covers(rest: Rest, point: complex) -> bool:
    (width, length), (x, y, angle, *_) = size_of(rest.thing), rest.pose
    within = (point - complex(x, y)) * complex(math.cos(angle), -math.sin(angle))
    return abs(within.real) <= width / 2 and abs(within.imag) <= length / 2
