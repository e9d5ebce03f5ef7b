"""One evening at one table: the only writer of its journal. It has no threads of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from kiebitz.engine import Call
from kiebitz.table.book import Book, Change, EnterCall, Opening, Tap, apply_tap, hand_log_for
from kiebitz.table.referee import Referee
from kiebitz.table.storage import CardPictures, Journal
from kiebitz.vision import CardSighting, Sighting, delayed

_RESTART = 5.0  # seconds that a restart is taken to last, since no clock can tell


class Table:
    """Times are those of any steady clock that frames and taps share."""

    def __init__(
        self,
        journal: Journal,
        opening: Opening,
        *,
        now: float = 0,
        pictures: CardPictures | None = None,
        seats: Sequence[float] | None = None,
    ) -> None:
        """`opening` applies only to an empty journal. `seats` are bearings, if they are known."""
        self.journal, self._pictures = journal, pictures
        self.book = Book.of(journal.entries())
        last = max((entry.time for entry in self.book.entries), default=None)
        self._shift = 0 if last is None else last + _RESTART - now
        if not self.book.entries:
            self._write(self.book.after([Change(1, now, replace(opening, first=True))], "table"))
        self._referee = Referee(self.book, seats)

    def seat(self, seats: Sequence[float] | None) -> None:
        """Takes new bearings of the seats, after the camera has been set up again."""
        self._referee = Referee(self.book, seats)

    def tap(self, tap: Tap, now: float, origin: str = "table", tap_id: str | None = None) -> None:
        """Returns once it is on disk. A `tap_id` that is known already changes nothing.

        Raises `StaleTap`, the engine's `Refusal` or a `StorageError`, and then nothing has changed.
        """
        if tap_id is not None and self.journal.knows(tap_id):
            return
        book, time = self.book, now + self._shift
        if isinstance(tap, EnterCall) and tap.hand is None:
            book, _ = self._referee.prepare_for_call(book, tap.call, time)
        self._write(self._referee.review(apply_tap(book, tap, time, origin), time), tap_id)

    def enter_timed_call(self, call: Call, now: float) -> int:
        """Enters a call from beside a recording, which is never refused. Returns its slot."""
        time = now + self._shift
        book, number = self._referee.prepare_for_call(self.book, call, time)
        number, slot = max(number, hand_log_for(book, call).number), len(book.entries) + 1
        self._write(self._referee.review(book.after([Change(number, time, call)], "record"), time))
        return slot

    def see(self, sightings: Sequence[Sighting], now: float, *, last: bool = False) -> None:
        """Also call it with no sightings now and then, since a silence is evidence too.

        `last` says that the camera will see no more, so that nothing is worth waiting for.
        """
        for sighting in sightings:
            if self._pictures and isinstance(sighting, CardSighting) and sighting.jpeg:
                self._pictures.hold(sighting.id, sighting.jpeg)
            self._referee.notice(delayed(sighting, self._shift))
        self._write(self._referee.review(self.book, now + self._shift, last=last))

    def _write(self, book: Book, tap_id: str | None = None) -> None:
        if added := book.entries[len(self.book.entries) :]:
            self.journal.append(added, tap_id)
            self.book = book
            if self._pictures:
                self._pictures.follow(added)
