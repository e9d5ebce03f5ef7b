"""Looks through a picture for the faces of cards of any size.

Reading is what takes the time. So the search goes from large cards to small ones, and reads
nothing that lies within a card of which it is sure.
"""

from __future__ import annotations

from collections.abc import Sequence

from kiebitz.hardware import Picture
from kiebitz.vision.geometry import CROP_SIZE, Box, straighten
from kiebitz.vision.recognition.faces import (
    NESTED_SHARE,
    Face,
    by_card,
    is_card_shaped,
    is_piece,
    medoid,
    surest_first,
)
from kiebitz.vision.recognition.networks import CARD_WIDTH, Networks, Reading
from kiebitz.vision.recognition.pyramid import Level, look_closely, pyramid

_MOST_EMPTY_WINDOWS = 5  # in a row, after which the rest of a level is left out
_MOST_SECOND_LOOKS = 2
_FARTHEST_WIDTH_SHARE = 0.25  # of the smallest known card: no table is deep enough for less
_SAME_BOX_IOU = 0.7

_MARGIN_SCALES = 0.96, 1, 1.04
_EMPTY_PROBABILITY, _WORTH_READING_PROBABILITY = 0.1, 0.4
_FACE_PROBABILITY, _SURELY_A_FACE_PROBABILITY = 0.5, 0.9
_NEARLY_SURE_CONFIDENCE = 0.8  # below which more reading would not name a card
# A card is settled, and no better box is looked for, if one box reads so well, or two boxes do.
_SETTLED_CONFIDENCE, _TWICE_SETTLED_CONFIDENCE = 0.99, 0.95


class FaceSearch:
    """The faces in a picture, apart from those of the cards that are `known`."""

    def __init__(self, networks: Networks, picture: Picture, known: Sequence[Box] = ()) -> None:
        self._networks, self._picture, self.known = networks, picture, list(known)
        self._settled: list[Face] = []
        self._doubtful: list[Face] = []
        self._empty: list[Box] = []
        self._levels = pyramid(picture)
        for level in self._levels:
            smallest = min((box.width for box in self.known), default=0)
            if CARD_WIDTH / level.scale >= _FARTHEST_WIDTH_SHARE * smallest:
                self._look_at(level)

    @property
    def leaves_doubt(self) -> bool:
        """Whether it has settled no card, or not all."""
        doubtful = (group[0].reading for group in self._doubtful_cards())
        return not self._settled or any(r.face_probability > _FACE_PROBABILITY for r in doubtful)

    def settle(self, face: Face) -> None:
        self._settled.append(face)
        self.known.append(face.box)

    def look_again(self) -> None:
        """Looks for better boxes around doubtful cards, first those that a known one may cover."""
        doubtful = [group[0].box for group in self._doubtful_cards()]
        doubtful.sort(key=lambda box: not any(map(box.shared_area, self.known)))
        for around in doubtful[:_MOST_SECOND_LOOKS]:
            for box in look_closely(self._networks.locator, self._picture, around):
                self._read(box)

    def faces(self) -> list[Face]:
        """The settled cards, and the best box of each of the others."""
        faces = [group[0] for group in by_card(self._settled)]
        faces += map(self._best_of, self._doubtful_cards())
        whole = [face.box for face in faces if face.is_named]
        return [
            face
            for face in surest_first(faces)
            if face.reading.face_probability > _FACE_PROBABILITY
            and not any(is_piece(face.box, other) for other in whole)
        ]

    def _look_at(self, level: Level) -> None:
        empty = 0
        for boxes in level.look(self._networks.locator, self.known):
            found = max(map(self._read, boxes), default=0) > _SURELY_A_FACE_PROBABILITY
            if (empty := 0 if found else empty + 1) >= _MOST_EMPTY_WINDOWS:
                return

    def _read(self, box: Box) -> float:
        """Reads a box that shows something new. Returns the probability that this is a face."""
        if self._is_known(box) or any(box.iou(empty) > _SAME_BOX_IOU for empty in self._empty):
            return 0
        level = self._level_for(box)
        reading = self._networks.reader.glance(straighten(level.picture, box.moved(level.scale)))
        if self._is_settled_by(face := Face(box, reading)):
            self.settle(face)
        elif reading.face_probability > _WORTH_READING_PROBABILITY:
            self._doubtful.append(face)
        elif reading.face_probability < _EMPTY_PROBABILITY:
            self._empty.append(box)
        return reading.face_probability

    def _is_settled_by(self, face: Face) -> bool:
        card, confidence = face.reading.card, face.reading.confidence
        if not card or confidence <= _TWICE_SETTLED_CONFIDENCE:
            return False
        return confidence > _SETTLED_CONFIDENCE or any(
            other.reading.confidence > _TWICE_SETTLED_CONFIDENCE and face.is_same_card(other)
            for other in self._doubtful
            if other.reading.card == card
        )

    def _level_for(self, box: Box) -> Level:
        """The smallest that shows all the detail that the reader can use."""
        sharp = (level for level in self._levels if box.width * level.scale >= CROP_SIZE[0])
        return next(sharp, Level(self._picture, 1))

    def _is_known(self, box: Box) -> bool:
        """Whether it lies mostly on cards that are known."""
        return sum(map(box.shared_area, self.known)) > NESTED_SHARE * box.area

    def _doubtful_cards(self) -> list[list[Face]]:
        return by_card(face for face in self._doubtful if not self._is_explained(face))

    def _is_explained(self, face: Face) -> bool:
        """Whether it is a poor box on a known card, or one around several."""
        box = face.box
        if any(map(face.is_same_card, self._settled)):
            return True
        if any(is_card_shaped(card) and is_piece(card, box) for card in self.known):
            return True
        if face.is_named:  # in a heap, a card may lie wholly on and under several others
            return any(box.shared_area(card) > NESTED_SHARE * box.area for card in self.known)
        return self._is_known(box) or any(is_piece(card, box) for card in self.known)

    def _best_of(self, group: list[Face]) -> Face:
        if group[0].reading.confidence < _NEARLY_SURE_CONFIDENCE:
            return group[0]
        box = medoid(group)
        picture, scale = self._level_for(box)
        return Face(box, read_with_margins(self._networks, picture, box.moved(scale)))


def read_with_margins(networks: Networks, picture: Picture, box: Box) -> Reading:
    """The mean reading over several margins, which a lucky misreading does not survive."""
    return networks.reader.read_all([straighten(picture, box.grown(by)) for by in _MARGIN_SCALES])
