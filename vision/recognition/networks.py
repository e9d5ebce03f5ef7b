"""The two networks, run by ONNX Runtime: one finds cards, the other names them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from kiebitz.engine import CARDS, Card, Suit
from kiebitz.hardware import Picture
from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition.familiarity import ReaderCalibration

# The reader's outputs: the 36 cards in the order of CARDS, then these two.
BACK, NO_CARD = len(CARDS), len(CARDS) + 1
LABELS = len(CARDS) + 2

CARD_WIDTH = 30  # pixels: the locator finds cards within a quarter of this

_STRIDE_PIXELS = 16
_MIN_SCORE = 0.3
_SAME_CARD_IOU = 0.72  # from which two boxes are one card; a heap's cards come close to it
_SAME_CARD_LENGTHS = 0.25  # boxes whose centres are further apart cannot overlap so much
_DIMMEST_GREY_LEVEL, _HEADROOM_SCALE = 40, 1.15  # for brightening a dim picture

_UPRIGHT_CONFIDENCE = 0.99  # above it, a crop is not also read upside down
_LEAST_DOUBT_PROBABILITY = 0.05  # bounds the weight of a sure reading
_MIN_CANDIDATE_PROBABILITY = 0.002

# The reader is trained with these.
_DIMMEST_PAPER_GREY_LEVEL = 16
_MAX_PAPER_SCALE = 1.3  # glare is cut off at so many times the paper's brightness
_INPUT_MEAN, _INPUT_GAIN = 0.6, 3.5


class ModelError(Exception):
    """A model's file is missing or damaged."""


def _session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    # The networks are too small to gain from threads, and idle threads would spin.
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # it would grow with each new size of picture, for good
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class
        cause = "not an ONNX model" if path.exists() else "no such file"
        raise ModelError(f"{path}: {cause}") from error


class Locator:
    """Finds cards, face up or down, that are about `CARD_WIDTH` wide once the picture is scaled."""

    def __init__(self, path: Path) -> None:
        self._session = _session(path)

    def locate(self, picture: Picture, scale: float, threshold: float = _MIN_SCORE) -> list[Box]:
        """Boxes in the picture's own pixels, the surest first."""
        height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
        small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
        padded = cv2.copyMakeBorder(
            small, 0, -height % _STRIDE_PIXELS, 0, -width % _STRIDE_PIXELS, cv2.BORDER_REPLICATE
        )
        brightest = max(int(small[::3, ::3].max()), _DIMMEST_GREY_LEVEL)
        blob = cv2.dnn.blobFromImage(padded, 1 / min(255, _HEADROOM_SCALE * brightest), swapRB=True)
        rows = self._session.run(None, {"images": blob})[0][0].T
        rows = rows[rows[:, 4] >= threshold]
        rows = rows[np.argsort(-rows[:, 4])]
        boxes = (Box.upright(*row).moved(1 / scale) for row in rows[:, [0, 1, 2, 3, 5]].tolist())
        return _without_repeats([box for box in boxes if box.width > 0])


def _without_repeats(boxes: list[Box]) -> list[Box]:
    """The first box of each card."""
    centres = np.array([complex(box.x, box.y) for box in boxes])
    kept, is_left = [], np.ones(len(boxes), bool)
    for first, box in enumerate(boxes):
        if is_left[first]:
            kept.append(box)
            is_left[first] = False
            is_near = abs(centres - centres[first]) < _SAME_CARD_LENGTHS * box.length
            for other in np.flatnonzero(is_left & is_near):
                is_left[other] = box.iou(boxes[other]) < _SAME_CARD_IOU
    return kept


@dataclass(frozen=True, slots=True)
class Reading:
    """What the reader makes of one crop: a probability for each label."""

    probabilities: NDArray[Any]

    @property
    def label(self) -> int:
        return int(self.probabilities.argmax())

    @property
    def card(self) -> Card | None:
        """The likeliest card, unless a back or no card at all is likelier."""
        return CARDS[self.label] if self.label < BACK else None

    @property
    def confidence(self) -> float:
        return float(self.probabilities.max())

    @property
    def card_confidence(self) -> float:
        """Like `confidence`, but being sure that it is no card does not count."""
        return float(self.probabilities[:NO_CARD].max())

    @property
    def face_probability(self) -> float:
        """That it is a face-up card, whichever."""
        return float(self.probabilities[:BACK].sum())

    @property
    def suit_confidence(self) -> float:
        """That it is a card of the likeliest suit, whichever."""
        return float(self.probabilities[:BACK].reshape(len(Suit), -1).sum(axis=1).max())

    def agreement(self, other: Reading) -> float:
        """The chance that both name the same thing."""
        return float(self.probabilities[:NO_CARD] @ other.probabilities[:NO_CARD])

    def merged(self, other: Reading) -> Reading:
        """Averaged with another reading of the same card. The surer one counts for more."""
        doubts = (1 + _LEAST_DOUBT_PROBABILITY - r.card_confidence for r in (self, other))
        weights = [1 / doubt**2 for doubt in doubts]
        return Reading(
            np.average([self.probabilities, other.probabilities], axis=0, weights=weights)
        )

    def candidates(self, most: int = 4) -> tuple[tuple[Card, float], ...]:
        """The likeliest cards, given that it is a face-up card."""
        faces = self.probabilities[:BACK] / self.probabilities[:BACK].sum()
        likeliest = (i for i in np.argsort(-faces)[:most] if faces[i] > _MIN_CANDIDATE_PROBABILITY)
        return tuple((CARDS[i], round(float(faces[i]), 4)) for i in likeliest)


def whiten(crop: Picture) -> NDArray[np.float32]:
    """The reader's input. Taking the paper as white undoes a dim, yellow lamp."""
    pixels = np.sort(crop[4:-4:4, 4:-4:4].reshape(-1, 3), axis=0)
    paper = np.maximum(pixels[len(pixels) * 9 // 10], _DIMMEST_PAPER_GREY_LEVEL).astype(np.float32)
    rgb = np.minimum(crop / paper, _MAX_PAPER_SCALE)[..., ::-1].transpose(2, 0, 1)
    return np.ascontiguousarray((rgb - _INPUT_MEAN) * _INPUT_GAIN, np.float32)


class Reader:
    """Names straightened crops, either way up."""

    def __init__(self, path: Path) -> None:
        self._session = _session(path)

    def read(self, crop: Picture) -> Reading:
        """Also reads a doubtful crop upside down: a box does not say which end is up."""
        first = self.glance(crop)
        if first.confidence > _UPRIGHT_CONFIDENCE:
            return first
        return first.merged(self.glance(crop[::-1, ::-1]))

    def glance(self, crop: Picture) -> Reading:
        """A reading one way up only."""
        return self.embed(crop)[0]

    def embed(self, crop: Picture) -> tuple[Reading, NDArray[Any]]:
        """The network's own reading, and a vector that is near for crops that look alike."""
        probabilities, embedding = self._session.run(None, {"crops": whiten(crop)[None]})
        return Reading(probabilities[0]), embedding[0]

    def untaught(self) -> Reader:
        return self

    def read_all(self, crops: Sequence[Picture]) -> Reading:
        """The mean reading of several crops of the same card."""
        return Reading(np.mean([self.read(crop).probabilities for crop in crops], axis=0))


@dataclass(frozen=True)
class Networks:
    locator: Locator
    reader: Reader
    calibration: ReaderCalibration = field(default_factory=ReaderCalibration)

    @classmethod
    def load(cls, folder: Path) -> Networks:
        try:
            calibration = ReaderCalibration.load(folder / "reader.json")
        except (OSError, TypeError, ValueError) as error:
            raise ModelError(f"{folder / 'reader.json'}: not a reader's calibration") from error
        return cls(Locator(folder / "locator.onnx"), Reader(folder / "reader.onnx"), calibration)

    def untaught(self) -> Networks:
        return replace(self, reader=self.reader.untaught())
