"""A photo at ever smaller sizes, and where in each the locator should look."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition.networks import CARD_WIDTH, Locator

_FIRST_SCALE = 0.5  # at which the locator finds cards from 45 pixels wide
# From one level to the next. Small levels are cheap, and more boxes find more covered cards.
_STEP_SCALE, _SMALL_STEP_SCALE, _SMALL_LEVEL_PIXELS = 1.5, 1.25, 100_000
_MIN_LEVEL_CARD_WIDTHS = 0.9  # the shorter side of the smallest level
_MIN_WIDTH_SHARE = 0.72  # of `CARD_WIDTH`. A smaller card gets a better box on the next level.

_WHOLE_LEVEL_PIXELS = 300_000  # a larger level is searched in windows
_WINDOW_PIXELS, _WINDOW_MARGIN_PIXELS = 176, 36  # a card whose centre is in the margin may be cut
_CLOSE_REACH_LENGTHS, _CLOSE_SCALES = 1.0, (0.9, 1.15)
_INK_SCALE, _INK_PIXELS = 0.5, 5  # marks up to so wide, in the level at that scale, are ink


class Level(NamedTuple):
    """The photo at `scale` times its size. Boxes go in and out in the photo's own pixels."""

    picture: Picture
    scale: float

    def look(self, locator: Locator, but: Iterable[Box]) -> Iterator[list[Box]]:
        """The boxes in one part after another, the parts with the most print first.

        `but` are cards that need not be looked at again.
        """
        height, width = self.picture.shape[:2]
        if height * width <= _WHOLE_LEVEL_PIXELS:
            yield [box.moved(1 / self.scale) for box in _locate(locator, self.picture)]
            return
        half = _WINDOW_PIXELS // 2
        for x, y in self._window_centres(but):
            left, top = max(0, x - half), max(0, y - half)
            window = np.ascontiguousarray(self.picture[top : y + half, left : x + half])
            boxes = (box.moved(1, left, top) for box in _locate(locator, window))
            reach = half - _WINDOW_MARGIN_PIXELS / 2
            whole = (box for box in boxes if max(abs(box.x - x), abs(box.y - y)) < reach)
            yield [box.moved(1 / self.scale) for box in whole]

    def _window_centres(self, but: Iterable[Box]) -> Iterator[tuple[int, int]]:
        """By how much dark print on a light ground there is within a card's width."""
        small = cv2.resize(self.picture, None, None, _INK_SCALE, _INK_SCALE, cv2.INTER_AREA)
        blue, green, red = cv2.split(small)
        darkest = cv2.min(blue, cv2.min(green, red))
        ink = cv2.morphologyEx(darkest, cv2.MORPH_BLACKHAT, np.ones((_INK_PIXELS,) * 2, np.uint8))
        for card in but:
            cv2.fillConvexPoly(
                ink, card.moved(self.scale * _INK_SCALE).corners.astype(np.int32), (0,)
            )
        density = cv2.blur(ink, (round(CARD_WIDTH * _INK_SCALE),) * 2)
        reach = round((_WINDOW_PIXELS / 2 - _WINDOW_MARGIN_PIXELS) * _INK_SCALE)
        while (peak := cv2.minMaxLoc(density))[1] > 0:
            x, y = peak[3]
            density[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach] = 0
            yield round(x / _INK_SCALE), round(y / _INK_SCALE)


def _locate(locator: Locator, picture: Picture) -> list[Box]:
    boxes = locator.locate(picture, 1)
    return [box for box in boxes if box.width > _MIN_WIDTH_SHARE * CARD_WIDTH]


def look_closely(locator: Locator, picture: Picture, box: Box) -> Iterator[Box]:
    """More boxes on and around one, from the views in which the locator makes other mistakes."""
    reach = _CLOSE_REACH_LENGTHS * box.length
    left, top = (max(0, round(middle - reach)) for middle in (box.x, box.y))
    around = picture[top : round(box.y + reach), left : round(box.x + reach)]
    if not around.size:
        return
    for scale in (times * CARD_WIDTH / box.width for times in _CLOSE_SCALES):
        size = [max(1, round(side * scale)) for side in around.shape[1::-1]]
        small = cv2.resize(around, size, interpolation=cv2.INTER_AREA)
        mirrored = map(Box.transposed, _locate(locator, cv2.transpose(small)))
        yield from (b.moved(1 / scale, left, top) for b in (*_locate(locator, small), *mirrored))


def pyramid(picture: Picture) -> list[Level]:
    """From the smallest level, which shows the largest cards."""
    levels, scale, level = [], _FIRST_SCALE, picture
    while min(picture.shape[:2]) * scale >= _MIN_LEVEL_CARD_WIDTHS * CARD_WIDTH:
        size = tuple(round(side * scale) for side in picture.shape[1::-1])
        level = cv2.resize(level, size, interpolation=cv2.INTER_AREA)
        levels.append(Level(level, scale))
        scale /= _SMALL_STEP_SCALE if size[0] * size[1] < _SMALL_LEVEL_PIXELS else _STEP_SCALE
    return levels[::-1]
