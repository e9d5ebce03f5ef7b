"""A reader that remembers taught decks, and leans on one only for a crop that looks like it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.engine._cards import CARDS, Card
from kiebitz.hardware._frame import Picture
from kiebitz.vision._boxes import CROP_SIZE
from kiebitz.vision._networks import BACK, Reader, Reading

_SHARPNESS = 60  # turns a difference of cosines into log odds
_FAMILIAR, _VAGUE = 0.86, 0.02  # the cosine from which a crop is taken for a taught card


class TaughtReader(Reader):
    def __init__(self, reader: Reader, decks: Sequence[Mapping[Card, Picture]]) -> None:
        self._session, self._untaught = reader._session, reader
        self._decks = [_Memory(reader, deck) for deck in decks]

    def untaught(self) -> Reader:
        return self._untaught

    def read(self, crop: Picture) -> Reading:
        reading, embedding = self.embed(crop)
        likeness = max((deck.likeness(embedding) for deck in self._decks), key=np.max)
        trust = 1 / (1 + np.exp((_FAMILIAR - likeness.max()) / _VAGUE))
        faces = reading.odds[:BACK]
        recalled = np.exp(_SHARPNESS * (likeness - likeness.max())) * (faces + 1e-6) ** 0.25
        odds = reading.odds.copy()
        odds[:BACK] += trust * (recalled / recalled.sum() * faces.sum() - faces)
        return Reading(odds)


class _Memory:
    def __init__(self, reader: Reader, deck: Mapping[Card, Picture]) -> None:
        self._places = [CARDS.index(card) for card in deck]
        looks = np.array([[reader.embed(v)[1] for v in _views(crop)] for crop in deck.values()])
        # What all cards of the deck share says nothing about which one it is.
        self._usual = looks.mean(axis=(0, 1))
        self._looks = _unit(looks - self._usual)

    def likeness(self, embedding: NDArray[Any]) -> NDArray[Any]:
        """For each of the 36 cards, the cosine to its nearest view."""
        likeness = np.full(len(CARDS), -1.0)
        likeness[self._places] = (self._looks @ _unit(embedding - self._usual)).max(axis=1)
        return likeness


def _views(crop: Picture) -> Iterator[Picture]:
    """Either way up, as sharp as it was taught and as soft as a dim camera sees it."""
    sharp = cv2.resize(crop, CROP_SIZE, interpolation=cv2.INTER_AREA)
    for view in (sharp, cv2.GaussianBlur(sharp, (0, 0), 1)):
        yield from (view, view[::-1, ::-1])


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
