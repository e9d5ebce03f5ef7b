"""Naming the cards of a deck that has been spread out. Each is there once, which settles doubts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import permutations, product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.engine import CARDS, PACKS, Card, Suit
from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition import (
    BACK,
    CARD_WIDTH,
    Networks,
    Reading,
    find_faces,
    read_with_margins,
)

_DETAIL = 2  # crops are kept at twice the reader's size, for a later reader that wants more
_NARROWEST = 45  # pixels
_SETTLED = 0.9
_TWINS = 0.95
_IN_ORDER = 300  # how much likelier a card is the one that belongs in its place of a sorted deck


class LessonError(Exception):
    """A deck cannot be learnt or read. `kind` is for pages, the message for the command line."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def lesson(networks: Networks, pictures: Sequence[Picture]) -> dict[Card, Picture]:
    """A crop of each card. A lesson that leaves any card in doubt is refused whole."""
    faces = [(p, box, reading) for p in pictures for box, reading in _spread_out(networks, p)]
    if len(faces) not in PACKS:
        raise LessonError(
            "count",
            f"found {len(faces)} cards, but a deck has 32, 33 or 36: "
            "lay them all face up, with none on another",
        )
    boxes = [box for _, box, _ in faces]
    if min(box.width for box in boxes) < _NARROWEST:
        raise LessonError("small", f"the cards are under {_NARROWEST} pixels wide: go closer")
    pack = [card for card in CARDS if card in PACKS[len(faces)]]
    odds = np.array([reading.odds[list(map(CARDS.index, pack))] for *_, reading in faces]) + 1e-3
    if len(pictures) == 1:
        odds *= _order_bonus(boxes, odds, pack)
    shares = _shared_out(odds)
    if doubtful := [
        str(card) for card, best in zip(pack, shares.max(0), strict=True) if best < _SETTLED
    ]:
        raise LessonError(
            "doubt",
            f"cannot tell {', '.join(doubtful[:6])} for sure: "
            "lay the deck out in order, a row for each suit",
        )
    chosen = (faces[index] for index in shares.argmax(axis=0))
    crops = {c: straighten(p, box, _DETAIL) for c, (p, box, _) in zip(pack, chosen, strict=True)}
    _check_distinct(networks, crops)
    return crops


def _check_distinct(networks: Networks, crops: Mapping[Card, Picture]) -> None:
    """A card from another pack would be learnt under the name of the one that is missing."""
    small = map(cv2.pyrDown, crops.values())
    looks = np.array([sum(networks.reader.embed(v)[1] for v in (c, c[::-1, ::-1])) for c in small])
    alike = np.corrcoef(looks - looks.mean(axis=0)) - np.eye(len(crops))
    if alike.max() > _TWINS:
        first, second = (list(crops)[i] for i in divmod(int(alike.argmax()), len(crops)))
        raise LessonError("doubt", f"{first} and {second} look the same: is one card there twice?")


def _spread_out(networks: Networks, picture: Picture) -> list[tuple[Box, Reading]]:
    """The cards of a lesson are of one size and lie apart. That finds the unreadable ones too."""
    if not (faces := find_faces(networks, picture)):
        return []
    width, length = np.median([(box.width, box.length) for box, _ in faces[:12]], axis=0).tolist()
    boxes = [box for box, reading in faces if reading.confidence > _SETTLED]
    boxes += networks.locator.locate(picture, CARD_WIDTH / width, 0.2)
    mirrored = networks.locator.locate(cv2.transpose(picture), CARD_WIDTH / width, 0.2)
    boxes += map(Box.transposed, mirrored)
    kept: list[tuple[Box, Reading]] = []
    for box in sorted(boxes, key=lambda b: abs(b.width / width - 1) + abs(b.length / length - 1)):
        apart = all(box.shared_area(other) < 0.25 * box.area for other, _ in kept)
        if apart and 0.7 < box.width / width < 1.35:
            kept.append((box, read_with_margins(networks, picture, box)))
    return [(box, reading) for box, reading in kept if reading.odds[:BACK].sum() > 0.3]


def check_named(networks: Networks, pictures: Mapping[Card, Picture]) -> dict[Card, Picture]:
    """Crops from pictures that each show one card, trimmed to its edge."""
    if missing := sorted(map(str, PACKS[32] - set(pictures))):
        raise LessonError("count", f"there is no picture of {', '.join(missing[:6])}")
    crops = {card: _trimmed(picture) for card, picture in pictures.items()}
    readings = {card: networks.reader.read(cv2.pyrDown(crop)) for card, crop in crops.items()}
    for card, reading in readings.items():
        if reading.odds[:BACK].sum() < 0.2:
            raise LessonError("doubt", f"the picture of {card} shows no card's face")
        other = reading.card
        swapped = other and other != card and other in readings and readings[other].card == card
        if swapped and reading.confidence > _SETTLED:
            raise LessonError("doubt", f"the picture of {card} seems to show {other}")
    _check_distinct(networks, crops)
    return crops


def _trimmed(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    return straighten(picture, Box.upright(width / 2, height / 2, width, height, 0), _DETAIL)


def _shared_out(odds: NDArray[Any]) -> NDArray[Any]:
    """Sinkhorn's scaling: every card seen has one name, and every name one card."""
    shares = odds.astype(np.float64) ** 2  # one right answer a row, not a blend
    for _ in range(500):
        shares /= shares.sum(axis=0)
        shares /= shares.sum(axis=1, keepdims=True)
    return shares


def _order_bonus(boxes: Sequence[Box], odds: NDArray[Any], pack: list[Card]) -> NDArray[Any]:
    """Favours each card's place, if the deck lies sorted with a row or a column for each suit."""
    bonus, rows = np.ones_like(odds), _rows(boxes)
    suits = [[i for i, card in enumerate(pack) if card.suit is suit] for suit in Suit]
    ways = [
        [name for names in order for name in names[::step]]
        for order, step in product(permutations(suits), (1, -1))
        if list(map(len, order)) == list(map(len, rows))
    ]
    places = [place for row in rows for place in row]
    names = max(ways, key=lambda names: odds[places, names].sum(), default=None)
    if names and odds[places, names].mean() > 0.3:  # a shuffled deck gives a tenth of that
        bonus[places, names] = _IN_ORDER
    return bonus


def _rows(boxes: Sequence[Box]) -> list[list[int]]:
    """Four rows, split at the widest gaps, along whichever way the grid has more cards."""
    centres = np.array([(box.x, box.y) for box in boxes])
    # The cards lie square to the grid, so their mean angle is the grid's.
    turn = np.angle(np.mean([np.exp(4j * box.angle) for box in boxes])) / 4
    grid = centres @ np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    for across, along in (grid.T, grid.T[::-1]):
        order = np.argsort(across)
        gaps = np.sort(np.argsort(np.diff(across[order]))[1 - len(Suit) :]) + 1
        rows = [sorted(row.tolist(), key=along.__getitem__) for row in np.split(order, gaps)]
        if all(len(row) in (8, 9) and np.ptp(across[row]) < boxes[0].length for row in rows):
            return rows
    return []
