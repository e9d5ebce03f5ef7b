"""Timing the way of a card, stage by stage, and the two references that it is held against."""

from __future__ import annotations

import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from kiebitz.engine import Play
from kiebitz.hardware import Frame, Picture
from kiebitz.table.scoring import Scorer, track_frames
from kiebitz.vision import Sighting
from kiebitz.vision.geometry import Box, PlayArea
from kiebitz.vision.recognition import Locator, Networks, Reader, Reading
from kiebitz.vision.tracking import KeyFrame, MotionGate, Tracker

STAGES = ("decode", "gate", "locate", "read", "track", "referee")
_SAME_CARD = 1.0  # seconds between a card's true rest and its stamp, at most


@dataclass
class Stopwatch:
    """CPU seconds and calls by stage. A stage inside another is not counted twice."""

    seconds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))
    calls: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> float:
        return sum(self.seconds.values())

    @contextmanager
    def on(self, stage: str) -> Iterator[None]:
        start = time.process_time() - self.total
        yield
        self.seconds[stage] += time.process_time() - self.total - start
        self.calls[stage] += 1

    def decoding(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        frames = iter(frames)
        while True:
            with self.on("decode"):
                frame = next(frames, None)
            if frame is None:
                return
            yield frame


@dataclass(frozen=True)
class Run:
    """`called` holds each card's stamp, and when a live table would first have shown it."""

    feed: Stopwatch
    seconds: float
    called: dict[int, tuple[float, float]]
    scorer: Scorer

    def delays(self, rested: Sequence[float]) -> list[float]:
        """For each card, sorted. One that was never called counts as endless."""
        standing = (e.slot for log in self.scorer.book.hand_logs for e in log.cards.values())
        called = [self.called[slot] for slot in standing if slot in self.called]
        delays = []
        for rest in rested:
            stamp, shown = min(called, key=lambda c: abs(c[0] - rest), default=(-9.0, 0.0))
            delays.append(max(0, shown - rest) if abs(stamp - rest) < _SAME_CARD else float("inf"))
        return sorted(delays)


def timed_run(frames: Iterable[Frame], networks: Networks, scorer: Scorer) -> Run:
    """Key frames queue up as they would live, each for as long as it really took."""
    feed, called = Stopwatch(), dict[int, tuple[float, float]]()
    timed = Networks(_TimedLocator(networks.locator, feed), _TimedReader(networks.reader, feed))
    gate, tracker = _TimedGate(feed), _TimedTracker(timed, feed)
    now = free = busy = 0.0
    for report in track_frames(feed.decoding(frames), gate, tracker):
        written = len(scorer.book.entries)
        with feed.on("referee"):
            scorer.take(report)
        before, busy = busy, feed.total - feed.seconds["decode"] - feed.seconds["gate"]
        now, free = report.time, max(free, report.time) + busy - before
        for entry in scorer.book.entries[written:]:
            if isinstance(entry.fact, Play) and entry.fact.card:
                called.setdefault(entry.slot, (entry.time, free))
    scorer.finish()
    return Run(feed, now, called, scorer)


class _TimedGate(MotionGate):
    def __init__(self, feed: Stopwatch) -> None:
        super().__init__(PlayArea())
        self._feed = feed

    def feed(self, frame: Frame) -> KeyFrame | None:
        with self._feed.on("gate"):
            return super().feed(frame)


class _TimedTracker(Tracker):
    def __init__(self, networks: Networks, feed: Stopwatch) -> None:
        super().__init__(networks)
        self._feed = feed

    def update(self, key_frame: KeyFrame) -> list[Sighting]:
        with self._feed.on("track"):
            return super().update(key_frame)


class _TimedLocator(Locator):
    def __init__(self, locator: Locator, feed: Stopwatch) -> None:
        self._locator, self._feed = locator, feed

    def locate(self, picture: Picture, scale: float, threshold: float = 0.3) -> list[Box]:
        with self._feed.on("locate"):
            return self._locator.locate(picture, scale, threshold)


class _TimedReader(Reader):
    def __init__(self, reader: Reader, feed: Stopwatch) -> None:
        self._reader, self._feed = reader, feed

    def read(self, crop: Picture) -> Reading:
        with self._feed.on("read"):
            return self._reader.read(crop)


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def decoding_alone(frames: Iterable[Frame]) -> tuple[float, int]:
    """CPU seconds, and the number of frames."""
    start, count = time.process_time(), sum(1 for _ in frames)
    return time.process_time() - start, count


def stock_yolo(frames: Iterable[Frame], most: int | None) -> float | None:
    """CPU seconds a frame of YOLO11n at 640 pixels, or `None` without the `train` extra."""
    try:
        from kiebitz.models.training import import_yolo

        with tempfile.TemporaryDirectory() as settings:
            model, spent = import_yolo(Path(settings))("yolo11n.yaml"), []
            for frame in islice(frames, most and most + 1):
                start = time.process_time()
                model.predict(frame.picture, imgsz=640, device="cpu", verbose=False)
                spent.append(time.process_time() - start)
    except ModuleNotFoundError:
        return None
    return sum(spent[1:]) / (len(spent) - 1)  # the first call builds the model
