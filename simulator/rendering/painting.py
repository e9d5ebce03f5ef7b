"""Laying things on a picture of a table. The simulator and the training scenes share this."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.hardware import Picture

Corners: TypeAlias = NDArray[Any]

OWN_DECK = Path(__file__).parents[1] / "deck"
CARD_SIZE = (128, 224)


def rectangle(x: float, y: float, width: float, length: float, angle: float) -> Corners:
    """Corners clockwise from the top left, turned clockwise by `angle` radians."""
    cos, sin = math.cos(angle), math.sin(angle)
    half = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, length / 2)
    return np.asarray(half @ np.array([[cos, sin], [-sin, cos]]) + (x, y), np.float32)


def warped(corners: Corners, homography: NDArray[Any]) -> Corners:
    return np.asarray(cv2.perspectiveTransform(corners[None], homography)[0])


@cache
def _rounded_card() -> Picture:
    (width, length), radius = CARD_SIZE, 10
    core = np.zeros((length, width), np.uint8)
    core[radius:-radius, radius:-radius] = 255
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
    return cv2.dilate(core, disc)


def cut_card(art: Picture) -> Picture:
    """A picture of a card's face or back, as a BGRA sprite with round corners."""
    sprite = cv2.cvtColor(
        cv2.resize(art, CARD_SIZE, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA
    )
    sprite[..., 3] = _rounded_card()
    return sprite


def lay(
    table: Picture,
    sprite: Picture,
    corners: Corners,
    shadow: Sequence[float] = (1, 1, 0.35),
    smear: Sequence[float] = (0, 0),
) -> tuple[tuple[slice, slice], NDArray[Any]]:
    """Paint a BGRA sprite with a shadow (x, y, darkness) and motion blur (x, y).

    Returns the window of the table that was touched, and the sprite's opacity there.
    """
    margin = 4 + max(map(abs, shadow[:2])) + max(map(abs, smear)) / 2
    limit = table.shape[1::-1]
    left, top = np.clip(corners.min(axis=0) - margin, 0, limit).astype(int)
    right, bottom = np.clip(corners.max(axis=0) + margin, 0, limit).astype(int)
    window, size = (slice(top, bottom), slice(left, right)), (int(right - left), int(bottom - top))
    if min(size) < 2:
        return window, np.zeros(size[::-1], np.float32)

    # A warp does not average, so shrink first. Halving is by far the quickest way.
    while sprite.shape[1] > max(4, 1.8 * math.dist(corners[0], corners[1])):
        sprite = cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    length, width = sprite.shape[:2]
    source = rectangle(width / 2 - 0.5, length / 2 - 0.5, width, length, 0)
    target = np.asarray(corners - (left + 0.5, top + 0.5), np.float32)
    layer = cv2.warpPerspective(sprite, cv2.getPerspectiveTransform(source, target), size)
    if math.hypot(*smear) >= 2:
        layer = cv2.filter2D(layer, -1, streak(*smear))

    opacity = layer[..., 3].astype(np.float32) / 255
    shift = np.array([[1, 0, shadow[0]], [0, 1, shadow[1]]], np.float32)
    shade = 1 - shadow[2] * cv2.blur(cv2.warpAffine(opacity, shift, size), (3, 3))
    shaded = cv2.multiply(table[window], cv2.merge([shade] * 3), dtype=cv2.CV_8U)
    colours = cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
    table[window] = cv2.blendLinear(colours, shaded, opacity, 1 - opacity)
    return window, opacity


def streak(x: float, y: float) -> NDArray[Any]:
    """The kernel of a motion blur."""
    reach = max(1, round(max(abs(x), abs(y)) / 2))
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    ends = [(reach + round(sign * x / 2), reach + round(sign * y / 2)) for sign in (-1, 1)]
    cv2.line(kernel, ends[0], ends[1], (1,))
    return np.asarray(kernel / kernel.sum())


def clouds(rng: np.random.Generator, size: tuple[int, int], cells: tuple[int, int]) -> NDArray[Any]:
    """Smooth noise around 0, with about that many bumps across and down."""
    bumps = rng.standard_normal(cells[::-1], np.float32)
    return cv2.resize(bumps, size, interpolation=cv2.INTER_CUBIC)
