"""A recording as a camera."""

import os
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import cv2

from kiebitz.hardware.containers import is_cut_off
from kiebitz.hardware.frame import CameraError, Clock, Frame

MOST_PIXELS = 4096 * 2304

_CLOSEST = 0.024  # seconds between two frames: all of 30 a second, half of 60
_LONGEST_NAP = 0.02  # the clock may run faster than ours

# FFmpeg writes its complaints to standard error. OpenCV reads this when it first opens a video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


class VideoFile:
    """Frames as fast as they decode and stamped with their time in the file, or paced by a clock.

    `size` is the upright picture's width and height, `seconds` the length if the file tells it.
    Raises `CameraError` at once for a file that is no whole video.
    """

    def __init__(self, path: Path, clock: Clock | None = None) -> None:
        self.path, self._clock = path, clock
        with self._opened() as video:
            width, height = (
                video.get(cv2.CAP_PROP_FRAME_WIDTH),
                video.get(cv2.CAP_PROP_FRAME_HEIGHT),
            )
            if width * height > MOST_PIXELS:
                raise self._error(f"{width:.0f}×{height:.0f} is larger than 4K (4096×2304 pixels)")
            count, rate = video.get(cv2.CAP_PROP_FRAME_COUNT), video.get(cv2.CAP_PROP_FPS)
            if not video.grab():
                raise self._error("not a video, or a damaged one")
            if not video.grab():
                raise self._error("a single picture, not a video")
        self.size = int(width), int(height)
        self.seconds = count / rate if count > 0 and rate > 0 else None

    def frames(self) -> Generator[Frame, None, None]:
        with self._opened() as video:
            start = self._clock() if self._clock else 0
            for seconds in self._moments(video):
                whole, picture = video.retrieve()
                if not whole:
                    raise self._error(f"the video is damaged after {seconds:.0f} s")
                yield Frame(
                    _wait(self._clock, start + seconds) if self._clock else seconds, picture
                )

    def _moments(self, video: cv2.VideoCapture) -> Iterator[float]:
        """Steps through the video, and stops at each frame that is worth turning into BGR."""
        step = 1 / max(video.get(cv2.CAP_PROP_FPS), 1)
        now, given = -step, -1.0
        while _grab(video):
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            now = stamp if stamp > now else now + step  # a raw stream has no stamps
            if now - given >= _CLOSEST:
                given = now
                yield now
        # The stated length may be that of the sound, or include what was trimmed away.
        if self.seconds and now < 0.8 * self.seconds - 20:
            raise self._error(f"the video is damaged after {now:.0f} of {self.seconds:.0f} s")

    @contextmanager
    def _opened(self) -> Iterator[cv2.VideoCapture]:
        """FFmpeg gets the open file and not its name, in which it would look for patterns."""
        try:
            file = self.path.open("rb")
        except OSError as error:
            raise self._error(error.strerror or "cannot be read") from None
        with file:
            if not file.seekable():
                raise self._error("not a file")
            if not file.peek(1):
                raise self._error("the file is empty")
            if is_cut_off(file):
                raise self._error("the video is cut off")
            file.seek(0)
            with _hushed():
                # More threads would finish sooner, but burn more CPU and hold more frames.
                video = cv2.VideoCapture(
                    cast("Any", file), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1]
                )
            try:
                if not video.isOpened():
                    raise self._error("not a video, or a damaged one")
                video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
                yield video
            finally:
                video.release()

    def _error(self, cause: str) -> CameraError:
        return CameraError(f"{self.path}: {cause}")


def _grab(video: cv2.VideoCapture) -> bool:
    """OpenCV answers a broken frame as it does the end, so try on for a few seconds' worth."""
    return any(video.grab() for _ in range(100))


def _wait(clock: Clock, until: float) -> float:
    while (now := clock()) < until:
        time.sleep(min(until - now, _LONGEST_NAP))
    return now


@contextmanager
def _hushed() -> Iterator[None]:
    level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        yield
    finally:
        cv2.utils.logging.setLogLevel(level)
