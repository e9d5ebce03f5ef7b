"""A recording as a camera."""

import os
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

import cv2

from kiebitz.hardware.frame import CameraError, Clock, Frame
from kiebitz.hardware.opencv_log import opencv_log_silenced
from kiebitz.hardware.size_limits import FRAME_LIMITS

_MIN_FRAME_GAP_SECONDS = 0.024  # keeps all of 30 frames a second, and half of 60
_MAX_SLEEP_SECONDS = 0.02  # the clock may run faster than ours
_MAX_BROKEN_FRAMES = 100  # in a row
_MAX_STATED_SECONDS = 7 * 24 * 3600  # an AVI that was written to a pipe claims years
# The stated length may be that of the sound, or include what was trimmed away.
_MIN_PLAYED_SHARE, _LENGTH_SLACK_SECONDS = 0.8, 20

# FFmpeg writes its complaints to standard error. OpenCV reads this when it first opens a video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


class VideoFile:
    """A video file's frames: paced by a clock, or else at full speed with their times in the file.

    `size` is the upright picture's width and height, `seconds` the length if the file tells it.
    Raises `CameraError` at once for a file that is not a whole video of a usable size.
    """

    def __init__(self, path: Path, clock: Clock | None = None) -> None:
        self.path, self._clock = path, clock
        self._check_file()
        with self._opened() as video:
            width = int(video.get(cv2.CAP_PROP_FRAME_WIDTH))
            height = int(video.get(cv2.CAP_PROP_FRAME_HEIGHT))
            if width and height and (fault := FRAME_LIMITS.fault(width, height)):
                raise self._error(fault)
            count, rate = video.get(cv2.CAP_PROP_FRAME_COUNT), video.get(cv2.CAP_PROP_FPS)
            if not video.grab():
                raise self._error("not a video, or a damaged one")
            if not video.grab():
                raise self._error("a single picture, not a video")
        self.size = width, height
        self.seconds = count / rate if 0 < count < rate * _MAX_STATED_SECONDS else None

    def frames(self) -> Generator[Frame, None, None]:
        with self._opened() as video:
            start = self._clock() if self._clock else 0
            for seconds in self._frame_times(video):
                decoded, picture = video.retrieve()
                if not decoded:
                    raise self._error(f"the video is damaged after {seconds:.0f} s")
                yield Frame(
                    _wait_until(self._clock, start + seconds) if self._clock else seconds, picture
                )

    def _frame_times(self, video: cv2.VideoCapture) -> Iterator[float]:
        """Advances the video, and yields the time of each frame that is to be kept."""
        step = 1 / max(video.get(cv2.CAP_PROP_FPS), 1)
        now, last_kept = -step, -1.0
        while _grab(video):
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            now = stamp if stamp > now else now + step  # a raw stream has no stamps
            if now - last_kept >= _MIN_FRAME_GAP_SECONDS:
                last_kept = now
                yield now
        if self.seconds and now < _MIN_PLAYED_SHARE * self.seconds - _LENGTH_SLACK_SECONDS:
            raise self._error(f"the video is damaged after {now:.0f} of {self.seconds:.0f} s")

    def _check_file(self) -> None:
        from kiebitz.hardware.truncation import is_cut_off  # PyAV: 18 MB that a camera can spare

        with self._file() as file:
            if not file.seekable():
                raise self._error("not a file")
            if not file.peek(1):
                raise self._error("the file is empty")
            if is_cut_off(file):
                raise self._error("the video is cut off")

    def _file(self) -> BufferedReader:
        try:
            return self.path.open("rb")
        except OSError as error:
            raise self._error(error.strerror or "cannot be read") from None

    @contextmanager
    def _opened(self) -> Iterator[cv2.VideoCapture]:
        """FFmpeg gets the open file and not its name, in which it would look for patterns."""
        with self._file() as file:
            with opencv_log_silenced():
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
    return any(video.grab() for _ in range(_MAX_BROKEN_FRAMES))


def _wait_until(clock: Clock, time_due: float) -> float:
    while (now := clock()) < time_due:
        time.sleep(min(time_due - now, _MAX_SLEEP_SECONDS))
    return now
