"""Picks the key frames, in which something has come to rest. Cheap enough for every frame."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from kiebitz.hardware import Frame, Picture
from kiebitz.vision.geometry import Box, PixelArea, PlayArea, straighten
from kiebitz.vision.tracking.motion_history import MotionHistory
from kiebitz.vision.tracking.patches import THUMBNAIL_CARD_PIXELS, Thumbnail, dilated

TICK_SECONDS = 0.5  # between two reports that nothing has happened

_HISTORY_SECONDS = 4.0
_KEY_FRAME_GAP_SECONDS = 0.12  # at least
_MOVED_LOG_BRIGHTNESS = 0.1  # since the frame before
_CHANGED_LOG_BRIGHTNESS = 0.16  # since the last key frame
_CARD_AREA_PIXELS = 1.75 * THUMBNAIL_CARD_PIXELS**2
_CALM_CARD_AREAS = 0.02  # with less motion, the play area is calm
_CHANGE_WHEN_CALM_CARD_AREAS, _CHANGE_IN_MOTION_CARD_AREAS = 0.1, 0.3  # that make a key frame
_BLACK_GREY_LEVELS = 16  # added so that noise in the dark is no motion
# Brightness is compared as a logarithm, so that a dimmed lamp only adds a constant.
_LOG_BRIGHTNESS = np.log(np.arange(256, dtype=np.float32) + _BLACK_GREY_LEVELS)
_BGR_WEIGHTS = np.array([[0.45, 0.4, 0.15]])  # mostly blue, in which paper differs from wood


@dataclass(frozen=True, slots=True)
class KeyFrame:
    """The play area's window at full resolution, and the seconds that led up to it."""

    time: float
    picture: Picture
    area: PixelArea
    history: MotionHistory

    def crop(self, box: Box, times: int = 1) -> Picture:
        """The straightened card in a box, which is in the pixels of the whole frame."""
        left, top = self.area.window_origin
        return straighten(self.picture, box.moved(1, -left, -top), times)


class MotionGate:
    """Compares each frame with the one before, and what is still in it with the last key frame."""

    def __init__(self, area: PlayArea) -> None:
        self._play_area = area
        self._shape: tuple[int, ...] = ()
        self._key_frame_time = float("-inf")
        self._awaits_calm = True  # one more key frame is due once nothing moves

    def key_frames(self, frames: Iterable[Frame]) -> Iterator[KeyFrame | float]:
        """Each key frame, and between them now and then the time: a pause is evidence too."""
        reported = float("-inf")
        for frame in frames:
            key_frame = self.feed(frame)
            if key_frame or frame.time - reported >= TICK_SECONDS:
                reported = frame.time
                yield key_frame or frame.time

    def feed(self, frame: Frame) -> KeyFrame | None:
        """Takes the next frame, and gives it back if it is a key frame."""
        first = frame.picture.shape != self._shape
        if first:
            self._reset(frame.picture.shape)
        thumbnail = self._thumbnail(frame)
        self._thumbnails.append(thumbnail)
        while self._thumbnails[0].time < frame.time - _HISTORY_SECONDS:
            self._thumbnails.popleft()
        brightness, motion = thumbnail.brightness[self._window], thumbnail.motion[self._window]
        if first:
            self._reference = brightness.copy()
        elif frame.time - self._key_frame_time < _KEY_FRAME_GAP_SECONDS:
            return None
        calm = cv2.countNonZero(motion) < _CALM_CARD_AREAS * _CARD_AREA_PIXELS
        still = dilated(motion) == 0
        changed = (cv2.absdiff(brightness, self._reference) > _CHANGED_LOG_BRIGHTNESS) & still
        needed = _CHANGE_WHEN_CALM_CARD_AREAS if calm else _CHANGE_IN_MOTION_CARD_AREAS
        due = calm and self._awaits_calm
        if np.count_nonzero(changed) < needed * _CARD_AREA_PIXELS and not due:
            return None
        self._reference[still] = brightness[still]
        self._key_frame_time, self._awaits_calm = frame.time, not calm
        history = MotionHistory(tuple(self._thumbnails), self._scale, self._area)
        return KeyFrame(frame.time, frame.picture[self._area.window].copy(), self._area, history)

    def _reset(self, shape: tuple[int, ...]) -> None:
        self._shape, self._area = shape, self._play_area.in_pixels(shape[1], shape[0])
        self._scale = scale = THUMBNAIL_CARD_PIXELS / self._area.card_width
        self._size = round(shape[1] * scale), round(shape[0] * scale)
        self._window = tuple(
            slice(round(part.start * scale), round(part.stop * scale)) for part in self._area.window
        )
        self._thumbnails: deque[Thumbnail] = deque()
        self._awaits_calm = True

    def _thumbnail(self, frame: Frame) -> Thumbnail:
        # Sampling at twice the size and halving is ten times quicker than averaging every pixel.
        double = cv2.resize(frame.picture, (2 * self._size[0], 2 * self._size[1]))
        small = cv2.resize(double, self._size, interpolation=cv2.INTER_AREA)
        brightness = cv2.LUT(cv2.transform(small, _BGR_WEIGHTS), _LOG_BRIGHTNESS)
        if not self._thumbnails:
            return Thumbnail(frame.time, brightness, np.zeros(brightness.shape, np.uint8))
        before = self._thumbnails[-1].brightness
        # The median change is the lamp's.
        shifts = (brightness[::4, ::4] - before[::4, ::4]).ravel()
        brightness -= np.partition(shifts, len(shifts) // 2)[len(shifts) // 2]
        motion = cv2.absdiff(brightness, before) > _MOVED_LOG_BRIGHTNESS
        return Thumbnail(frame.time, brightness, motion.view(np.uint8))
