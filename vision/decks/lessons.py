"""A lesson, and the checks of one whose pictures people have named."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.engine import PACKS, Card
from kiebitz.hardware import Picture
from kiebitz.vision.decks.spread import CROP_SCALE
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition import SURE_CONFIDENCE, Reader

_CARDS_LISTED = 6  # in an error message
_FACE_CHANCE = 0.2  # below which a card's own picture shows no face
_SAME_CARD_CORRELATION = 0.965  # twins reach 0.975, and the nine and ten of a tiny print 0.956


class LessonError(Exception):
    """A deck cannot be learnt or read. `kind` is for pages, the message for the command line."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Lesson(NamedTuple):
    """A crop of each card, under a name that is beyond doubt."""

    crops: dict[Card, Picture]


def lesson_from_pictures(reader: Reader, pictures: Mapping[Card, Picture]) -> Lesson:
    """Checks pictures that each show one card, trimmed to its edge, and that people have named."""
    if missing := sorted(map(str, PACKS[32] - set(pictures))):
        raise LessonError("count", f"there is no picture of {', '.join(missing[:_CARDS_LISTED])}")
    crops = {card: _whole_picture_crop(picture) for card, picture in pictures.items()}
    readings = {card: reader.untaught().read(cv2.pyrDown(crop)) for card, crop in crops.items()}
    for card, reading in readings.items():
        if reading.face_probability < _FACE_CHANCE:
            raise LessonError("doubt", f"the picture of {card} shows no card's face")
        other = reading.card
        swapped = other and other != card and other in readings and readings[other].card == card
        if swapped and reading.confidence > SURE_CONFIDENCE:
            raise LessonError("doubt", f"the picture of {card} seems to show {other}")
    _check_distinct(reader, crops)
    return Lesson(crops)


def correlations(reader: Reader, crops: Iterable[Picture]) -> NDArray[Any]:
    """How alike each two crops of a deck look to the reader, up to 1. A crop and itself have 0."""
    small = map(cv2.pyrDown, crops)
    embeddings = np.array([reader.embed(c)[1] + reader.embed(c[::-1, ::-1])[1] for c in small])
    return np.asarray(np.corrcoef(embeddings - embeddings.mean(axis=0)) - np.eye(len(embeddings)))


def _check_distinct(reader: Reader, crops: Mapping[Card, Picture]) -> None:
    """Refuses two cards that look alike: one would be learnt under the name of a missing card."""
    alike = correlations(reader, crops.values())
    if alike.max() > _SAME_CARD_CORRELATION:
        first, second = (list(crops)[i] for i in divmod(int(alike.argmax()), len(crops)))
        raise LessonError("doubt", f"{first} and {second} look the same: is one card there twice?")


def _whole_picture_crop(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    return straighten(picture, Box.upright(width / 2, height / 2, width, height, 0), CROP_SCALE)
