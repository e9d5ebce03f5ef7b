"""Noticing that the camera has been moved, without keeping a picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from kiebitz.hardware import Picture
from kiebitz.vision.geometry.boxes import Box

_SIDE = 360  # pixels to which the picture's shorter side is scaled
_KEPT, _SOUGHT = 800, 3000  # during play, cards and hands have the strongest corners
_FEWEST = 12
_SAME_PLACE = 4.0  # pixels
_SPREAD = 0.6 * _SIDE  # what has moved as one must be larger than a tray or a newspaper


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Corners in the table's grain and edge: where each lies, and its ORB descriptor."""

    places: NDArray[Any]
    marks: NDArray[Any]

    @classmethod
    def of(cls, picture: Picture, but: Sequence[Box] = (), most: int = _KEPT) -> Landmarks:
        """Cards are left out, since they will lie elsewhere tomorrow."""
        scale = _SIDE / min(picture.shape[:2])
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        mask = np.full(small.shape, 255, np.uint8)
        for card in but:
            cv2.fillConvexPoly(mask, card.grown(1.5).moved(scale).corners.astype(np.int32), (0,))
        orb = cv2.ORB.create(most, nlevels=3, edgeThreshold=16, fastThreshold=5)
        points, marks = orb.detectAndCompute(cv2.createCLAHE(3).apply(small), mask)
        places = np.array([point.pt for point in points], np.float32).reshape(-1, 2)
        return cls(places, marks if points else np.empty((0, 32), np.uint8))

    def drift(self, picture: Picture) -> float | None:
        """How far the table has moved, as a share of the shorter side. None if it cannot tell."""
        now = Landmarks.of(picture, most=_SOUGHT)
        if min(len(self.places), len(now.places)) < _FEWEST:
            return None
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(self.marks, now.marks)
        before = self.places[[match.queryIdx for match in matches]]
        after = now.places[[match.trainIdx for match in matches]]
        if len(matches) < _FEWEST:
            return None
        warp, fits = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=_SAME_PLACE)
        if warp is None or fits.sum() < _FEWEST:
            return None
        if not 0.6 < np.hypot(*warp[0, :2]) < 1.6:  # chance matches fit a table shrunk to a dot
            return None
        before, after = before[fits.ravel() > 0], after[fits.ravel() > 0]
        if np.ptp(before, axis=0).max() < _SPREAD:
            return None
        return float(np.median(np.linalg.norm(after - before, axis=1))) / _SIDE
