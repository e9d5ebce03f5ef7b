"""The camera's two threads. One gates every frame, so that slow reading loses no card."""

from __future__ import annotations

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from enum import StrEnum
from typing import TypeAlias

import cv2

from kiebitz.hardware._frame import Camera, CameraError, Frame
from kiebitz.vision._area import PlayArea
from kiebitz.vision._gate import Gate, Look
from kiebitz.vision._networks import Eyes
from kiebitz.vision._sightings import Sighting
from kiebitz.vision._tracker import Tracker

Report: TypeAlias = Callable[[Sequence[Sighting], float, bool], None]

TICK = 0.5  # seconds between two reports that nothing has happened
_BACKLOG = 48  # looks that may wait, at about a megabyte each

_log = logging.getLogger(__name__)


class CameraState(StrEnum):
    NONE = "none"
    OFF = "off"
    STARTING = "starting"
    SEEING = "seeing"
    LOST = "lost"


class Watch:
    """`latest` is the last whole frame. Only the demo and the owner's set-up may show it."""

    def __init__(self, camera: Camera, eyes: Eyes, area: PlayArea) -> None:
        self.camera, self.eyes, self.area = camera, eyes, area
        self.state = CameraState.OFF
        self.latest: Frame | None = None
        self._report: Report = lambda *_: None
        self._tell: Callable[[CameraState], None] = lambda _: None
        self._stopping = threading.Event()
        self._switch = threading.Lock()
        self._threads: list[threading.Thread] = []

    def report_to(self, report: Report, tell: Callable[[CameraState], None]) -> None:
        self._report, self._tell = report, tell

    def start(self) -> None:
        with self._switch:
            if any(thread.is_alive() for thread in self._threads):
                return
            self._stopping.clear()
            self._become(CameraState.STARTING)
            looks: queue.Queue[Look | float | None] = queue.Queue(_BACKLOG)
            self._threads = [
                threading.Thread(target=work, args=(looks,), name=name, daemon=True)
                for name, work in {"capture": self._capture, "vision": self._read}.items()
            ]
            for thread in self._threads:
                thread.start()

    def stop(self) -> None:
        """Returns once the camera is let go and all that it saw has been reported."""
        with self._switch:
            self._stopping.set()
            self.join()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def view(self) -> bytes | None:
        """The play area as a JPEG. Only the demo may show it."""
        if (frame := self.latest) is None:
            return None
        height, width = frame.picture.shape[:2]
        window = self.area.within(width, height).window
        return cv2.imencode(".jpg", frame.picture[window])[1].tobytes()

    def _capture(self, looks: queue.Queue[Look | float | None]) -> None:
        gate, ticked, end = Gate(self.area), float("-inf"), CameraState.OFF
        try:
            with closing(self.camera.frames()) as frames:
                for frame in frames:
                    if self._stopping.is_set():
                        break
                    self.latest = frame
                    self._become(CameraState.SEEING)
                    look = gate.feed(frame)
                    if look or frame.time - ticked >= TICK:
                        ticked = frame.time
                        with suppress(queue.Full):  # a later look shows what still lies there
                            looks.put_nowait(look or frame.time)
        except CameraError as error:
            _log.warning("%s", error)
            end = CameraState.LOST
        finally:
            self.latest = None
            looks.put(None)
            self._become(end)

    def _read(self, looks: queue.Queue[Look | float | None]) -> None:
        tracker, now = Tracker(self.eyes), None
        for look in iter(looks.get, None):
            now = look.time if isinstance(look, Look) else look
            try:
                self._report(tracker.see(look) if isinstance(look, Look) else (), now, False)
            except Exception:  # one bad picture must not end the evening
                _log.exception("A look at the table failed")
        if now is not None:
            self._report((), now, True)

    def _become(self, state: CameraState) -> None:
        if state is not self.state:
            self.state = state
            self._tell(state)
