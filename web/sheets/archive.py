"""Past evenings in brief, for the standings and for "same as last time".

An evening's summary is a note in its own journal, so forgetting the evening leaves no name behind.
"""

from __future__ import annotations

import logging
import threading
from contextlib import closing
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from flask import abort

from kiebitz.engine import BAVARIAN, switches_of, with_switches
from kiebitz.table.book import Book, Column, GameLog, Opening
from kiebitz.table.storage import StorageError
from kiebitz.web.common import Site, current_site
from kiebitz.web.sheets.score_sheet import Sheet, date_of

NOTE = "summary-2"  # a new shape takes a new name, and older evenings are then read in full

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ColumnResult:
    """One column's end of a game. A player without a name is `""`."""

    names: list[str]
    won: bool
    bummerl: int  # as drawn on the sheet, which may be above the winners
    bummerl_lost: int


@dataclass(frozen=True)
class Summary:
    evening: int
    date: date | None
    hands: int
    games: list[list[ColumnResult]]
    seatings: list[Opening]  # each group's last, the latest first

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for s in self.seatings for name in s.names if name))


def summary_note(book: Book) -> dict[str, Any]:
    games = [
        [asdict(_column_result(game, column)) for column in game.columns]
        for game in book.games
        if game.game.winners
    ]
    openings = [log.opening for log in book.hand_logs if any(log.opening.names)]
    seatings = [
        {"names": opening.names, "switches": switches_of(opening.rules)}
        for opening in by_group(openings[::-1])
    ]
    hands = sum(len({line.log.number for line in game.lines}) for game in book.games)
    return {"entries": len(book.entries), "hands": hands, "games": games, "seatings": seatings}


def _column_result(game: GameLog, column: Column) -> ColumnResult:
    names = dict(enumerate(game.opening.names))
    seated = [names.get(seat, "") for seat in column.seats]
    return ColumnResult(seated, column.won, column.bummerl, column.bummerl_lost)


def by_group(openings: list[Opening]) -> list[Opening]:
    """The first of each set of players."""
    groups: dict[frozenset[str], Opening] = {}
    for opening in openings:
        groups.setdefault(frozenset(opening.names), opening)
    return list(groups.values())


def summaries(most: int | None = None) -> list[Summary]:
    """The evenings' summaries, tonight's first."""
    current_site().count_heavy_request()
    return current_site().shared_state(_Archive).latest(most)


def sheet_of(evening: int) -> Sheet:
    live = current_site().live
    if evening == (snapshot := live.snapshot).evening:
        return Sheet(evening, snapshot.book, snapshot.notes)
    if evening not in live.folder.evenings():
        abort(404)
    current_site().count_heavy_request()
    return Sheet(evening, *live.folder.read(evening))


class _Archive:
    """The cache of past evenings' summaries."""

    def __init__(self, site: Site) -> None:
        self._live, self._lock = site.live, threading.Lock()
        self._past: dict[int, Summary | None] = {}
        self._version = 0

    def latest(self, most: int | None) -> list[Summary]:
        with self._lock:
            tonight = self._live.snapshot
            past = [n for n in self._live.folder.evenings() if n != tonight.evening][::-1]
            if tonight.archive_version != self._version:
                self._past, self._version = {}, tonight.archive_version
            self._past |= {n: self._read(n) for n in past[:most] if n not in self._past}
            known = filter(None, map(self._past.get, past[:most]))
            return [_summary(tonight.evening, tonight.notes, summary_note(tonight.book)), *known]

    def _read(self, evening: int) -> Summary | None:
        folder = self._live.folder
        try:
            with closing(folder.open_journal(evening)) as journal:
                notes = journal.notes()
                note = notes.get(NOTE, {})
                if note.get("entries") != journal.entry_count():  # none yet, or mended since
                    note = summary_note(Book.of(journal.entries()))
                    self._live.note_past(evening, NOTE, note)
            return _summary(evening, notes, note)
        except StorageError as error:  # one damaged evening must not hide the others
            _logger.warning("%s", error)
            return None


def _summary(evening: int, notes: dict[str, Any], note: dict[str, Any]) -> Summary:
    games = [[ColumnResult(**result) for result in game] for game in note["games"]]
    seatings = [
        Opening(with_switches(BAVARIAN, seating["switches"]), tuple(seating["names"]))
        for seating in note["seatings"]
    ]
    return Summary(evening, date_of(notes), note["hands"], games, seatings)
