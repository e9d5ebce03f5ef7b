"""A reader that remembers taught decks, and leans on one only for crops that look like it."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.engine import CARDS, Card
from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition import BACK, Reader, Reading

_VIEWS = 8
_SHARPNESS = 45  # turns a difference of cosines into log odds
# The cosine from which a crop is taken for a taught card: of any deck, and of the one in play.
_UNMISTAKABLE, _FAMILIAR = 0.86, 0.6


class TaughtReader(Reader):
    def __init__(self, reader: Reader, decks: Sequence[Mapping[Card, Picture]]) -> None:
        self._session, self._untaught = reader._session, reader
        self._decks = [_Memory(reader, deck) for deck in decks]

    def untaught(self) -> Reader:
        return self._untaught

    def read(self, crop: Picture) -> Reading:
        first, embedding = self.embed(crop)
        reading = self._either_way(crop, first)
        faces = reading.odds[:BACK]
        recalls = (deck.recall(embedding, counts=faces.sum() > 0.9) for deck in self._decks)
        trust, likeness = max(recalls, key=lambda recall: (round(recall[0], 1), recall[1].max()))
        recalled = np.zeros_like(reading.odds)
        recalled[:BACK] = np.exp(_SHARPNESS * (likeness - likeness.max())) * (faces + 1e-3) ** 0.1
        return Reading(reading.odds + trust * (recalled / recalled.sum() - reading.odds))


class _Memory:
    def __init__(self, reader: Reader, deck: Mapping[Card, Picture]) -> None:
        self._places = [CARDS.index(card) for card in deck]
        self._lately: deque[bool] = deque(maxlen=30)
        views = np.array([[reader.embed(v)[1] for v in _views(crop)] for crop in deck.values()])
        cards = views.mean(axis=1)
        # What all cards share says nothing, and what differs between views of one says little.
        self._usual = cards.mean(axis=0)
        spread, axes = np.linalg.eigh(np.cov(np.concatenate(views - cards[:, None]).T))
        self._whitening = (axes / np.sqrt(spread + 3 * spread.mean())).astype(np.float32)
        self._cards = self._placed(cards)

    def recall(self, embedding: NDArray[Any], *, counts: bool) -> tuple[float, NDArray[Any]]:
        """How far to trust this deck, and the cosine to each of the 36 cards."""
        likeness = np.full(len(CARDS), -1.0)
        likeness[self._places] = self._cards @ self._placed(embedding)
        if counts:
            self._lately.append(bool(likeness.max() > _UNMISTAKABLE))
        in_play = sum(self._lately) >= max(2, len(self._lately) / 3)
        least = _FAMILIAR if in_play else _UNMISTAKABLE
        return 1 / (1 + math.exp((least - likeness.max()) / 0.02)), likeness

    def _placed(self, embeddings: NDArray[Any]) -> NDArray[Any]:
        vectors = (embeddings - self._usual) @ self._whitening
        return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _views(crop: Picture) -> Iterator[Picture]:
    """Either way up, cut out a little differently each time, and in other light and focus."""
    rng, (length, width) = np.random.default_rng(0), crop.shape[:2]
    framed = np.pad(crop, ((width // 2,) * 2,) * 2 + ((0, 0),), "edge")
    for number in range(_VIEWS):
        x, y, across, along, turn = rng.normal(0, 0.03, 5) * (number > 1)
        centre = width * (1 + x), (length + width) / 2 + width * y
        sides = width * (0.93 + across), length * (0.93 + along)
        view = straighten(framed, Box(*centre, *sides, turn + math.pi * number))
        curve = 255 * np.linspace(0, 1, 256) ** rng.uniform(0.7, 1.4)
        yield cv2.LUT(cv2.GaussianBlur(view, (0, 0), rng.uniform(0.2, 1.1)), curve.astype(np.uint8))
