"""Saving what is whole of a damaged journal.

SQLite gives up at the first bad page, and the header may be the page that is bad. So each page
of rows is set into a sound little database of its own, and read there.
"""

from __future__ import annotations

import json
import logging
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from kiebitz.table.book import DERIVED, Entry, Opening
from kiebitz.table.storage.data_folder import DataFolder, explained, write_whole
from kiebitz.table.storage.journal import PAGE_BYTES, Damaged, Journal, read_row

_LEAF = 0x0D  # the first byte of a page that holds a table's rows
_MOST_ROWS = PAGE_BYTES // 6

_logger = logging.getLogger(__name__)


def rescue_if_damaged(folder: DataFolder, evening: int) -> bool:
    """Whether it was damaged. Raises `TooNew` for a newer format."""
    try:
        with closing(folder.stored(evening)) as journal:
            journal.check()
    except Damaged:
        rescue_journal(folder, evening)
        return True
    return False


def rescue_journal(folder: DataFolder, evening: int, known: Iterable[Entry] = ()) -> None:
    """Keeps the file in `damaged/`, and writes a sound one. `known` entries are still in memory."""
    path = folder.journal_path(evening)
    with explained():
        data = path.read_bytes()
    entries = {entry.seq: entry for entry in known}
    with closing(Journal()) as sound:
        for row in sorted(_rows(data), key=lambda row: row[0]):
            with suppress(Damaged, ValueError, LookupError, TypeError):
                _sort_in(row, sound, entries)
        sound.append(_closed_up(_opened([entries[seq] for seq in sorted(entries)])))
        kept = folder.path / f"damaged/{evening:04}.{zlib.crc32(data):08x}.sqlite"
        sound.note("rescued", {"entries": len(entries), "from": kept.name})
        write_whole(kept, data)
        write_whole(path, sound.image())
    _logger.warning("%s was damaged: %d entries rescued, file kept as %s", path, len(entries), kept)


def _sort_in(row: Sequence[Any], sound: Journal, entries: dict[int, Entry]) -> None:
    """A page does not say which table it is from, but its rows' shape does."""
    match row:
        case (seq, None, *rest):
            entries.setdefault(seq, read_row((seq, *rest)))
        case (_, str(tap), None, *_):
            sound.append([], json.loads(tap))
        case (_, str(name), str(value), None, *_):
            sound.note(name, json.loads(value))


def _rows(data: bytes) -> Iterator[Sequence[Any]]:
    """Every row that can be read, with its row id first."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        db.execute("CREATE TABLE page (a, b, c, d, e, f, g, h, i, j)")
        header = db.serialize()[:PAGE_BYTES]
        for start in range(PAGE_BYTES, len(data), PAGE_BYTES):
            page = data[start : start + PAGE_BYTES].ljust(PAGE_BYTES, b"\0")
            if page[0] != _LEAF:
                continue
            db.deserialize(header + page)
            for at in range(min(int.from_bytes(page[3:5]), _MOST_ROWS)):
                with suppress(sqlite3.DatabaseError):  # one at a time, so a bad row costs no other
                    yield from db.execute("SELECT rowid, * FROM page LIMIT 1 OFFSET ?", (at,))


def _opened(entries: list[Entry]) -> list[Entry]:
    """If the evening's first entry is lost, the next opening lends its rules and names."""
    openings = ((e.hand, e.fact) for e in entries if isinstance(e.fact, Opening))
    hand, opening = next(openings, (0, None))
    if opening is None or entries[0].seq == 1:
        return entries
    first = min(entry.hand for entry in entries)
    dealer = (opening.dealer - (hand - first)) % opening.rules.players
    lent = Entry(1, 1, first, 1, 0, DERIVED, "say", replace(opening, dealer=dealer))
    return [
        replace(e, fact=replace(e.fact, first=True))
        if e.hand == first and isinstance(e.fact, Opening)
        else e
        for e in ([lent] if hand != first else []) + entries
    ]


def _closed_up(entries: Iterable[Entry]) -> list[Entry]:
    """Numbered without gaps. A correction whose original is lost takes its place."""
    slots: dict[int, int] = {}
    steps: dict[int, int] = {}
    return [
        replace(e, seq=seq, slot=slots.setdefault(e.slot, seq), step=steps.setdefault(e.step, seq))
        for seq, e in enumerate(entries, 1)
    ]
