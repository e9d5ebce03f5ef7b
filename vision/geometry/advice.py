"""What is wrong with a camera's picture, in terms that its owner can act on."""

from collections.abc import Sequence
from enum import StrEnum

import cv2
import numpy as np

from kiebitz.hardware import Picture
from kiebitz.vision.geometry.boxes import Box, straighten
from kiebitz.vision.geometry.play_area import PlayArea

_DARKEST = 40  # the grey of the brightest things in the play area
_GRAINIEST = 0.1  # noise, as a share of that
_MOST_GLARE = 0.5  # of a card's area
_SOFTEST = 0.33  # sharp cards have about 0.5
_NARROWEST = 60  # pixels across a card
_MOST_TILT = 1.3  # the widest card against the narrowest


class Advice(StrEnum):
    DARK = "dark"
    GLARE = "glare"
    BLURRED = "blurred"
    HIGH = "high"
    LOW = "low"
    TILTED = "tilted"


def advise(picture: Picture, area: PlayArea, cards: Sequence[Box]) -> list[Advice]:
    """Focus and tilt can be told only from face-up cards that lie in the picture."""
    height, width = picture.shape[:2]
    region = area.within(width, height)
    widths = [card.width for card in cards]
    room_across, room_down = min(region.x, width - region.x), min(region.y, height - region.y)
    found = {
        Advice.DARK: is_dark(picture, area),
        Advice.GLARE: _glare(picture, region.window, cards)
        > _MOST_GLARE * 1.8 * region.card_width**2,
        Advice.BLURRED: cards and np.median([_sharpness(picture, c) for c in cards]) < _SOFTEST,
        Advice.HIGH: region.card_width < _NARROWEST,
        # It takes a card's length beyond the play area to see whose arm brought a card.
        Advice.LOW: min(room_across - region.across, room_down - region.down) < region.card_width,
        Advice.TILTED: cards and max(widths) > _MOST_TILT * min(widths),
    }
    return [advice for advice, holds in found.items() if holds]


def is_dark(picture: Picture, area: PlayArea) -> bool:
    """A camera makes up for a dim lamp with gain, so darkness may show as grain."""
    height, width = picture.shape[:2]
    grey = cv2.cvtColor(picture[area.within(width, height).window], cv2.COLOR_BGR2GRAY)
    brightest = float(np.percentile(grey[::4, ::4], 99))
    # Of plain noise this kernel leaves a median of four times its standard deviation.
    rough = cv2.sepFilter2D(grey, cv2.CV_16S, np.array([1, -2, 1]), np.array([1, -2, 1]))
    noise = float(np.median(np.abs(rough[::4, ::4]))) / 4
    return brightest < _DARKEST or noise > _GRAINIEST * brightest


def _glare(picture: Picture, window: tuple[slice, slice], cards: Sequence[Box]) -> int:
    """How many pixels of the table are burnt out. A card's paper may well be white."""
    burnt = cv2.inRange(picture, np.full(3, 250), np.full(3, 255))
    for card in cards:
        cv2.fillConvexPoly(burnt, card.grown(1.1).corners.astype(np.int32), (0,))
    return cv2.countNonZero(burnt[window])


def _sharpness(picture: Picture, card: Box) -> float:
    """The share of its edges' strength that a card loses to a little more blur."""
    crop = cv2.cvtColor(straighten(picture, card), cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (
        np.percentile(np.abs(cv2.Laplacian(cv2.GaussianBlur(crop, (0, 0), sigma), -1)), 95)
        for sigma in (0.8, 1.6)
    )
    return float(1 - coarse / max(fine, 1e-6))
