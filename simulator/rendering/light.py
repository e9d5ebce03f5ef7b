"""A yellow lamp over the table, its bad spells, and the sensor's noise."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.simulator.rendering.lens import Window
from kiebitz.simulator.scripting import Room, Spell, eased

EXPOSURE = 0.02  # seconds: one whole cycle of the mains

_NOISE = 3  # grey levels
_LIFT = 12  # the noise is stored so much above zero, since pictures have no sign
_SLACK = 32  # rows and columns by which the noise is shifted from frame to frame
_DIMMEST = 0.35
_DEEPEST_FLICKER = 0.14
_FLICKER_HZ = 4.3  # what is left of the lamp's 100 Hz after the camera has sampled it
_GLARE_WIDTH = 0.5  # of the picture's shorter side
_BRIGHTEST_GLARE = 130


class Light:
    def __init__(self, rng: Generator, room: Room, size: tuple[int, int]) -> None:
        self._room, self._size = room, size
        width, height = size
        x, y = np.meshgrid(np.linspace(-1, 1, 48) * width / height, np.linspace(-1, 1, 27))
        pool = (
            1 + ((x - rng.uniform(-0.3, 0.3)) ** 2 + (y - rng.uniform(-0.2, 0.2)) ** 2) / 7
        ) ** -1.5
        yellow = np.array([rng.uniform(0.6, 0.78), rng.uniform(0.86, 0.93), 1])
        lamp = 255 * rng.uniform(0.75, 0.92) * pool[..., None] * yellow
        self._lamp = cv2.resize(lamp.astype(np.uint8), size)

        grain = rng.standard_normal((height + _SLACK, width + _SLACK, 3), np.float32)
        self._noise = np.clip(grain * _NOISE + _LIFT + 0.5, 0, 2 * _LIFT).astype(np.uint8)
        self._lift = np.full_like(self._lamp, _LIFT)
        bell = cv2.getGaussianKernel(side := round(min(size) * _GLARE_WIDTH), side / 7)
        spot = bell @ bell.T / bell.max() ** 2 * _BRIGHTEST_GLARE
        self._spot = cv2.cvtColor(spot.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def shine(self, scene: Picture, window: Window) -> Picture:
        """A window of the scene under the lamp, made darker by as much as the noise will add."""
        lit = cv2.multiply(scene[window], self._lamp[window], scale=1 / 255)
        return cv2.subtract(lit, self._lift[window])

    def expose(self, lit: Picture, time: float, rng: Generator) -> Picture:
        """A new picture: what the sensor makes of the lit scene at that time."""
        (width, height), (left, top) = self._size, rng.integers(_SLACK, size=2)
        noise = self._noise[top : top + height, left : left + width]
        gain = 1 - (1 - _DIMMEST) * _strength(self._room.dimmings, time, fade=1)
        flicker = _DEEPEST_FLICKER * _strength(self._room.flickers, time, fade=0.2)
        gain *= 1 + flicker * math.sin(math.tau * _FLICKER_HZ * time)
        if gain == 1:
            picture = cv2.add(lit, noise)
        else:
            picture = cv2.addWeighted(lit, gain, noise, 1, _LIFT * (gain - 1))
        for glare in self._room.glares:
            if strength := _strength([glare], time, fade=1.5):
                self._dazzle(picture, glare, strength)
        return picture

    def _dazzle(self, picture: Picture, glare: Spell, strength: float) -> None:
        (width, height), side = self._size, len(self._spot)
        left = max(0, round((width - side) / 2 + glare.place.x * min(self._size)))
        top = max(0, round((height - side) / 2 + glare.place.y * min(self._size)))
        window = picture[top : top + side, left : left + side]
        spot = self._spot[: window.shape[0], : window.shape[1]]
        window[:] = cv2.addWeighted(window, 1, spot, strength, 0)


def _strength(spells: Iterable[Spell], time: float, fade: float) -> float:
    levels = (
        spell.strength * eased(0, fade, min(time - spell.start, spell.end - time))
        for spell in spells
    )
    return max(levels, default=0)
