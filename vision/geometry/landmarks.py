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

_SIDE_PIXELS = 360  # to which the picture's shorter side is scaled
_KEPT_CORNERS, _SOUGHT_CORNERS = 800, 3000  # during play, cards and hands have the strongest
_CARD_MARGIN_SCALE = 1.5
_CONTRAST_CLIP_LIMIT = 3
_MIN_MATCHES = 12
_INLIER_PIXELS = 4.0
_MIN_ZOOM, _MAX_ZOOM = 0.6, 1.6  # chance matches fit a table shrunk to a dot
_MIN_SPREAD_PIXELS = 0.6 * _SIDE_PIXELS  # what has moved must be larger than a tray or a newspaper


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Corners in the table's grain and edge: where each lies, and its ORB descriptor."""

    places: NDArray[Any]
    marks: NDArray[Any]

    @classmethod
    def of(cls, picture: Picture, but: Sequence[Box] = (), most: int = _KEPT_CORNERS) -> Landmarks:
        """Those of a picture, except on its cards, which will lie elsewhere tomorrow."""
        scale = _SIDE_PIXELS / min(picture.shape[:2])
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        mask = np.full(small.shape, 255, np.uint8)
        for card in but:
            cv2.fillConvexPoly(
                mask, card.grown(_CARD_MARGIN_SCALE).moved(scale).corners.astype(np.int32), (0,)
            )
        orb = cv2.ORB.create(most, nlevels=3, edgeThreshold=16, fastThreshold=5)
        points, marks = orb.detectAndCompute(
            cv2.createCLAHE(_CONTRAST_CLIP_LIMIT).apply(small), mask
        )
        places = np.array([point.pt for point in points], np.float32).reshape(-1, 2)
        return cls(places, marks if points else np.empty((0, 32), np.uint8))

    def drift(self, picture: Picture) -> float | None:
        """How far the table has moved, as a share of the shorter side. None if it cannot tell."""
        now = Landmarks.of(picture, most=_SOUGHT_CORNERS)
        if min(len(self.places), len(now.places)) < _MIN_MATCHES:
            return None
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(self.marks, now.marks)
        before = self.places[[match.queryIdx for match in matches]]
        after = now.places[[match.trainIdx for match in matches]]
        if len(matches) < _MIN_MATCHES:
            return None
        warp, fits = cv2.estimateAffinePartial2D(
            before, after, ransacReprojThreshold=_INLIER_PIXELS
        )
        if warp is None or fits.sum() < _MIN_MATCHES:
            return None
        if not _MIN_ZOOM < np.hypot(*warp[0, :2]) < _MAX_ZOOM:
            return None
        before, after = before[fits.ravel() > 0], after[fits.ravel() > 0]
        if np.ptp(before, axis=0).max() < _MIN_SPREAD_PIXELS:
            return None
        return float(np.median(np.linalg.norm(after - before, axis=1))) / _SIDE_PIXELS
