"""Cuts a named crop of each card out of the pictures that teach a deck."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import permutations, product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.engine import CARDS, PACKS, Card, Suit
from kiebitz.hardware import Picture
from kiebitz.vision import assign
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition import (
    BACK,
    CARD_WIDTH,
    Networks,
    Reading,
    find_faces,
    read_with_margins,
)

_CROP_SCALE = 2  # crops are kept at twice the reader's size, for a later reader that wants more
_CARDS_LISTED = 6  # in an error message

# Finding the cards
_NARROWEST_PIXELS = 45
_CARDS_MEASURED = 12  # the first that are found give the size of a card
_LOCATOR_THRESHOLD = 0.2
_MOST_OVERLAP_SHARE = 0.25
_NARROWEST_SHARE, _WIDEST_SHARE = 0.7, 1.35  # of the usual width
_FOUND_FACE_CHANCE, _NAMED_FACE_CHANCE = 0.3, 0.2  # below which a crop shows no card's face

# Naming them
_SURE_CHANCE = 0.9
_ANY_NAME_CHANCE = 1e-3  # added to the reader's chance of each name
_SAME_CARD_CORRELATION = 0.95
_IN_PLACE_FACTOR = 300  # for the card that belongs in that place of a sorted deck
_SORTED_DECK_CHANCE = 0.3  # the mean for the cards that belong there. Shuffled, it is a tenth.


class LessonError(Exception):
    """A deck cannot be learnt or read. `kind` is for pages, the message for the command line."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def crops_from_spread(networks: Networks, pictures: Sequence[Picture]) -> dict[Card, Picture]:
    """A crop of each card of a deck that lies spread out.

    Each card is there once, which settles most doubts. If one is left, the lesson is refused.
    """
    faces = [
        (p, box, reading) for p in pictures for box, reading in _find_spread_cards(networks, p)
    ]
    if len(faces) not in PACKS:
        raise LessonError(
            "count",
            f"found {len(faces)} cards, but a deck has 32, 33 or 36: "
            "lay them all face up, with none on another",
        )
    boxes = [box for _, box, _ in faces]
    if min(box.width for box in boxes) < _NARROWEST_PIXELS:
        raise LessonError(
            "small", f"the cards are under {_NARROWEST_PIXELS} pixels wide: go closer"
        )
    pack = [card for card in CARDS if card in PACKS[len(faces)]]
    odds = np.array([reading.probabilities[list(map(CARDS.index, pack))] for *_, reading in faces])
    odds += _ANY_NAME_CHANCE
    if len(pictures) == 1:
        odds *= _sorted_deck_factors(boxes, odds, pack)
    face_of, chances = assign(odds.T)
    if doubtful := [str(c) for i, c in enumerate(pack) if chances[i, face_of[i]] < _SURE_CHANCE]:
        raise LessonError(
            "doubt",
            f"cannot tell {', '.join(doubtful[:_CARDS_LISTED])} for sure: "
            "lay the deck out in order, a row for each suit",
        )
    chosen = (faces[index] for index in face_of)
    crops = {
        c: straighten(p, box, _CROP_SCALE) for c, (p, box, _) in zip(pack, chosen, strict=True)
    }
    _check_distinct(networks, crops)
    return crops


def _check_distinct(networks: Networks, crops: Mapping[Card, Picture]) -> None:
    """Refuses two cards that look alike: one would be learnt under the name of a missing card."""
    small = map(cv2.pyrDown, crops.values())
    embeddings = np.array(
        [sum(networks.reader.embed(v)[1] for v in (c, c[::-1, ::-1])) for c in small]
    )
    alike = np.corrcoef(embeddings - embeddings.mean(axis=0)) - np.eye(len(crops))
    if alike.max() > _SAME_CARD_CORRELATION:
        first, second = (list(crops)[i] for i in divmod(int(alike.argmax()), len(crops)))
        raise LessonError("doubt", f"{first} and {second} look the same: is one card there twice?")


def _find_spread_cards(networks: Networks, picture: Picture) -> list[tuple[Box, Reading]]:
    """Finds every card, also an unreadable one, given that all are of one size and lie apart."""
    if not (faces := find_faces(networks, picture)):
        return []
    width, length = np.median(
        [(box.width, box.length) for box, _ in faces[:_CARDS_MEASURED]], axis=0
    ).tolist()
    boxes = [box for box, reading in faces if reading.confidence > _SURE_CHANCE]
    boxes += networks.locator.locate(picture, CARD_WIDTH / width, _LOCATOR_THRESHOLD)
    mirrored = networks.locator.locate(
        cv2.transpose(picture), CARD_WIDTH / width, _LOCATOR_THRESHOLD
    )
    boxes += map(Box.transposed, mirrored)
    kept: list[tuple[Box, Reading]] = []
    for box in sorted(boxes, key=lambda b: abs(b.width / width - 1) + abs(b.length / length - 1)):
        apart = all(box.shared_area(other) < _MOST_OVERLAP_SHARE * box.area for other, _ in kept)
        if apart and _NARROWEST_SHARE < box.width / width < _WIDEST_SHARE:
            kept.append((box, read_with_margins(networks, picture, box)))
    return [
        (box, reading)
        for box, reading in kept
        if reading.probabilities[:BACK].sum() > _FOUND_FACE_CHANCE
    ]


def crops_from_named_pictures(
    networks: Networks, pictures: Mapping[Card, Picture]
) -> dict[Card, Picture]:
    """Crops from pictures that each show one card, trimmed to its edge."""
    if missing := sorted(map(str, PACKS[32] - set(pictures))):
        raise LessonError("count", f"there is no picture of {', '.join(missing[:_CARDS_LISTED])}")
    crops = {card: _whole_picture_crop(picture) for card, picture in pictures.items()}
    readings = {card: networks.reader.read(cv2.pyrDown(crop)) for card, crop in crops.items()}
    for card, reading in readings.items():
        if reading.probabilities[:BACK].sum() < _NAMED_FACE_CHANCE:
            raise LessonError("doubt", f"the picture of {card} shows no card's face")
        other = reading.card
        swapped = other and other != card and other in readings and readings[other].card == card
        if swapped and reading.confidence > _SURE_CHANCE:
            raise LessonError("doubt", f"the picture of {card} seems to show {other}")
    _check_distinct(networks, crops)
    return crops


def _whole_picture_crop(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    return straighten(picture, Box.upright(width / 2, height / 2, width, height, 0), _CROP_SCALE)


def _sorted_deck_factors(
    boxes: Sequence[Box], odds: NDArray[Any], pack: list[Card]
) -> NDArray[Any]:
    """Favours each card's place, if the deck lies sorted with a row or a column for each suit."""
    factors, rows = np.ones_like(odds), _suit_rows(boxes)
    suits = [[i for i, card in enumerate(pack) if card.suit is suit] for suit in Suit]
    ways = [
        [name for names in order for name in names[::step]]
        for order, step in product(permutations(suits), (1, -1))
        if list(map(len, order)) == list(map(len, rows))
    ]
    places = [place for row in rows for place in row]
    names = max(ways, key=lambda names: odds[places, names].sum(), default=None)
    if names and odds[places, names].mean() > _SORTED_DECK_CHANCE:
        factors[places, names] = _IN_PLACE_FACTOR
    return factors


def _suit_rows(boxes: Sequence[Box]) -> list[list[int]]:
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
