"""Cuts single suit signs out of a deck."""

from collections.abc import Iterator, Mapping

import cv2
import numpy as np

from kiebitz.engine import Card, Rank, Suit
from kiebitz.hardware import Picture

_INK = 0.7  # a sign's darkest channel is under this share of the paper's
_WIDTHS, _LENGTHS = (17, 44), (20, 52)  # pixels
_SOLID = 0.55  # the least of its box that a sign fills
_TOP, _ASIDE = 75, 22  # pixels from the top and from the middle; a blot between is a face


def suit_signs(deck: Mapping[Card, Picture], suit: Suit) -> list[Picture]:
    """BGRA cut-outs. A sign that touches another or the figure is not found."""
    cards = (card for card in deck if card.suit is suit and card.rank is not Rank.ACE)
    return [sign for card in cards for sign in _blots(deck[card])]


def _blots(face: Picture) -> Iterator[Picture]:
    darkest = face[..., :3].min(axis=2)
    ink = (darkest < _INK * np.percentile(darkest, 90)).astype(np.uint8)
    ink = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))  # parts it from stalks
    for outline in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, length = cv2.boundingRect(outline)
        sized = _WIDTHS[0] < width < _WIDTHS[1] and _LENGTHS[0] < length < _LENGTHS[1]
        in_corner = y + length < _TOP and abs(x + width / 2 - face.shape[1] / 2) > _ASIDE
        if sized and in_corner and cv2.contourArea(outline) > _SOLID * width * length:
            opacity = cv2.fillPoly(np.zeros_like(ink), [outline], (255,))
            yield np.dstack([face[..., :3], opacity])[y : y + length, x : x + width]
