"""A table on which a training scene is set, and which knows how much of each card shows."""

import copy
import math
from collections.abc import Sequence
from typing import Self, TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.models.synthetic.art import Art
from kiebitz.models.synthetic.wear import invent_back
from kiebitz.simulator import rendering
from kiebitz.simulator.rendering import Corners, lay, rectangle, warped

T = TypeVar("T")

_CLUTTERED = 0.3  # the share of tables that are photos of real ones


def pick(rng: Generator, things: Sequence[T]) -> T:
    return things[int(rng.integers(len(things)))]


def cutting(rng: Generator, photo: Picture, size: tuple[int, int]) -> Picture:
    """A random part of a photo, at any angle and in slightly other colours."""
    centre = rng.uniform(0.15, 0.85, 2) * photo.shape[1::-1]
    zoom = max(size) / min(photo.shape[:2]) * 2 ** rng.uniform(-1, 1.3)
    warp = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), zoom)
    warp[:, 2] += np.array(size) / 2 - centre
    part = cv2.warpAffine(photo, warp, size, borderMode=cv2.BORDER_REFLECT)
    return cv2.transform(part, np.diag(rng.uniform(0.85, 1.15, 3) * rng.uniform(0.8, 1.5)))


class Stage:
    def __init__(self, rng: Generator, art: Art, size: tuple[int, int], card_width: float) -> None:
        self.rng, self.art, self.size, self.card_width = rng, art, size, card_width
        self.deck = art.any_deck(rng)
        self.picture = self._surface()
        self.cards: list[Corners] = []
        self._top = np.full(size[::-1], -1, np.int16)
        self._view = self._slant()
        self._card_length = card_width * rng.uniform(1.52, 1.86)
        self._shadow = (*rng.normal(0, card_width / 45, 2), rng.uniform(0.05, 0.5))

    def _surface(self) -> Picture:
        rng, kind = self.rng, self.rng.random()
        if self.art.clutter and rng.random() < _CLUTTERED:
            return cutting(rng, pick(rng, self.art.clutter), self.size)
        if kind < 0.3:
            return rendering.cloth(rng, self.size)
        if kind < 0.4 or not self.art.tables:
            return rendering.wood(rng, self.size)
        warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.4, 1.6))
        warp[:, 2] = rng.uniform(-300, 300, 2)
        texture = pick(rng, self.art.tables)
        surface = cv2.warpAffine(texture, warp, self.size, borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(surface, np.diag(rng.uniform(0.85, 1.15, 3) * rng.uniform(0.5, 1.2)))

    def _slant(self) -> Corners:
        """The homography of a camera that is mostly overhead, and sometimes held by a player."""
        rng, (width, height) = self.rng, self.size
        squash = rng.uniform(0.58, 0.9) if rng.random() < 0.22 else rng.uniform(0.92, 1)
        turn = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), (0, 0, 1)])
        tilt = np.array([[1, 0, 0], [0, squash, 0], [0, (1 - squash) * 0.7 / height, 1]])
        centre = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]])
        return np.asarray(centre @ turn.T @ tilt @ turn @ np.linalg.inv(centre))

    def copy(self) -> Self:
        """A stage on which more can be laid, while this one stays as it is."""
        other = copy.copy(self)
        other.picture, other._top, other.cards = (
            self.picture.copy(),
            self._top.copy(),
            [*self.cards],
        )
        return other

    @property
    def centre(self) -> tuple[float, float]:
        return self.size[0] / 2, self.size[1] / 2

    def anywhere(self) -> tuple[float, float]:
        return self.rng.uniform(0, self.size[0]), self.rng.uniform(0, self.size[1])

    def any_back(self) -> Picture:
        return pick(self.rng, self.art.backs) if self.rng.random() < 0.5 else invent_back(self.rng)

    def any_face(self) -> Picture:
        return pick(self.rng, list(self.deck.values()))

    def outline(self, x: float, y: float, angle: float) -> Corners:
        """Where the corners of a card laid there appear."""
        return warped(rectangle(x, y, self.card_width, self._card_length, angle), self._view)

    def lay_card(self, sprite: Picture, x: float, y: float, angle: float, smear: float = 0) -> int:
        """Returns the card's place in `cards`."""
        self.cards.append(self.outline(x, y, angle))
        self._lay(sprite, self.cards[-1], len(self.cards) - 1, smear)
        return len(self.cards) - 1

    def lay_prop(self, x: float, y: float) -> None:
        draw, width, length = pick(self.rng, _PROPS)
        size = self.card_width * self.rng.uniform(0.75, 1.3)
        corners = rectangle(x, y, width * size, length * size, self.rng.uniform(0, math.tau))
        self._lay(draw(self.rng), warped(corners, self._view))

    def reach(self, x: float, y: float) -> None:
        """An arm from any side, with its fingertips at that point."""
        rng = self.rng
        hand = pick(rng, self.art.hands) if self.art.hands and rng.random() < 0.7 else None
        width, angle = self.card_width * rng.uniform(1.2, 1.8), rng.uniform(0, math.tau)
        middle = x - math.sin(angle) * width * 2.9, y + math.cos(angle) * width * 2.9
        smear = self.card_width * rng.uniform(0, 0.3) * (rng.random() < 0.4)
        self._lay(
            rendering.arm(rng, hand), rectangle(*middle, width, width * 6, angle), smear=smear
        )

    def _lay(self, sprite: Picture, corners: Corners, owner: int = -1, smear: float = 0) -> None:
        heading = self.rng.uniform(0, math.tau)
        blur = smear * math.cos(heading), smear * math.sin(heading)
        window, opacity = lay(self.picture, sprite, corners, self._shadow, blur)
        self._top[window][opacity > 0.5] = owner

    def shown(self, card: int) -> float:
        """The share of a card that is in the picture and not covered."""
        return int(np.count_nonzero(self._top == card)) / cv2.contourArea(self.cards[card])


# How to draw each prop, and its width and length in card widths.
_PROPS = (
    (rendering.beer_mat, 1.8, 1.8),
    (rendering.glass, 1.4, 1.4),
    (rendering.coin, 0.42, 0.42),
    (rendering.slip, 1.2, 2.2),
)
