"""Finding and naming the cards in a photo, where they may be of any size."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kiebitz.engine import Card
from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition.face_search import FaceSearch
from kiebitz.vision.recognition.faces import Face, is_nested, surest_first
from kiebitz.vision.recognition.familiarity import SURE_CONFIDENCE
from kiebitz.vision.recognition.networks import CARD_WIDTH, Networks

_STRETCH_SCALE = 1.6  # of the height, which undoes the slant of a photo taken from a seat
_STRETCHED_MAX_SCALE, _STRETCHED_MAX_PIXELS = 0.7, 900  # of the width

_GERMAN_SUIT_PROBABILITY = 0.7  # a French or Italian card's odds are spread over all four
_MIN_WIDTH_RATIO, _MAX_WIDTH_RATIO = 0.6, 1.7  # of cards that count as of one size
_EXACT_BOX_IOU = 0.4


class Found(NamedTuple):
    card: Card
    confidence: float
    box: Box


def find_cards(networks: Networks, picture: Picture) -> list[Found]:
    """The face-up cards that can be named, each at most once, in reading order.

    None can if the others show that the print is unknown, since one may look like another card.
    """
    found: dict[Card, Found] = {}
    faces = _find_faces_at_any_slant(networks, picture)
    for box, reading in surest_first(faces):
        taken = any(is_nested(box, surer.box) for surer in found.values())
        if (
            (card := reading.card)
            and reading.confidence >= SURE_CONFIDENCE
            and not (card in found or taken)
        ):
            found[card] = Found(card, reading.confidence, box)
    doubtful = _count_doubtful(faces, [each.box for each in found.values()])
    if (ceiling := networks.calibration.ceiling(len(found), doubtful)) < SURE_CONFIDENCE:
        return []
    cards = (each._replace(confidence=min(each.confidence, ceiling)) for each in found.values())
    return sorted(cards, key=lambda f: (round(f.box.y / f.box.length), f.box.x))


def _count_doubtful(faces: list[Face], named: list[Box]) -> int:
    """The cards that speak for an unknown print: of a German suit, in plain view, and unnamed.

    Those in a heap count once, and those far behind the named ones not at all.
    """
    apart = list(named)
    for box, reading in faces:
        is_as_large = any(box.width > _MIN_WIDTH_RATIO * card.width for card in named)
        is_german = reading.suit_confidence > _GERMAN_SUIT_PROBABILITY
        is_doubtful = reading.confidence < SURE_CONFIDENCE
        if is_as_large and is_german and is_doubtful and not any(map(box.shared_area, apart)):
            apart.append(box)
    return len(apart) - len(named)


def _find_faces_at_any_slant(networks: Networks, picture: Picture) -> list[Face]:
    """A slant is ruled out first, since no second look would mend the boxes that it spoils."""
    search, unnamed = FaceSearch(networks, picture), []
    if search.leaves_doubt:
        for face in _find_foreshortened(networks, picture, search.known):
            if face.is_named:
                search.settle(face)
            else:
                unnamed.append(face)
    search.look_again()
    return search.faces() + unnamed


def _find_foreshortened(networks: Networks, picture: Picture, but: list[Box]) -> Iterator[Face]:
    """The faces in the stretched photo, where cards seen at a slant are rectangles again."""
    height, width = picture.shape[:2]
    scale = min(_STRETCHED_MAX_SCALE, _STRETCHED_MAX_PIXELS / width)
    size = max(1, round(width * scale)), max(1, round(height * scale * _STRETCH_SCALE))
    stretch = np.array(size) / (width, height)
    while picture.shape[0] >= 2 * size[1]:  # halving is much quicker than any other shrinking
        picture = cv2.pyrDown(picture)
    stretched = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    known = [Box.fitting(box.corners * stretch) for box in but]
    for box, reading in FaceSearch(networks, stretched, known).faces():
        yield Face(Box.fitting(box.corners / stretch), reading)


def find_faces(networks: Networks, picture: Picture) -> list[Face]:
    """All that looks like a face-up card, named or not, the surest first."""
    search = FaceSearch(networks, picture)
    search.look_again()
    return search.faces()


def find_separate_cards(networks: Networks, picture: Picture) -> list[Box]:
    """Face-up cards of one size that lie apart, named or not, since the deck may be untaught."""
    cards: list[Box] = []
    for box, _ in find_faces(networks, picture):
        alike = not cards or _MIN_WIDTH_RATIO < box.width / cards[0].width < _MAX_WIDTH_RATIO
        if alike and not any(map(box.shared_area, cards)):
            cards.append(box)
    if not cards:
        return []
    # The search picks the box that reads best. At the right scale the locator gives the true one.
    exact = networks.locator.locate(
        picture, CARD_WIDTH / float(np.median([c.width for c in cards]))
    )
    return [next((box for box in exact if box.iou(card) > _EXACT_BOX_IOU), card) for card in cards]
