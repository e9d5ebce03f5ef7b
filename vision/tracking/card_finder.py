"""Where cards lie in a look, whatever their size turns out to be."""

from __future__ import annotations

from collections import deque
from statistics import median

import cv2

from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition import CARD_WIDTH, Locator
from kiebitz.vision.tracking.motion_gate import Look


class Finder:
    """Boxes are in the pixels of the whole frame."""

    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._widths: deque[float] = deque(maxlen=15)

    def measure(self, card: Box) -> None:
        """Takes the size of a card that has been read surely."""
        self._widths.append(card.width)

    def boxes(self, look: Look) -> list[Box]:
        """Until a few cards have been read, they may be of another size than expected."""
        guesses = [look.region.card_width * times for times in (1, 1.45, 0.7)]
        return [
            box.moved(1, *look.region.corner)
            for width in ([median(self._widths)] if len(self._widths) >= 3 else guesses)
            for box in self._locator.locate(look.picture, CARD_WIDTH / width)
            if 0.72 < box.width / width < 1.35
        ]

    def other_boxes(self, look: Look) -> list[Box]:
        """A doubtful reading mostly comes from a poor box. Mirrored, the locator errs otherwise."""
        width = median(self._widths or [look.region.card_width])
        boxes = self._locator.locate(cv2.transpose(look.picture), CARD_WIDTH / width, 0.12)
        sized = (box.transposed() for box in boxes if 0.8 < box.width / width < 1.25)
        return [box.moved(1, *look.region.corner) for box in sized]
