"""Where in the picture cards are played."""

from __future__ import annotations

import math
from dataclasses import dataclass

from kiebitz.vision.geometry.boxes import Box

_MARGIN_CARD_WIDTHS = 0.9  # half a card's length


@dataclass(frozen=True, slots=True)
class PlayArea:
    """The rectangle in which the centre of a played card may lie.

    `x` and `y` are its centre, as shares of the picture's width and height. `across` and `down`
    are half its sides, and like `card_width` they are shares of the picture's shorter side.
    `seats` are the players' bearings from seat 0 on, if they have been measured.
    """

    x: float = 0.5
    y: float = 0.5
    across: float = 0.36
    down: float = 0.28
    card_width: float = 0.105
    seats: tuple[float, ...] | None = None

    def in_pixels(self, width: int, height: int) -> PixelArea:
        """In the pixels of a picture of that size."""
        unit = min(width, height)
        across, down = (self.across, self.down) if width >= height else (self.down, self.across)
        x, y, card = self.x * width, self.y * height, self.card_width * unit
        margin = _MARGIN_CARD_WIDTHS * card
        reach_x, reach_y = across * unit + margin, down * unit + margin
        rows = slice(max(0, round(y - reach_y)), min(height, round(y + reach_y)))
        columns = slice(max(0, round(x - reach_x)), min(width, round(x + reach_x)))
        return PixelArea(x, y, across * unit, down * unit, card, (rows, columns))


@dataclass(frozen=True, slots=True)
class PixelArea:
    """A play area in pixels. `window` also holds the whole of a card at its edge."""

    x: float
    y: float
    across: float
    down: float
    card_width: float
    window: tuple[slice, slice]

    @property
    def window_origin(self) -> tuple[int, int]:
        """The window's left and top."""
        return self.window[1].start, self.window[0].start

    def offset(self, box: Box) -> float:
        """0 in the middle, 1 on the edge."""
        return max(abs(box.x - self.x) / self.across, abs(box.y - self.y) / self.down)

    def contains(self, box: Box) -> bool:
        return self.offset(box) <= 1

    def bearing(self, x: float, y: float) -> float:
        """Radians clockwise from the bottom of the picture."""
        return math.atan2(self.x - x, y - self.y) % math.tau
