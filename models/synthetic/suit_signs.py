"""Cuts single suit signs out of a deck, and lays them out as new number cards."""

import math
from collections.abc import Iterator, Mapping

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.engine import Card, Rank, Suit
from kiebitz.hardware import Picture
from kiebitz.simulator.rendering import CARD_SIZE, colour, cut_card, lay, rectangle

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


def number_card(rng: Generator, sign: Picture, count: int) -> Picture:
    """So many signs in two columns, with the rest between them, and sometimes a stalk."""
    (width, length), paper = CARD_SIZE, colour(rng, 232)
    face = np.full((length, width, 3), paper, np.uint8)
    between = int(rng.choice(range(count % 2, min(count - 4, 5), 2)))
    rows = (count - between) // 2
    aside = rng.uniform(28, 42) if between else rng.uniform(18, 38)
    top = rng.uniform(24, 46)
    double_headed = rng.random() < 0.7
    bottom = length - top - (0 if double_headed else rng.uniform(0, 40))
    size = min(rng.uniform(26, 46), (bottom - top) / (rows - 1) * 1.1)
    heights = np.linspace(top, bottom, rows)
    inset = rng.uniform(-0.1, 0.35) * (bottom - top)
    middles = np.linspace(top + inset, bottom - inset, between)
    places = [(side, y) for y in heights for side in (-1, 1)] + [(0, y) for y in middles]
    stalk = colour(rng, 20, 150) if rng.random() < 0.5 else None
    lean = rng.uniform(0, math.pi / 2) if stalk else 0
    for side, y in places if stalk else ():
        for end in ((width / 2 + side * aside, y), (width / 2, length / 2)):
            cv2.line(face, (width // 2, int(y)), (int(end[0]), int(end[1])), stalk or paper, 2)
    sides = size * np.array(sign.shape[1::-1]) / max(sign.shape[:2]) * rng.uniform(0.9, 1.15, 2)
    for side, y in places:
        angle = math.pi - side * lean if double_headed and y > length / 2 + 1 else side * lean
        lay(
            face, sign, rectangle(width / 2 + side * aside, y, sides[0], sides[1], angle), (0, 0, 0)
        )
    return cut_card(face)
