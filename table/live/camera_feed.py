"""The camera's two threads. One gates every frame, so that slow reading loses no card."""

from __future__ import annotations

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from enum import StrEnum
from itertools import takewhile
from typing import TypeAlias

import cv2

from kiebitz.hardware import Camera, CameraError, CameraLost, Device, Frame
from kiebitz.vision import Sighting
from kiebitz.vision.geometry import PlayArea
from kiebitz.vision.recognition import Networks
from kiebitz.vision.tracking import Look, MotionGate, Tracker

Report: TypeAlias = Callable[[Sequence[Sighting], float, bool], None]
_Looks: TypeAlias = "queue.Queue[Look | float | None]"

_BACKLOG = 48  # looks that may wait, at one to three megabytes each
_LETTING_GO = 15.0  # seconds after which a camera's driver is taken to hang

_logger = logging.getLogger(__name__)


class CameraState(StrEnum):
    NONE = "none"
    OFF = "off"
    STARTING = "starting"
    SEEING = "seeing"
    LOST = "lost"


class CameraFeed:
    """`latest` is the last whole frame. Only the demo and the owner's set-up may show it.

    `beats` goes up for as long as the camera answers, if only to say that it is lost;
    `starts` each time that it is switched on, and `loans` each time that the set-up asks for it.
    `film` is given every frame that the referee gets to see.
    """

    def __init__(
        self, camera: Camera, networks: Networks, area: PlayArea, *, retry: float = 2
    ) -> None:
        """A lost camera is tried again every `retry` seconds."""
        self.camera, self.networks, self.area, self._retry = camera, networks, area, retry
        self.state = CameraState.OFF
        self.latest: Frame | None = None
        self.beats = self.starts = self.loans = 0
        self.film: Callable[[Frame], None] = lambda _: None
        self._report: Report = lambda *_: None
        self._tell: Callable[[CameraState], None] = lambda _: None
        self._borrower: Report | None = None
        self._stopping = threading.Event()
        self._switch = threading.RLock()
        self._threads: list[threading.Thread] = []

    @property
    def is_on(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    @property
    def is_lent(self) -> bool:
        """Whether it runs for the owner's set-up, in which no card counts."""
        return self.is_on and self._borrower is not None

    def report_to(self, report: Report, tell: Callable[[CameraState], None]) -> None:
        self._report, self._tell = report, tell

    def start(self) -> None:
        """The players come first: this ends a set-up."""
        with self._switch:
            if self.is_lent:
                self.stop()
            if not self.is_on:
                self._launch(None)

    def lend(self, borrower: Report) -> bool:
        """Runs it for the borrower and not the table. False if the players have it."""
        with self._switch:
            self.loans += 1
            if not self.is_on:
                self._launch(borrower)
            return self.is_lent

    def aim(self, area: PlayArea) -> None:
        """Takes a new play area, and is off afterwards."""
        with self._switch:
            self.stop()
            self.area = area

    def stop(self) -> None:
        """Returns once the camera is let go and all that it saw has been reported."""
        with self._switch:
            self._stopping.set()
            for thread in self._threads:
                thread.join(_LETTING_GO)
                if thread.is_alive():
                    break
            else:
                self._become(CameraState.OFF)

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def give_up(self) -> None:
        """Says that the camera is lost, for a driver that hangs and cannot say so itself."""
        self.latest = None
        self._become(CameraState.LOST)

    def view(self) -> bytes | None:
        """The play area as a JPEG. Only the demo may show it."""
        if (frame := self.latest) is None:
            return None
        height, width = frame.picture.shape[:2]
        window = self.area.within(width, height).window
        return cv2.imencode(".jpg", frame.picture[window])[1].tobytes()

    def _launch(self, borrower: Report | None) -> None:
        self._borrower = borrower
        self.starts += 1
        self._stopping.clear()
        self._become(CameraState.STARTING)
        if isinstance(self.camera, Device):
            self.camera.focus(self.area.card_width)
        looks: _Looks = queue.Queue(_BACKLOG)
        threads = [
            threading.Thread(target=work, args=(looks,), name=name, daemon=True)
            for name, work in {"capture": self._capture, "vision": self._read}.items()
        ]
        for thread in threads:
            thread.start()
        self._threads = threads

    def _capture(self, looks: _Looks) -> None:
        gate, end = MotionGate(self.area), CameraState.LOST
        try:
            while not self._gate_frames(gate, looks) and not self._stopping.wait(self._retry):
                self.beats += 1
            end = CameraState.OFF
        except CameraError as error:
            _logger.warning("%s", error)
        finally:
            self.latest = None
            looks.put(None)
            self._become(end)

    def _gate_frames(self, gate: MotionGate, looks: _Looks) -> bool:
        """True at the end of the frames or when stopped. False if the camera may come back."""
        try:
            with closing(self.camera.frames()) as frames:
                wanted = takewhile(lambda _: not self._stopping.is_set(), frames)
                for look in gate.looks(map(self._noted, wanted)):
                    with suppress(queue.Full):  # a later look shows what still lies there
                        looks.put_nowait(look)
        except CameraLost as error:
            if self.state is not CameraState.LOST:
                _logger.warning("%s", error)
            self.give_up()
            return False
        return True

    def _noted(self, frame: Frame) -> Frame:
        self.latest = frame
        self.beats += 1
        self._become(CameraState.SEEING)
        if self._borrower is None:
            self.film(frame)
        return frame

    def _read(self, looks: _Looks) -> None:
        tracker, report, now = Tracker(self.networks), self._borrower or self._report, None
        for look in iter(looks.get, None):
            now = look.time if isinstance(look, Look) else look
            try:
                report(tracker.see(look) if isinstance(look, Look) else (), now, False)
            except Exception:  # one bad picture must not end the evening
                _logger.exception("A look at the table failed")
        if now is not None:
            report((), now, True)

    def _become(self, state: CameraState) -> None:
        if state is not self.state:
            self.state = state
            self._tell(state)
