"""Finding and naming the cards in a photo, where they may be of any size."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kiebitz.engine import Card
from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition.networks import BACK, CARD_WIDTH, NO_CARD, Networks, Reading

_NARROWEST = 48  # pixels: the first width that is searched for
_STEP = 1.3  # from one searched width to the next
_TILE, _SEAM = 768, 128  # a large photo is searched in parts, which bounds the memory
_SLANT, _SLANT_WIDTH = 1.6, 900
_NAMED = 0.8


class Found(NamedTuple):
    card: Card
    confidence: float
    box: Box


def find_cards(networks: Networks, picture: Picture) -> list[Found]:
    """The face-up cards that can be named, each at most once, in reading order."""
    found: dict[Card, Found] = {}
    faces = [*find_faces(networks, picture), *_seen_from_a_seat(networks, picture)]
    for box, reading in sorted(faces, key=lambda pair: -pair[1].confidence):
        taken = any(_is_nested(box, surer.box) for surer in found.values())
        if (card := reading.card) and reading.confidence >= _NAMED and not (card in found or taken):
            found[card] = Found(card, reading.confidence, box)
    return sorted(found.values(), key=lambda f: (round(f.box.y / f.box.length), f.box.x))


def _seen_from_a_seat(networks: Networks, picture: Picture) -> Iterator[tuple[Box, Reading]]:
    """A player's photo is foreshortened. Stretched, its cards are nearly rectangles again."""
    height, width = picture.shape[:2]
    scale = min(0.7, _SLANT_WIDTH / width)
    size = max(1, round(width * scale)), max(1, round(height * scale * _SLANT))
    for box, reading in find_faces(
        networks, cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    ):
        yield Box.fitting(box.corners * (width / size[0], height / size[1])), reading


def find_faces(networks: Networks, picture: Picture) -> list[tuple[Box, Reading]]:
    """All that looks like a face-up card, named or not, the surest first."""
    read = [
        (box, networks.reader.read(straighten(picture, box))) for box in _boxes(networks, picture)
    ]
    read = [(box, reading) for box, reading in read if reading.odds[NO_CARD] < 0.6]
    groups: list[list[tuple[Box, Reading]]] = []
    for box, reading in sorted(read, key=lambda pair: -pair[1].confidence):
        if group := next((g for g in groups if _is_one_card(*g[0], box, reading)), None):
            group.append((box, reading))
        else:
            groups.append([(box, reading)])
    cards = [(box, second_opinion(networks, picture, box)) for box in map(_typical, groups)]
    whole = [box for box, reading in cards if reading.confidence >= _NAMED]
    faces = [
        (box, reading)
        for box, reading in cards
        if reading.odds[:BACK].sum() > 0.5 and not any(_is_piece(box, other) for other in whole)
    ]
    return sorted(faces, key=lambda pair: -pair[1].confidence)


def laid_out(networks: Networks, picture: Picture) -> list[Box]:
    """Face-up cards of one size that lie apart, named or not, since the deck may be untaught."""
    cards: list[Box] = []
    for box, _ in find_faces(networks, picture):
        alike = not cards or 0.6 < box.width / cards[0].width < 1.7
        if alike and not any(map(box.shared_area, cards)):
            cards.append(box)
    if not cards:
        return []
    # The search picks the box that reads best. At the right scale the locator gives the true one.
    exact = networks.locator.locate(
        picture, CARD_WIDTH / float(np.median([c.width for c in cards]))
    )
    return [next((box for box in exact if box.overlap(card) > 0.4), card) for card in cards]


def _is_one_card(box: Box, reading: Reading, other: Box, other_reading: Reading) -> bool:
    return box.overlap(other) > (0.3 if reading.label == other_reading.label else 0.62)


def _typical(group: list[tuple[Box, Reading]]) -> Box:
    """Of the boxes that read about as well as the best, the one that is most like the others."""
    best = group[0][1]
    boxes = [box for box, reading in group if reading.odds[best.label] > best.confidence - 0.03]
    return max(boxes, key=lambda box: sum(map(box.overlap, boxes)))


def _is_nested(box: Box, other: Box) -> bool:
    """Of two cards that lie so, the lower could not be read."""
    return box.shared_area(other) > 0.78 * min(box.area, other.area)


def _is_piece(box: Box, card: Box) -> bool:
    """Half of a double-headed card looks like a small card of its own."""
    return box.area < 0.55 * card.area and box.shared_area(card) > 0.75 * box.area


def second_opinion(networks: Networks, picture: Picture, box: Box) -> Reading:
    """A true reading survives a change of the margin. A lucky one does not."""
    return networks.reader.read_all([straighten(picture, box.grown(by)) for by in (0.96, 1, 1.04)])


def _boxes(networks: Networks, picture: Picture) -> Iterator[Box]:
    scale, level = CARD_WIDTH / _NARROWEST, picture
    while min(picture.shape[:2]) * scale >= 0.9 * CARD_WIDTH:
        size = tuple(round(side * scale) for side in picture.shape[1::-1])
        level = cv2.resize(level, size, interpolation=cv2.INTER_AREA)
        yield from (box.moved(1 / scale) for box in _tiled(networks, level))
        scale /= _STEP


def _tiled(networks: Networks, level: Picture) -> Iterator[Box]:
    tops, lefts = (range(0, max(1, side - _SEAM), _TILE - _SEAM) for side in level.shape[:2])
    for top in tops:
        for left in lefts:
            tile = np.ascontiguousarray(level[top : top + _TILE, left : left + _TILE])
            yield from (box.moved(1, left, top) for box in networks.locator.locate(tile, 1, 0.2))
