"""Finds the cards of a deck that lies spread out, and the rows in which they lie."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition import (
    CARD_WIDTH,
    SURE_CONFIDENCE,
    Networks,
    Reading,
    find_faces,
    read_with_margins,
)

CROP_SCALE = 2  # crops are kept at twice the reader's size, for a later reader that wants more

_CARDS_MEASURED = 12  # the first that are found give the size of a card
_LOCATOR_THRESHOLD = 0.2
_MOST_OVERLAP_SHARE = 0.25
_NEARBY_LENGTHS = 2.5  # further off, a slanted photo shows cards at another size
_SAME_CARD_IOU = 0.6
_NARROWEST_SHARE, _WIDEST_SHARE = 0.7, 1.35  # of the usual width
_FACE_CHANCE = 0.3  # below which a crop shows no card's face
_SUIT_LENGTHS = 8, 9
_TILES_A_ROW, _TILE_MARGINS, _NUMBER_AT = 9, ((40, 20), (6, 6), (0, 0)), (8, 32)  # pixels


class SpreadCard(NamedTuple):
    crop: Picture
    box: Box
    reading: Reading


def find_spread_cards(networks: Networks, picture: Picture) -> list[SpreadCard]:
    """Finds every card, also an unreadable one, given that all are of one size and lie apart."""
    networks = networks.untaught()
    if not (faces := find_faces(networks, picture)):
        return []
    width, length = np.median(
        [(box.width, box.length) for box, _ in faces[:_CARDS_MEASURED]], axis=0
    ).tolist()
    boxes = [box for box, reading in faces if reading.confidence > SURE_CONFIDENCE]
    boxes += networks.locator.locate(picture, CARD_WIDTH / width, _LOCATOR_THRESHOLD)
    mirrored = networks.locator.locate(
        cv2.transpose(picture), CARD_WIDTH / width, _LOCATOR_THRESHOLD
    )
    boxes += map(Box.transposed, mirrored)
    kept: list[tuple[Box, Reading]] = []
    boxes.sort(key=lambda box: abs(box.width / width - 1) + abs(box.length / length - 1))
    # A box that was drawn only once may lie half beside its card.
    for box in sorted(boxes, key=lambda box: len(_on_same_card(box, boxes)) == 1):
        apart = all(box.shared_area(other) < _MOST_OVERLAP_SHARE * box.area for other, _ in kept)
        if apart and _NARROWEST_SHARE < box.width / width < _WIDEST_SHARE:
            exact = _consensus(box, boxes)
            kept.append((exact, read_with_margins(networks, picture, exact)))
    return [
        SpreadCard(straighten(picture, box, CROP_SCALE), box, reading)
        for box, reading in kept
        if reading.face_probability > _FACE_CHANCE
    ]


def _on_same_card(box: Box, boxes: Sequence[Box]) -> list[Box]:
    return [other for other in boxes if other.iou(box) > _SAME_CARD_IOU]


def _consensus(box: Box, boxes: Sequence[Box]) -> Box:
    """The median of the boxes that were drawn around its card, at the size of those nearby."""
    same = _on_same_card(box, boxes)
    places = [(b.x, b.y, math.remainder(b.angle - box.angle, math.pi)) for b in same]
    sizes = [(b.width, b.length) for b in boxes if b.distance(box) < _NEARBY_LENGTHS * box.length]
    (x, y, turn), (width, length) = (np.median(each, axis=0).tolist() for each in (places, sizes))
    return Box(x, y, width, length, box.angle + turn)


def numbered_jpeg(cards: Sequence[SpreadCard]) -> bytes:
    """A picture of the crops, each under its number from 1."""
    tiles = [np.pad(card.crop, _TILE_MARGINS, constant_values=255) for card in cards]
    for number, tile in enumerate(tiles, 1):
        cv2.putText(tile, str(number), _NUMBER_AT, cv2.FONT_HERSHEY_DUPLEX, 1, (0,) * 3, 2)
    tiles += [np.full_like(tiles[0], 255)] * (-len(tiles) % _TILES_A_ROW)
    rows = [np.hstack(tiles[i : i + _TILES_A_ROW]) for i in range(0, len(tiles), _TILES_A_ROW)]
    return cv2.imencode(".jpg", np.vstack(rows))[1].tobytes()


def suit_rows(boxes: Sequence[Box]) -> list[list[int]]:
    """The boxes' indices, if they lie in rows or columns that are each as long as a suit."""
    if not (count := round(len(boxes) / np.mean(_SUIT_LENGTHS))):
        return []
    centres = np.array([(box.x, box.y) for box in boxes])
    # The cards lie square to the grid, so their mean angle is the grid's.
    turn = np.angle(np.mean([np.exp(4j * box.angle) for box in boxes])) / 4
    grid = centres @ np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    # Two columns are as many cards as a row, but they lie less straight.
    tries = [(_rows(across, along, count), across) for across, along in (grid.T, grid.T[::-1])]
    crookedness = [max(np.ptp(across[row]) for row in rows) for rows, across in tries]
    rows = tries[np.argmin(crookedness)][0]
    are_suits = min(crookedness) < boxes[0].length and all(len(r) in _SUIT_LENGTHS for r in rows)
    return rows if are_suits else []


def _rows(across: NDArray[Any], along: NDArray[Any], count: int) -> list[list[int]]:
    """The indices, parted into so many rows at the widest gaps."""
    order = np.argsort(across)
    widest_gaps = np.sort(np.argsort(-np.diff(across[order]))[: count - 1]) + 1
    return [sorted(row.tolist(), key=along.__getitem__) for row in np.split(order, widest_gaps)]
