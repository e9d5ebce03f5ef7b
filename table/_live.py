"""The table while it is served: one thread writes, and every reader shares one snapshot."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Any

from kiebitz.hardware._frame import Clock
from kiebitz.table._book import Book
from kiebitz.table._entries import Opening
from kiebitz.table._folder import DataFolder
from kiebitz.table._journal import StorageError
from kiebitz.table._table import Table, Tap
from kiebitz.table._watch import CameraState, Watch
from kiebitz.table._wishes import Wish, granted
from kiebitz.vision._networks import Eyes
from kiebitz.vision._sightings import Sighting

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    """`resumed` holds from a restart until the first tap. `notices` are troubles to tell of."""

    version: int
    evening: int
    book: Book
    notes: dict[str, Any]
    camera: CameraState = CameraState.NONE
    resumed: bool = False
    notices: frozenset[str] = frozenset()


class LiveTable:
    """Safe to use from any thread. Whatever writes returns once the change is on disk."""

    def __init__(
        self,
        folder: DataFolder,
        opening: Opening,
        watch: Watch | None = None,
        clock: Clock = time.monotonic,
        *,
        load_eyes: Callable[[], Eyes] | None = None,
    ) -> None:
        """Resumes the folder's last evening. `opening` applies if it has none."""
        self.folder, self.watch, self._clock = folder, watch, clock
        self._load_eyes = load_eyes and cache(load_eyes)
        self._changed = threading.Condition()
        self._writer = ThreadPoolExecutor(1, "table")
        evening = max(folder.evenings(), default=1)
        self._table = self._open(evening, opening)
        book, camera = self._table.book, watch.state if watch else CameraState.NONE
        notes, resumed = self._table.journal.notes(), len(book.entries) > 1
        self.snapshot = Snapshot(0, evening, book, notes, camera, resumed)
        if watch:
            watch.report_to(self._see, lambda state: self._publish(camera=state))

    @property
    def eyes(self) -> Eyes | None:
        """The networks. Without a camera they are loaded on first use."""
        if self.watch:
            return self.watch.eyes
        return self._load_eyes() if self._load_eyes else None

    def wait(self, version: int, timeout: float) -> Snapshot:
        """The first snapshot after that version, or the same one when the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != version, timeout)
            return self.snapshot

    def tap(self, tap: Tap) -> Snapshot:
        """Raises `Stale`, the engine's `Refusal` or a `StorageError`."""
        now = self._clock()

        def write() -> None:
            self._table.tap(tap, now)
            self._publish(book=self._table.book, resumed=False)

        return self._in_turn(write)

    def preview(self, wish: Wish) -> Book:
        """The book as it would be after a wish. Nothing is written."""
        book = self.snapshot.book
        return granted(book, wish, max(entry.time for entry in book.entries), "preview")

    def note(self, name: str, value: object) -> Snapshot:
        """Stores something about the whole evening, such as its date."""

        def write() -> None:
            self._table.journal.note(name, value)
            self._publish(notes=self._table.journal.notes())

        return self._in_turn(write)

    def set_date(self, iso_date: str) -> Snapshot:
        """The box has no clock to trust, so the first phone says which day it is."""
        day = date.fromisoformat(iso_date).isoformat()
        return self.snapshot if "date" in self.snapshot.notes else self.note("date", day)

    def switch_camera(self, on: bool) -> Snapshot:
        if self.watch:
            (self.watch.start if on else self.watch.stop)()
        return self.snapshot

    def forget(self, evening: int) -> Snapshot:
        """Deletes an evening. If it is the running one, a blank one takes its place."""
        if evening == self.snapshot.evening:
            self.new_evening(Opening(self.snapshot.book.last.opening.rules))
        return self._in_turn(lambda: self.folder.journal_path(evening).unlink(missing_ok=True))

    def carry_on(self) -> Snapshot:
        """Says that the resumed evening is still the right one."""
        return self._in_turn(lambda: self._publish(resumed=False))

    def new_evening(self, opening: Opening) -> Snapshot:
        def begin() -> None:
            evening, ended = self.snapshot.evening + 1, self._table
            self._table = self._open(evening, opening)
            ended.journal.close()
            self._publish(evening=evening, book=self._table.book, notes={}, resumed=False)

        return self._in_turn(begin)

    def close(self) -> None:
        if self.watch:
            self.watch.stop()
        self._writer.shutdown()
        self._table.journal.close()

    def _open(self, evening: int, opening: Opening) -> Table:
        journal, pictures = self.folder.journal(evening), self.folder.pictures(evening)
        seats = self.watch.area.seats if self.watch else None
        return Table(journal, opening, now=self._clock(), pictures=pictures, seats=seats)

    def _in_turn(self, work: Callable[[], None]) -> Snapshot:
        def run() -> Snapshot:
            work()
            return self.snapshot

        return self._writer.submit(run).result()

    def _see(self, sightings: Sequence[Sighting], now: float, last: bool) -> None:
        def write() -> None:
            try:
                self._table.see(sightings, now, last=last)
            except StorageError:  # the referee offers the same entries again next time
                _log.exception("A card could not be written down")
                self._publish(notices=self.snapshot.notices | {"disk"})
            else:
                self._publish(book=self._table.book)

        self._in_turn(write)

    def _publish(self, **news: Any) -> None:
        with self._changed:
            old = self.snapshot
            if any(getattr(old, name) is not value for name, value in news.items()):
                self.snapshot = replace(old, version=old.version + 1, **news)
                self._changed.notify_all()
