"""A yellow lamp over the table, its dimming, glare and flicker, and the sensor's noise."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.simulator.rendering.lens import Window
from kiebitz.simulator.scripting import BadLight, Room, eased

EXPOSURE_SECONDS = 0.02  # one whole cycle of the mains

_NOISE_LEVELS = 3
_NOISE_OFFSET_LEVELS = 12  # the noise is stored so much above zero, since pictures have no sign
_NOISE_SHIFT_PIXELS = 32  # by which the noise is shifted from frame to frame
_DIMMEST_GAIN = 0.35
_MAX_FLICKER_SHARE = 0.14
_FLICKER_HZ = 4.3  # what is left of the lamp's 100 Hz after the camera has sampled it
_GLARE_WIDTH = 0.5  # of the picture's shorter side
_MAX_GLARE_LEVELS = 130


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

        grain = rng.standard_normal(
            (height + _NOISE_SHIFT_PIXELS, width + _NOISE_SHIFT_PIXELS, 3), np.float32
        )
        self._noise = np.clip(
            grain * _NOISE_LEVELS + _NOISE_OFFSET_LEVELS + 0.5, 0, 2 * _NOISE_OFFSET_LEVELS
        ).astype(np.uint8)
        self._noise_offset = np.full_like(self._lamp, _NOISE_OFFSET_LEVELS)
        bell = cv2.getGaussianKernel(side := round(min(size) * _GLARE_WIDTH), side / 7)
        spot = bell @ bell.T / bell.max() ** 2 * _MAX_GLARE_LEVELS
        self._spot = cv2.cvtColor(spot.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def shine(self, scene: Picture, window: Window) -> Picture:
        """A window of the scene under the lamp, made darker by as much as the noise will add."""
        lit = cv2.multiply(scene[window], self._lamp[window], scale=1 / 255)
        return cv2.subtract(lit, self._noise_offset[window])

    def expose(self, lit: Picture, time: float, rng: Generator) -> Picture:
        """A new picture: what the sensor makes of the lit scene at that time."""
        (width, height), (left, top) = self._size, rng.integers(_NOISE_SHIFT_PIXELS, size=2)
        noise = self._noise[top : top + height, left : left + width]
        gain = 1 - (1 - _DIMMEST_GAIN) * _strength(self._room.dimmings, time, fade_seconds=1)
        flicker = _MAX_FLICKER_SHARE * _strength(self._room.flickers, time, fade_seconds=0.2)
        gain *= 1 + flicker * math.sin(math.tau * _FLICKER_HZ * time)
        if gain == 1:
            picture = cv2.add(lit, noise)
        else:
            picture = cv2.addWeighted(lit, gain, noise, 1, _NOISE_OFFSET_LEVELS * (gain - 1))
        for glare in self._room.glares:
            if strength := _strength([glare], time, fade_seconds=1.5):
                self._add_glare(picture, glare, strength)
        return picture

    def _add_glare(self, picture: Picture, glare: BadLight, strength: float) -> None:
        (width, height), side = self._size, len(self._spot)
        left = max(0, round((width - side) / 2 + glare.place.x * min(self._size)))
        top = max(0, round((height - side) / 2 + glare.place.y * min(self._size)))
        window = picture[top : top + side, left : left + side]
        spot = self._spot[: window.shape[0], : window.shape[1]]
        window[:] = cv2.addWeighted(window, 1, spot, strength, 0)


def _strength(periods: Iterable[BadLight], time: float, fade_seconds: float) -> float:
    levels = (
        period.strength * eased(0, fade_seconds, min(time - period.start, period.end - time))
        for period in periods
    )
    return max(levels, default=0)
