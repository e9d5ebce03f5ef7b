"""Beer mats. One counts when it is pushed into the middle, and again only after it has left."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2

from kiebitz.hardware import CARD_MM, MARKER_IDS, MARKER_MM, MARKERS, MAT_MM
from kiebitz.vision import MatSighting
from kiebitz.vision.geometry import Box
from kiebitz.vision.tracking.motion_gate import Look
from kiebitz.vision.tracking.motion_history import STIRRING, Patch

_SEARCH_WIDTH = 42  # pixels to which a marker is scaled: seven to a cell
_MIDDLE = 0.85  # the offset up to which a mat is in the middle


@dataclass(frozen=True, slots=True)
class _Mat:
    """Where a mat was last seen. `spent` holds from its raise until it has left the middle."""

    box: Box
    patch: Patch
    spent: bool
    gone: bool = False


class MatTracker:
    def __init__(self) -> None:
        settings = cv2.aruco.DetectorParameters()
        settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 15
        settings.errorCorrectionRate = 0  # a glass on the marker must hide it
        settings.minMarkerPerimeterRate = 0.2
        self._detector = cv2.aruco.ArucoDetector(MARKERS, settings)
        self._mats: dict[int, _Mat] = {}

    def see(self, look: Look, cards: Sequence[Box]) -> Iterator[MatSighting]:
        past, shown = look.past, dict(self._markers(look))
        for column, box in shown.items():
            patch = past.patch(box)
            if past.stir(patch) > STIRRING:
                continue
            last, inside = self._mats.get(column), look.region.offset(box) <= _MIDDLE
            raised = inside and _was_pushed(look, box, last)
            spent = raised or (inside and last is not None and last.spent)
            self._mats[column] = _Mat(box, patch, spent)
            if raised:
                came = past.arrival(patch)
                yield MatSighting(past.glimpses[came].time, column, past.came_from(patch, came))
        for column, mat in self._mats.items():
            hidden = past.stir(mat.patch) > STIRRING or any(map(mat.box.shared_area, cards))
            if column not in shown and not hidden and mat.patch.likeness(past.now) < 0.4:
                self._mats[column] = _Mat(mat.box, mat.patch, mat.spent, gone=True)

    def _markers(self, look: Look) -> Iterator[tuple[int, Box]]:
        """Each mat's column and its whole outline."""
        scale = _SEARCH_WIDTH / (look.region.card_width * MARKER_MM / CARD_MM)
        grey = cv2.cvtColor(look.picture, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(cv2.blur(grey, (2, 2)), None, fx=scale, fy=scale)
        outlines, ids, _ = self._detector.detectMarkers(small)
        for corners, marker in zip(outlines, ids.ravel().tolist() if outlines else (), strict=True):
            box = Box.fitting(corners.reshape(4, 2))
            if marker in MARKER_IDS and 0.55 < box.width / _SEARCH_WIDTH < 1.8:
                box = box.moved(1 / scale, *look.region.corner)
                yield MARKER_IDS.index(marker), box.grown(MAT_MM / MARKER_MM)


def _was_pushed(look: Look, box: Box, last: _Mat | None) -> bool:
    # Lifting a glass also makes a marker appear, but then the mat's corners were there before.
    glass = box._replace(angle=box.angle + math.pi / 4).grown(0.95)
    if look.past.arrival(look.past.patch(box.grown(0.92), glass)) == 0:
        return False
    if last is None:
        return True
    if last.spent:
        return last.gone and box.distance(last.box) > 0.1 * box.width
    return box.distance(last.box) > 0.7 * box.width
