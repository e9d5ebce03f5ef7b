"""Number cards in layouts that no deck has, within the customs of the German patterns."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.models.synthetic.stage import pick
from kiebitz.simulator.rendering import CARD_SIZE, colour, cut_card, lay, rectangle

_WIDTH, _LENGTH = CARD_SIZE
_ROMAN = {6: "VI", 7: "VII", 8: "VIII", 9: "IX", 10: "X"}
_FONTS = cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX
_DOUBLE_HEADED, _WITH_SCENE = 0.55, 0.2  # shares of the cards; on the rest the signs fill the face
_INDEXED, _ROMAN_INDEX, _CROSSED_TEN, _STALKED, _FLAT = 0.6, 0.25, 0.5, 0.55, 0.3  # shares
_BETWEEN = 0, 0, 1, 1, 2, 3, 4  # signs between the columns, each as often as it should be drawn
_NO_SHADOW = (0, 0, 0)


class _Place(NamedTuple):
    side: int  # -1 for the left column, 0 for the middle and 1 for the right
    y: float


def number_card(rng: Generator, sign: Picture, count: int, scene: Picture) -> Picture:
    """A double-headed card has so many signs in each half. A single-headed one may show `scene`."""
    face = np.full((_LENGTH, _WIDTH, 3), colour(rng, 232), np.uint8)
    if rng.random() < _FLAT:
        sign = _flattened(rng, sign)
    top, kind = rng.uniform(22, 44), rng.random()
    if kind < _DOUBLE_HEADED:
        _lay_signs(rng, face, sign, count, top, _LENGTH / 2 - rng.uniform(5, 26))
    elif kind < _DOUBLE_HEADED + _WITH_SCENE:
        horizon = int(rng.uniform(0.62, 0.78) * _LENGTH)
        face[horizon:] = scene[horizon:, :, :3]
        _lay_signs(rng, face, sign, count, top, horizon - rng.uniform(8, 26))
    else:
        _lay_signs(rng, face, sign, count, top, _LENGTH - top - rng.uniform(0, 30))
    if count in _ROMAN:
        _print_numbers(rng, face, count)
    if kind < _DOUBLE_HEADED:
        face[_LENGTH // 2 :] = face[: _LENGTH // 2][::-1, ::-1]
    return cut_card(face)


def _flattened(rng: Generator, sign: Picture) -> Picture:
    """The sign as a computer game would draw it: without shading, and with an outline."""
    flat = cv2.medianBlur(np.pad(sign, ((2, 2), (2, 2), (0, 0))), pick(rng, (3, 5, 7, 9)))
    outlines = cv2.findContours(flat[..., 3].copy(), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(flat, outlines, -1, (*colour(rng, 0, 90), 255), pick(rng, (1, 2)))


def _lay_signs(
    rng: Generator, face: Picture, sign: Picture, count: int, top: float, bottom: float
) -> None:
    """Two columns, with the rest between them. Where room is short, they overlap."""
    between = pick(rng, [n for n in _BETWEEN if (count - n) % 2 == 0 and count - n > 3])
    rows = (count - between) // 2
    pitch = (bottom - top) / (rows - 1)
    size = min(rng.uniform(24, 46), pitch * rng.uniform(1.1, 2.3))
    aside = size * (rng.uniform(0.75, 1.05) if between > 1 else rng.uniform(0.5, 1))
    crown = top - rng.uniform(0, 0.35) * size
    reach = rng.uniform(0.45, 1) * (bottom - crown)
    places = [_Place(side, y) for y in np.linspace(top, bottom, rows) for side in (-1, 1)]
    places += [_Place(0, y) for y in np.linspace(crown, crown + reach, between)]
    places.sort(key=lambda place: place.y, reverse=rng.random() < 0.5)

    lean, middle = 0.0, _WIDTH // 2
    if rng.random() < _STALKED:
        lean, ink, droop = rng.uniform(0, math.pi / 2), colour(rng, 20, 170), rng.uniform(0, 16)
        cv2.line(face, (middle, int(crown)), (middle, int(bottom + 30)), ink, pick(rng, (1, 2, 4)))
        for side, y in places:
            cv2.line(face, (middle, int(y + droop)), (int(middle + side * aside), int(y)), ink, 2)
    sides = size * np.array(sign.shape[1::-1]) / max(sign.shape[:2]) * rng.uniform(0.85, 1.15, 2)
    for side, y in places:
        corners = rectangle(middle + side * aside, y, sides[0], sides[1], side * lean)
        lay(face, sign, corners, _NO_SHADOW)


def _print_numbers(rng: Generator, face: Picture, count: int) -> None:
    """Most prints have the number in the corners, and many an X over the ten."""
    if count == 10 and rng.random() < _CROSSED_TEN:
        _print(rng, face, "X", [_WIDTH / 2], rng.uniform(10, 18))
    if rng.random() < _INDEXED:
        text = _ROMAN[count] if rng.random() < _ROMAN_INDEX else str(count)
        inset = rng.uniform(9, 18) + 3 * (len(text) - 1)
        corners = [inset, _WIDTH - inset][: pick(rng, (1, 2, 2))]
        _print(rng, face, text, corners, rng.uniform(12, 20))


def _print(rng: Generator, face: Picture, text: str, xs: list[float], y: float) -> None:
    strokes = np.zeros((48, 128), np.uint8)
    cv2.putText(strokes, text, (4, 38), pick(rng, _FONTS), 1.2, (255,), pick(rng, (2, 3, 4)))
    left, top, width, height = cv2.boundingRect(strokes)
    opacity = strokes[top : top + height, left : left + width]
    letters = np.dstack([np.full((height, width, 3), colour(rng, 0, 70), np.uint8), opacity])
    size = rng.uniform(10, 20)
    across = size * width / height * rng.uniform(0.6, 1)
    for x in xs:
        lay(face, letters, rectangle(x, y, across, size, 0), _NO_SHADOW)
