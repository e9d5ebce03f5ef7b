"""The motion gate: cheap enough for every frame, it picks those in which something has settled."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from kiebitz.hardware import Frame, Picture
from kiebitz.vision.geometry import PlayArea, Region
from kiebitz.vision.tracking.motion_history import CARD_WIDTH, Glimpse, Past

TICK = 0.5  # seconds between two reports that nothing has happened

_MEMORY = 4.0  # seconds of glimpses
_PAUSE = 0.12  # seconds between two looks, at least
# Brightness is compared as a logarithm, so that a dimmed lamp only adds a constant.
_LEVELS = np.log(np.arange(256, dtype=np.float32) + 16)
_GREY = np.array([[0.45, 0.4, 0.15]])  # mostly blue, in which paper differs from bright wood
_MOVED, _CHANGED = 0.1, 0.16
_CARD_AREA = 1.75 * CARD_WIDTH**2
_AROUND = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, slots=True)
class Look:
    """The play area's window at full resolution, and the seconds that led up to it."""

    time: float
    picture: Picture
    region: Region
    past: Past


class MotionGate:
    def __init__(self, area: PlayArea) -> None:
        self._area = area
        self._shape: tuple[int, ...] = ()
        self._looked = float("-inf")
        self._owed = True  # a look at the table once all is calm

    def looks(self, frames: Iterable[Frame]) -> Iterator[Look | float]:
        """Each look, and between them now and then the time, since a silence is evidence too."""
        ticked = float("-inf")
        for frame in frames:
            look = self.feed(frame)
            if look or frame.time - ticked >= TICK:
                ticked = frame.time
                yield look or frame.time

    def feed(self, frame: Frame) -> Look | None:
        first = frame.picture.shape != self._shape
        if first:
            self._begin(frame.picture.shape)
        glimpse = self._glimpse(frame)
        self._glimpses.append(glimpse)
        while self._glimpses[0].time < frame.time - _MEMORY:
            self._glimpses.popleft()
        levels, motion = glimpse.levels[self._window], glimpse.motion[self._window]
        if first:
            self._seen = levels.copy()
        elif frame.time - self._looked < _PAUSE:
            return None
        calm = cv2.countNonZero(motion) < 0.02 * _CARD_AREA
        still = cv2.dilate(motion, _AROUND) == 0
        settled = np.count_nonzero((cv2.absdiff(levels, self._seen) > _CHANGED) & still)
        if settled < (0.1 if calm else 0.3) * _CARD_AREA and not (calm and self._owed):
            return None
        self._seen[still] = levels[still]
        self._looked, self._owed = frame.time, not calm
        picture = frame.picture[self._region.window].copy()
        past = Past(tuple(self._glimpses), self._scale, self._region)
        return Look(frame.time, picture, self._region, past)

    def _begin(self, shape: tuple[int, ...]) -> None:
        self._shape, self._region = shape, self._area.within(shape[1], shape[0])
        self._scale = scale = CARD_WIDTH / self._region.card_width
        self._size = round(shape[1] * scale), round(shape[0] * scale)
        self._window = tuple(
            slice(round(part.start * scale), round(part.stop * scale))
            for part in self._region.window
        )
        self._glimpses: deque[Glimpse] = deque()
        self._owed = True

    def _glimpse(self, frame: Frame) -> Glimpse:
        # Sampling at twice the size and halving is ten times quicker than averaging every pixel.
        double = cv2.resize(frame.picture, (2 * self._size[0], 2 * self._size[1]))
        small = cv2.resize(double, self._size, interpolation=cv2.INTER_AREA)
        levels = cv2.LUT(cv2.transform(small, _GREY), _LEVELS)
        if not self._glimpses:
            return Glimpse(frame.time, levels, np.zeros(levels.shape, np.uint8))
        before = self._glimpses[-1].levels
        shifts = (levels[::4, ::4] - before[::4, ::4]).ravel()
        levels -= np.partition(shifts, len(shifts) // 2)[len(shifts) // 2]
        return Glimpse(frame.time, levels, (cv2.absdiff(levels, before) > _MOVED).view(np.uint8))
