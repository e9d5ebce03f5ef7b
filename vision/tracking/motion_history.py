"""The last few seconds in tiny grey pictures: when a thing came, and from which side."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.vision import NOWHERE, Bearing
from kiebitz.vision.geometry import Box, Region

CARD_WIDTH = 12  # pixels, in a glimpse
STIRRING = 0.15  # the share of moving pixels from which a thing is not at rest

_ALIKE = 0.12  # the most by which two levels of one thing differ
_THERE = 0.68  # the share of a card's pixels that stay alike under a player's fingers
_FLIGHT = 0.8  # seconds for which a movement is followed
_ARM = 0.2  # what a trail counts for where no card showed in it
_AROUND = np.ones((5, 5), np.uint8)


class Glimpse(NamedTuple):
    time: float
    levels: NDArray[Any]
    motion: NDArray[Any]


class Patch(NamedTuple):
    """Some pixels of a glimpse, and how they looked."""

    pixels: NDArray[Any]
    levels: NDArray[Any]

    def likeness(self, glimpse: Glimpse) -> float:
        alike = np.abs(glimpse.levels.ravel()[self.pixels] - self.levels) < _ALIKE
        return int(np.count_nonzero(alike)) / max(1, len(alike))

    def shows_in(self, glimpse: Glimpse) -> bool:
        """Two cards are mostly the same white, so the pattern has to match as well."""
        return self.likeness(glimpse) >= _THERE and self._match(glimpse) > 0.55

    def differs_from(self, glimpse: Glimpse) -> bool:
        """A bright table is as white as a card, but lacks its pattern."""
        likeness = self.likeness(glimpse)
        return likeness < 0.45 or (likeness < 0.75 and self._match(glimpse) < 0.3)

    def _match(self, glimpse: Glimpse) -> float:
        """The correlation of the two patterns. What has no pattern matches anything."""
        then = glimpse.levels.ravel()[self.pixels]
        now, then = self.levels - self.levels.mean(), then - then.mean()
        plain = now @ now < len(now) * (_ALIKE / 2) ** 2
        return 1 if plain else float(now @ then / np.sqrt((now @ now) * (then @ then) + 1e-9))

    def within(self, other: Patch) -> Patch:
        kept = np.isin(self.pixels, other.pixels, assume_unique=True)
        return Patch(self.pixels[kept], self.levels[kept])


@dataclass(frozen=True, slots=True)
class Past:
    """Oldest first. Boxes are in the pixels of the whole frame."""

    glimpses: tuple[Glimpse, ...]
    scale: float
    region: Region

    @property
    def now(self) -> Glimpse:
        return self.glimpses[-1]

    def patch(self, box: Box, *holes: Box) -> Patch:
        mask = np.zeros(self.now.motion.shape, np.uint8)
        for shape in (box, *holes):
            corners = np.round((shape.corners * self.scale - 0.5) * 16).astype(np.int32)
            cv2.fillConvexPoly(mask, corners, (int(shape is box),), shift=4)
        pixels = np.flatnonzero(mask)
        return Patch(pixels, self.now.levels.ravel()[pixels])

    def stir(self, patch: Patch) -> float:
        """The share of it that is moving now."""
        moving = self.now.motion.ravel()[patch.pixels]
        return int(np.count_nonzero(moving)) / max(1, len(moving))

    def arrival(self, patch: Patch) -> int:
        """The first glimpse that shows it. 0 means that it was there all along."""
        shown = (i for i, glimpse in enumerate(self.glimpses) if patch.shows_in(glimpse))
        return next(shown, len(self.glimpses) - 1)

    def last_seen(self, patch: Patch) -> int:
        backwards = reversed(range(len(self.glimpses)))
        return next((i for i in backwards if patch.shows_in(self.glimpses[i])), 0)

    def came_from(self, patch: Patch, arrival: int, taken: Sequence[Bearing] = ()) -> Bearing:
        """The arm that has just laid another card is still moving, on a side that is `taken`."""
        since = self.glimpses[arrival].time - _FLIGHT
        flight = (g for g in self.glimpses[arrival::-1] if g.time >= since)
        return self._follow(patch, flight, taken)

    def went_to(self, patch: Patch, last_seen: int) -> Bearing:
        until = self.glimpses[last_seen].time + 2 * _FLIGHT
        return self._follow(patch, (g for g in self.glimpses[last_seen:] if g.time <= until))

    def _follow(
        self, patch: Patch, glimpses: Iterable[Glimpse], taken: Sequence[Bearing] = ()
    ) -> Bearing:
        """Follows the motion that touches the patch outwards, from each glimpse to the next."""
        trail = np.zeros(self.now.motion.shape, np.float32)
        front, paper = patch.pixels, np.quantile(patch.levels, 0.7)
        for glimpse in glimpses:
            count, blobs = cv2.connectedComponents(cv2.dilate(glimpse.motion, _AROUND))
            touched = np.bincount(blobs.ravel()[front], minlength=count) > 0
            touched[0] = False
            if touched.any():
                reached = touched.take(np.asarray(blobs, np.intp))
                front = np.flatnonzero(reached)
                # What is as bright as the card tells more than an arm, which may be anyone's.
                bright = np.abs(glimpse.levels - paper) < 1.5 * _ALIKE
                np.maximum(trail, reached * _ARM, out=trail)
                trail[reached & bright & glimpse.motion.view(bool)] = 1
        return self._side_of(trail, patch, taken)

    def _side_of(self, trail: NDArray[Any], patch: Patch, taken: Sequence[Bearing]) -> Bearing:
        rows, columns = np.nonzero(trail)
        x, y = columns / self.scale - self.region.x, rows / self.scale - self.region.y
        distance = np.hypot(x, y) + 1e-6
        x, y = x / distance, y / distance
        # Near the heap a trail shows where the card landed. Only further out does it show a seat.
        row, column = (part.mean() for part in np.divmod(patch.pixels, trail.shape[1]))
        away = np.clip(np.hypot(rows - row, columns - column) / CARD_WIDTH - 1.3, 0, 1)
        weights = away * np.clip(distance / self.region.down - 0.8, 0, 1)
        for angle, clarity in taken:
            if clarity > 0.5:
                weights[y * math.cos(angle) - x * math.sin(angle) > 0.75] = 0
        if weights.sum() < CARD_WIDTH:
            return NOWHERE
        weights *= trail[rows, columns]
        across, down = (float(np.average(part, weights=weights)) for part in (x, y))
        clarity = np.clip((np.hypot(across, down) - 0.5) / 0.4, 0, 1)
        angle = self.region.bearing(self.region.x + across, self.region.y + down)
        return Bearing(round(angle, 2), round(float(clarity), 2))
