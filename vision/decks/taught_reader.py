"""A reader that compares each crop with the taught decks, and trusts one only if it is alike."""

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

_VIEWS_PER_CARD = 8
_VIEW_JITTER_SHARE = 0.03  # of the card's size, and radians for its angle
_VIEW_SIZE_SHARE = 0.93
_VIEW_GAMMAS, _VIEW_BLUR_PIXELS = (0.7, 1.4), (0.2, 1.1)
_WHITENING_FLOOR = 3  # times the mean variance, added to that of each axis

_LOG_ODDS_PER_COSINE = 45
_READER_EXPONENT, _READER_FLOOR_CHANCE = 0.1, 1e-3  # the untaught reading still counts a little
# The cosine from which a crop is taken for a taught card: of any deck, and of the one in play.
_MATCH_COSINE, _MATCH_IN_PLAY_COSINE = 0.86, 0.6
_TRUST_RISES_OVER_COSINE = 0.02
# A deck is in play if it has matched so many of the latest crops that surely showed a face.
_RECENT_CROPS, _IN_PLAY_MATCHES, _IN_PLAY_SHARE = 30, 2, 1 / 3
_SURELY_A_FACE_CHANCE = 0.9


class TaughtReader(Reader):
    def __init__(self, reader: Reader, decks: Sequence[Mapping[Card, Picture]]) -> None:
        self._session, self._untaught = reader._session, reader
        self._decks = [_DeckEmbeddings(reader, deck) for deck in decks]

    def untaught(self) -> Reader:
        return self._untaught

    def read(self, crop: Picture) -> Reading:
        first, embedding = self.embed(crop)
        reading = self._either_way(crop, first)
        faces = reading.probabilities[:BACK]
        is_face = faces.sum() > _SURELY_A_FACE_CHANCE
        matches = (deck.match(embedding, is_face=is_face) for deck in self._decks)
        trust, cosines = max(matches, key=lambda match: (round(match[0], 1), match[1].max()))
        taught = np.zeros_like(reading.probabilities)
        taught[:BACK] = np.exp(_LOG_ODDS_PER_COSINE * (cosines - cosines.max()))
        taught[:BACK] *= (faces + _READER_FLOOR_CHANCE) ** _READER_EXPONENT
        return Reading(
            reading.probabilities + trust * (taught / taught.sum() - reading.probabilities)
        )


class _DeckEmbeddings:
    """The reader's embedding of each card of one taught deck."""

    def __init__(self, reader: Reader, deck: Mapping[Card, Picture]) -> None:
        self._indices = [CARDS.index(card) for card in deck]
        self._recent_matches: deque[bool] = deque(maxlen=_RECENT_CROPS)
        views = np.array(
            [[reader.embed(v)[1] for v in _varied_views(crop)] for crop in deck.values()]
        )
        cards = views.mean(axis=1)
        # What all cards share says nothing, and what differs between views of one says little.
        self._mean = cards.mean(axis=0)
        spread, axes = np.linalg.eigh(np.cov(np.concatenate(views - cards[:, None]).T))
        scales = np.sqrt(spread + _WHITENING_FLOOR * spread.mean())
        self._whitening = (axes / scales).astype(np.float32)
        self._cards = self._normalised(cards)

    def match(self, embedding: NDArray[Any], *, is_face: bool) -> tuple[float, NDArray[Any]]:
        """How far to trust this deck, and the cosine to each of the 36 cards."""
        cosines = np.full(len(CARDS), -1.0)
        cosines[self._indices] = self._cards @ self._normalised(embedding)
        if is_face:
            self._recent_matches.append(bool(cosines.max() > _MATCH_COSINE))
        recent = self._recent_matches
        in_play = sum(recent) >= max(_IN_PLAY_MATCHES, _IN_PLAY_SHARE * len(recent))
        least = _MATCH_IN_PLAY_COSINE if in_play else _MATCH_COSINE
        return 1 / (1 + math.exp((least - cosines.max()) / _TRUST_RISES_OVER_COSINE)), cosines

    def _normalised(self, embeddings: NDArray[Any]) -> NDArray[Any]:
        vectors = (embeddings - self._mean) @ self._whitening
        return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _varied_views(crop: Picture) -> Iterator[Picture]:
    """Views of a card: either way up, cut out a little differently, in other light and focus."""
    rng, (length, width) = np.random.default_rng(0), crop.shape[:2]
    framed = np.pad(crop, ((width // 2,) * 2,) * 2 + ((0, 0),), "edge")
    for number in range(_VIEWS_PER_CARD):
        x, y, across, along, turn = rng.normal(0, _VIEW_JITTER_SHARE, 5) * (number > 1)
        centre = width * (1 + x), (length + width) / 2 + width * y
        sides = width * (_VIEW_SIZE_SHARE + across), length * (_VIEW_SIZE_SHARE + along)
        view = straighten(framed, Box(*centre, *sides, turn + math.pi * number))
        curve = 255 * np.linspace(0, 1, 256) ** rng.uniform(*_VIEW_GAMMAS)
        blurred = cv2.GaussianBlur(view, (0, 0), rng.uniform(*_VIEW_BLUR_PIXELS))
        yield cv2.LUT(blurred, curve.astype(np.uint8))
