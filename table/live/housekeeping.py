"""The rounds that keep a box well while nobody looks after it."""

from __future__ import annotations

import ctypes
import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from kiebitz.hardware import Picture
from kiebitz.table.live.calibration import Calibration
from kiebitz.table.live.camera_feed import CameraFeed
from kiebitz.table.live.live_table import LiveTable
from kiebitz.table.storage import Reserve, StorageError
from kiebitz.vision.geometry import is_dark

ROUND = 5.0  # all in seconds
PLAYERS_GONE = 15 * 60
OWNER_GONE = 20
PICTURES_LAST = 12 * 3600
_STALLED, _HUNG = 9, 60
_SAVING, _SURVEYING = 60, 30
_ROUNDS_TO_BE_SURE = 3  # an arm can darken or fill the picture once

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_logger = logging.getLogger(__name__)


def _give_memory_back() -> None:
    """Frames leave holes between the small things that last, and glibc keeps those to itself."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)


class Housekeeping:
    """Counts only running time, by the table's steady clock: the calendar may jump."""

    def __init__(self, live: LiveTable) -> None:
        self._live, self._reserve = live, Reserve(live.folder.path)
        self._unchecked = live.folder.evenings()
        self._now = live.clock()
        self._changes: dict[str, tuple[object, float]] = {}
        self._streaks = {"dark": 0, "moved": 0}
        self._saved = self._surveyed = self._now
        self._pictures_of, self._pictures_age = self._stored_age()

    @contextmanager
    def on_duty(self, pulse: Callable[[], None]) -> Iterator[None]:
        """Makes its rounds on a thread, with a `pulse` after each one that found all well."""
        done = threading.Event()

        def work() -> None:
            while True:
                try:
                    if self.round():
                        pulse()
                except Exception:
                    _logger.exception("The caretaker's round failed")
                if done.wait(ROUND):
                    return

        thread = threading.Thread(target=work, name="caretaker", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def round(self) -> bool:
        """False if only a restart can help. If the table's writer hangs, so does this."""
        live, before, self._now = self._live, self._now, self._live.clock()
        live.inspect(self._unchecked.pop() if self._unchecked else live.snapshot.evening)
        self._age_pictures(self._now - before)
        self._reserve.fill()
        _give_memory_back()
        live.tell("disk", live.cannot_write or self._reserve.is_disk_low)
        if live.feed is None:
            return True
        self._judge_picture(live.feed)
        return self._mind_camera(live.feed)

    def _mind_camera(self, feed: CameraFeed) -> bool:
        snapshot = self._live.snapshot
        idle = self._unchanged("play", (feed.starts, snapshot.evening, len(snapshot.book.entries)))
        silent = self._unchanged("beats", (feed.starts, feed.beats))
        unasked = self._unchanged("loans", feed.loans)
        if not feed.is_on:
            return True
        if unasked >= OWNER_GONE if feed.is_lent else idle >= PLAYERS_GONE:
            feed.stop()
        elif silent >= _STALLED:
            feed.give_up()
        return silent < _HUNG or not feed.is_on

    def _unchanged(self, name: str, value: object) -> float:
        """For how many seconds it has been the same."""
        if name not in self._changes or self._changes[name][0] != value:
            self._changes[name] = value, self._now
        return self._now - self._changes[name][1]

    def _judge_picture(self, feed: CameraFeed) -> None:
        if (frame := feed.latest) is None or feed.is_lent:
            self._streaks = dict.fromkeys(self._streaks, 0)
            self._live.tell("dark", holds=False)
            return
        self._suspect("dark", is_dark(frame.picture, feed.area))
        if self._streaks["moved"] or self._now - self._surveyed >= _SURVEYING:
            self._surveyed = self._now
            self._survey(frame.picture)

    def _survey(self, picture: Picture) -> None:
        try:
            calibration = Calibration.load(self._live.folder)
        except StorageError:
            self._live.tell("moved")  # which asks for the set-up that mends it
        else:
            self._suspect("moved", calibration.has_moved(picture) if calibration else None)

    def _suspect(self, notice: str, seen: bool | None) -> None:
        if seen is not None:
            self._streaks[notice] = self._streaks[notice] + 1 if seen else 0
            if not seen or self._streaks[notice] >= _ROUNDS_TO_BE_SURE:
                self._live.tell(notice, seen)

    def _age_pictures(self, seconds: float) -> None:
        """An evening's pictures go together, when the first of them is due."""
        folder, evening = self._live.folder, self._live.snapshot.evening
        if not folder.pictures(evening).folder.exists():
            self._pictures_age = 0
            return
        age = seconds + (self._pictures_age if self._pictures_of == evening else 0)
        if age >= PICTURES_LAST:
            self._live.drop_pictures()
            age = 0
        self._pictures_of, self._pictures_age = evening, age
        if not age or self._now - self._saved >= _SAVING:
            self._saved = self._now
            with suppress(StorageError):
                folder.save("pictures", {"evening": evening, "seconds": round(age)})

    def _stored_age(self) -> tuple[int, float]:
        """Counted a little high, for the seconds since it was saved. In doubt, pictures are due."""
        try:
            document = {"evening": 0, "seconds": 0} | self._live.folder.load("pictures")
            return document["evening"], document["seconds"] + _SAVING
        except (StorageError, TypeError):
            return self._live.snapshot.evening, PICTURES_LAST
