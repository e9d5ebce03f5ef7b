"""The thumbnails of the last few seconds: what is moving, and when a thing came or went."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np

from kiebitz.vision.geometry import Box, PixelArea
from kiebitz.vision.tracking.patches import Patch, Thumbnail

_MOVING_SHARE = 0.15  # of its pixels, from which a thing is not at rest
_SUBPIXEL_BITS = 4


@dataclass(frozen=True, slots=True)
class MotionHistory:
    """Thumbnails, oldest first. Boxes are in a frame's pixels, which `scale` turns into theirs."""

    thumbnails: tuple[Thumbnail, ...]
    scale: float
    area: PixelArea
    _arrivals: dict[tuple[Box, ...], int] = field(default_factory=dict, init=False, repr=False)

    @property
    def latest(self) -> Thumbnail:
        return self.thumbnails[-1]

    def patch(self, box: Box, *holes: Box) -> Patch:
        """What the latest thumbnail shows in the box, outside the holes."""
        mask = np.zeros(self.latest.motion.shape, np.uint8)
        for shape in (box, *holes):
            corners = np.round((shape.corners * self.scale - 0.5) * 2**_SUBPIXEL_BITS)
            fill = (int(shape is box),)
            cv2.fillConvexPoly(mask, corners.astype(np.int32), fill, shift=_SUBPIXEL_BITS)
        pixels = np.flatnonzero(mask)
        return Patch(pixels, self.latest.brightness.ravel()[pixels])

    def moving_share(self, patch: Patch) -> float:
        moving = self.latest.motion.ravel()[patch.pixels]
        return int(np.count_nonzero(moving)) / max(1, len(moving))

    def is_moving(self, patch: Patch) -> bool:
        return self.moving_share(patch) >= _MOVING_SHARE

    def arrival(self, box: Box, *holes: Box) -> int:
        """The index of the first thumbnail that shows that patch: 0 if it was there all along."""
        key = box, *holes
        if key not in self._arrivals:
            patch = self.patch(box, *holes)
            shown = (i for i, thumbnail in enumerate(self.thumbnails) if patch.matches(thumbnail))
            self._arrivals[key] = next(shown, len(self.thumbnails) - 1)
        return self._arrivals[key]

    def last_seen(self, patch: Patch) -> int:
        """The index of the last thumbnail that shows the patch, or else 0."""
        backwards = reversed(range(len(self.thumbnails)))
        return next((i for i in backwards if patch.matches(self.thumbnails[i])), 0)
