"""Fits a reader's calibration on new crops of the training decks, and of forgeries of them."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

import numpy as np
from numpy.random import Generator
from rich.progress import Progress

from kiebitz.hardware import Picture
from kiebitz.models.synthetic import Art, forged_crop, true_crop
from kiebitz.vision.recognition import BACK, SURE_CONFIDENCE, Reader, ReaderCalibration

_SEED = 3  # training draws its crops with other seeds
# Likelier than not, but never sure. Forgeries cannot tell: the reader was trained on their odds.
_UNKNOWN_CEILING = 0.65


def calibrate(reader: Reader, art: Art, crops: int, progress: Progress) -> ReaderCalibration:
    """Reads so many crops of each kind. Forgeries stand in for the prints that it does not know."""
    rng = np.random.default_rng(_SEED)
    known, unknown = (
        _sure_share(reader, progress.track(islice(kind, crops), crops, description="Calibration"))
        for kind in ((true_crop(rng, art)[0] for _ in count()), _unknown_prints(rng, art))
    )
    return ReaderCalibration(known, unknown, _UNKNOWN_CEILING)


def _unknown_prints(rng: Generator, art: Art) -> Iterator[Picture]:
    """Forgeries, but for those that can only be one card."""
    forgeries = (forged_crop(rng, art) for _ in count())
    return (crop for crop, odds in forgeries if odds.max() < 1)


def _sure_share(reader: Reader, crops: Iterable[Picture]) -> float:
    """By Laplace's rule, so that it is never 0 or 1."""
    faces = np.array([reader.read(crop).probabilities[:BACK] for crop in crops])
    sure = faces.max(axis=1) / faces.sum(axis=1) > SURE_CONFIDENCE
    return round(float((sure.sum() + 1) / (len(sure) + 2)), 4)
