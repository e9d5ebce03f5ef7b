"""The camera's two threads: one gates every frame, so that the other's slowness loses no card."""

from __future__ import annotations

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from enum import StrEnum
from itertools import takewhile
from typing import TypeAlias

import cv2

from kiebitz.hardware import Autofocus, Camera, CameraError, CameraLost, Frame, Picture
from kiebitz.vision import Blackout, Sighting
from kiebitz.vision.decks import TaughtReader
from kiebitz.vision.geometry import Advice, PlayArea, inverse, warp_picture, warp_points
from kiebitz.vision.recognition import Networks
from kiebitz.vision.tracking import KeyFrame, MotionGate, Observer, Tracker

# Takes new sightings, their time, and whether they are the last before the camera goes off.
SightingListener: TypeAlias = Callable[[Sequence[Sighting], float, bool], None]
_KeyFrames: TypeAlias = "queue.Queue[KeyFrame | Blackout | float | None]"

_MOST_WAITING_KEY_FRAMES = 48  # at one to three megabytes each
_STOP_TIMEOUT_SECONDS = 15.0  # after which a camera's driver is taken to hang

_logger = logging.getLogger(__name__)


class CameraState(StrEnum):
    NONE = "none"
    OFF = "off"
    STARTING = "starting"
    SEEING = "seeing"
    SETUP = "setup"  # on for the owner, who sees the whole picture
    LOST = "lost"


class CameraFeed:
    """Runs the camera, for the players or for the owner's set-up, and reports what it sees.

    `latest` is the last whole frame. Only the demo and the owner's set-up may show it.
    `on_frame` is called with every frame of play. Housekeeping watches three counters:
    `heartbeats` goes up for as long as the camera answers, if only to say that it is lost,
    `start_count` each time that it is switched on, and `setup_requests` when the set-up asks.
    `has_crashed` holds from an unforeseen error on either thread until the next start.
    """

    def __init__(
        self, camera: Camera, networks: Networks, area: PlayArea, *, retry: float = 2
    ) -> None:
        """A lost camera is tried again every `retry` seconds."""
        self.camera, self.area, self._retry = camera, area, retry
        self.reader = TaughtReader.of(networks.reader)  # can be taught while it reads
        self.networks = replace(networks, reader=self.reader)
        self.state = CameraState.OFF
        self.latest: Frame | None = None
        self.heartbeats = self.start_count = self.setup_requests = 0
        self.has_crashed = False
        self.lens_position: float | None = None  # as found at set-up, and held in play
        self.on_frame: Callable[[Frame], None] = lambda _: None
        self._report: SightingListener = lambda *_: None
        self._on_state: Callable[[CameraState], None] = lambda _: None
        self._setup_listener: SightingListener | None = None
        self._stopping = threading.Event()
        self._switch_lock = threading.RLock()
        self._threads: list[threading.Thread] = []
        self._gate = MotionGate(area)
        self._observer: Observer | None = None
        self._frame_size: tuple[int, int] | None = None  # since the start, also while it is lost
        self._seen_until: float | None = None  # for the players

    @property
    def is_on(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    @property
    def is_in_setup(self) -> bool:
        """Whether it runs for the owner's set-up, in which no card counts."""
        return self.is_on and self._setup_listener is not None

    @property
    def found_area(self) -> PlayArea:
        """`area`, as the cards since then have shown it to lie."""
        return self._gate.area

    @property
    def advice(self) -> list[Advice]:
        return self._observer.advice if self._observer and self.is_on else []

    @property
    def outline(self) -> tuple[tuple[float, float], ...] | None:
        """The play area and its margin for arms, in shares of a frame, once a card was seen."""
        if not ((size := self._frame_size) and self._observer and self._observer.has_found_table):
            return None
        unsteady = inverse(self._gate.steadying(size))
        corners = warp_points(self.found_area.in_pixels(*size).outline, unsteady)
        if not cv2.isContourConvex(corners.astype("float32")):
            return None  # a corner lies behind the camera
        return tuple((x, y) for x, y in (corners / size).tolist())

    def steadied(self, frame: Frame) -> Picture:
        """The picture as it would be had the camera not been bumped since it was switched on."""
        return warp_picture(frame.picture, self._gate.steadying(frame.size), frame.size)

    def from_above(self, frame: Frame) -> Picture:
        """The picture in which `area` is meant."""
        area = self.found_area.in_pixels(*frame.size)
        return area.from_above(frame.picture, self._gate.steadying(frame.size))

    def report_to(self, report: SightingListener, on_state: Callable[[CameraState], None]) -> None:
        self._report, self._on_state = report, on_state

    def start(self) -> None:
        """Switches the camera on for the players. That ends a set-up."""
        with self._switch_lock:
            self.end_setup()
            if not self.is_on:
                self._launch(None)

    def start_for_setup(self, setup_listener: SightingListener) -> bool:
        """Switches the camera on for the set-up alone. False if the players have it."""
        with self._switch_lock:
            self.setup_requests += 1
            if not self.is_on:
                self._launch(setup_listener)
            return self.is_in_setup

    def keep_for_setup(self) -> bool:
        """Keeps a running set-up from timing out. Unlike `start_for_setup`, it starts nothing."""
        with self._switch_lock:
            self.setup_requests += 1
            return self.is_in_setup

    def aim(self, area: PlayArea) -> None:
        """Takes a new play area. A camera that is on starts afresh, for whoever has it."""
        with self._switch_lock:
            was_on = self.is_on
            self.stop()
            self.area, self._gate = area, MotionGate(area)
            if was_on and not self.is_on:
                self._launch(self._setup_listener)

    def change_camera(self, camera: Camera, area: PlayArea) -> None:
        """Switches the camera off, and takes another, or the same one newly aimed."""
        with self._switch_lock:
            self.stop()
            self.aim(area)
            self.camera = camera

    def end_setup(self) -> None:
        """Switches the camera off, unless the players have it."""
        with self._switch_lock:
            if self.is_in_setup:
                self.stop()

    def stop(self) -> None:
        """Switches the camera off. Returns once all that it saw has been reported."""
        with self._switch_lock:
            self._stopping.set()
            # Only the driver can hang. The other thread may just have much to catch up on.
            for thread, timeout in zip(self._threads, (_STOP_TIMEOUT_SECONDS, None), strict=False):
                thread.join(timeout)
                if thread.is_alive():
                    break
            else:
                self._set_state(CameraState.OFF)

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def mark_lost(self) -> None:
        """Says that the camera is lost, for a driver that hangs and cannot say so itself."""
        self.latest = None
        self._set_state(CameraState.LOST)

    def view(self) -> bytes | None:
        """The play area as a JPEG. Only the demo may show it."""
        if (frame := self.latest) is None:
            return None
        window = self.area.in_pixels(*frame.size).window
        return cv2.imencode(".jpg", self.from_above(frame)[window])[1].tobytes()

    def _launch(self, setup_listener: SightingListener | None) -> None:
        self._setup_listener = setup_listener
        self.start_count += 1
        self.has_crashed, self._frame_size = False, None
        self._stopping.clear()
        self._set_state(CameraState.SETUP if setup_listener else CameraState.STARTING)
        if isinstance(self.camera, Autofocus):
            if setup_listener:
                self.camera.follow_focus()
            else:
                self.camera.lock_focus(self.lens_position)
        self._gate = MotionGate(self.found_area, None if setup_listener else self._seen_until)
        key_frames: _KeyFrames = queue.Queue()
        threads = [
            threading.Thread(target=self._run, args=(work, key_frames), name=name, daemon=True)
            for name, work in {"capture": self._capture, "vision": self._read}.items()
        ]
        for thread in threads:
            thread.start()
        self._threads = threads

    def _run(self, work: Callable[[_KeyFrames], None], key_frames: _KeyFrames) -> None:
        """Runs one thread's work. If that fails, it ends the other thread too, and says so."""
        try:
            work(key_frames)
        except Exception:
            _logger.exception("The camera's %s thread failed", threading.current_thread().name)
            self.has_crashed = True
            self._stopping.set()
            self.mark_lost()

    def _capture(self, key_frames: _KeyFrames) -> None:
        end = CameraState.LOST
        try:
            while not self._gate_frames(key_frames) and not self._stopping.wait(self._retry):
                self.heartbeats += 1
            end = CameraState.OFF
        except CameraError as error:
            _logger.warning("%s", error)
        finally:
            self.latest = None
            if self._setup_listener is None:
                self._seen_until = self._gate.seen_until
            key_frames.put(None)
            self._set_state(CameraState.LOST if self.has_crashed else end)

    def _gate_frames(self, key_frames: _KeyFrames) -> bool:
        """Queues the key frames. True when done; False if the camera may come back."""
        try:
            with closing(self.camera.frames()) as frames:
                wanted = takewhile(lambda _: not self._stopping.is_set(), frames)
                for seen in self._gate.key_frames(map(self._on_frame_arrived, wanted)):
                    # A later key frame shows what still lies there, but a blackout must be told.
                    if key_frames.qsize() < _MOST_WAITING_KEY_FRAMES or isinstance(seen, Blackout):
                        key_frames.put(seen)
        except CameraLost as error:
            if self.state is not CameraState.LOST:
                _logger.warning("%s", error)
            self.mark_lost()
            return False
        return True

    def _on_frame_arrived(self, frame: Frame) -> Frame:
        self.latest, self._frame_size = frame, frame.size
        self.heartbeats += 1
        self._set_state(CameraState.SETUP if self._setup_listener else CameraState.SEEING)
        if self._setup_listener is None:
            self.on_frame(frame)
        return frame

    def _read(self, key_frames: _KeyFrames) -> None:
        observer = self._observer = Observer(self._gate, Tracker(self.networks))
        report, now = self._setup_listener or self._report, None
        for seen in iter(key_frames.get, None):
            try:
                now, sightings = observer.observe(seen)
                report(sightings, now, False)
            except Exception:  # one bad picture must not end the evening
                _logger.exception("A key frame could not be read")
        if now is not None:
            report((), now, True)

    def _set_state(self, state: CameraState) -> None:
        if state is not self.state:
            self.state = state
            self._on_state(state)
