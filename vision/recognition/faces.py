"""Boxes that read as a card's face, and which of them show the same card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition.familiarity import SURE_CONFIDENCE
from kiebitz.vision.recognition.networks import Reading

NESTED_SHARE = 0.78  # of a box, from which it lies within another

_SAME_LABEL_IOU, _OTHER_LABEL_IOU = 0.3, 0.62
_PIECE_AREA_SHARE = 0.55  # of a whole card
_SQUATTEST_CARD_RATIO = 1.45  # of its length to its width
_TIE_PROBABILITY = 0.03  # by which a box may read worse than the best of its card


class Face(NamedTuple):
    box: Box
    reading: Reading

    @property
    def is_named(self) -> bool:
        return self.reading.card is not None and self.reading.confidence >= SURE_CONFIDENCE

    def is_same_card(self, other: Face) -> bool:
        same_label = self.reading.label == other.reading.label
        return self.box.iou(other.box) > (_SAME_LABEL_IOU if same_label else _OTHER_LABEL_IOU)


def surest_first(faces: Iterable[Face]) -> list[Face]:
    return sorted(faces, key=lambda face: -face.reading.confidence)


def by_card(faces: Iterable[Face]) -> list[list[Face]]:
    """The faces in one group for each card that they show, the surest first."""
    groups: list[list[Face]] = []
    for face in surest_first(faces):
        if group := next((g for g in groups if g[0].is_same_card(face)), None):
            group.append(face)
        else:
            groups.append([face])
    return groups


def medoid(group: list[Face]) -> Box:
    """Of the boxes that read about as well as the best, the one that is most like the others."""
    best = group[0].reading
    enough = best.confidence - _TIE_PROBABILITY
    boxes = [box for box, reading in group if reading.probabilities[best.label] > enough]
    return max(boxes, key=lambda box: sum(map(box.iou, boxes)))


def is_nested(box: Box, other: Box) -> bool:
    """Whether one box lies within the other, so that they cannot both be legible cards."""
    return box.shared_area(other) > NESTED_SHARE * min(box.area, other.area)


def is_card_shaped(box: Box) -> bool:
    """Half a card is not, nor mostly a box across two, though either may read like one card."""
    return box.length > _SQUATTEST_CARD_RATIO * box.width


def is_piece(box: Box, card: Box) -> bool:
    """Whether it is part of a card: half of a double-headed one looks like a small card."""
    return box.area < _PIECE_AREA_SHARE * card.area and is_nested(box, card)
