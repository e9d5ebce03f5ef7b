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

from kiebitz.hardware import replace_file
from kiebitz.table.book import DERIVED, Entry, Opening
from kiebitz.table.storage.data_folder import DataFolder
from kiebitz.table.storage.errors import Damaged, as_storage_error
from kiebitz.table.storage.journal import PAGE_BYTES, Journal, read_row

_LEAF_PAGE_TYPE = 0x0D  # the first byte of a page that holds a table's rows
_MOST_ROWS_PER_PAGE = PAGE_BYTES // 6  # a row takes at least six bytes

_logger = logging.getLogger(__name__)


def rescue_if_damaged(folder: DataFolder, evening: int) -> bool:
    """Checks a journal and rescues it if need be. True if it was damaged; may raise `TooNew`."""
    try:
        with closing(folder.open_journal(evening)) as journal:
            journal.check()
    except Damaged:
        rescue_journal(folder, evening)
        return True
    return False


def rescue_journal(folder: DataFolder, evening: int, known: Iterable[Entry] = ()) -> None:
    """Moves a journal to `damaged/`, and writes a sound one from its rows and `known` entries."""
    path = folder.journal_path(evening)
    with as_storage_error():
        data = path.read_bytes()
    entries = {entry.seq: entry for entry in (*readable_entries(data), *known)}
    with closing(Journal()) as sound:
        _copy_taps_and_notes(data, sound)
        sound.append(_renumbered(_with_first_opening([entries[seq] for seq in sorted(entries)])))
        kept = folder.path / f"damaged/{evening:04}.{zlib.crc32(data):08x}.sqlite"
        sound.note("rescued", {"entries": len(entries), "from": kept.name})
        with as_storage_error():
            replace_file(kept, data)
            replace_file(path, sound.to_bytes())
    _logger.warning("%s was damaged: %d entries rescued, file kept as %s", path, len(entries), kept)


def readable_entries(data: bytes) -> list[Entry]:
    """The entries that are whole in a journal's bytes, however damaged the rest is."""
    entries: dict[int, Entry] = {}
    for seq, first_column, *rest in _rows(data):
        if first_column is None:  # an entry's `seq` is stored as its row id
            with suppress(ValueError, LookupError, TypeError):
                entries.setdefault(seq, read_row((seq, *rest)))
    return list(entries.values())


def _copy_taps_and_notes(data: bytes, sound: Journal) -> None:
    """A page does not say which table it is from, so the rows are told apart by their shape."""
    for row in sorted(_rows(data), key=lambda row: row[0]):
        with suppress(Damaged, ValueError):
            match row:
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
            if page[0] != _LEAF_PAGE_TYPE:
                continue
            db.deserialize(header + page)
            for at in range(min(int.from_bytes(page[3:5]), _MOST_ROWS_PER_PAGE)):
                with suppress(sqlite3.DatabaseError):  # one at a time, so a bad row costs no other
                    yield from db.execute("SELECT rowid, * FROM page LIMIT 1 OFFSET ?", (at,))


def _with_first_opening(entries: list[Entry]) -> list[Entry]:
    """If the evening's first opening is lost, makes one from the next one's rules and names."""
    openings = ((e.hand, e.fact) for e in entries if isinstance(e.fact, Opening))
    hand, opening = next(openings, (0, None))
    if opening is None or entries[0].seq == 1:
        return entries
    first = min(entry.hand for entry in entries)
    dealer = (opening.dealer - (hand - first)) % opening.rules.players
    rebuilt = Entry(1, 1, first, 1, 0, DERIVED, "say", replace(opening, dealer=dealer))
    return [
        replace(e, fact=replace(e.fact, first=True))
        if e.hand == first and isinstance(e.fact, Opening)
        else e
        for e in ([rebuilt] if hand != first else []) + entries
    ]


def _renumbered(entries: Iterable[Entry]) -> list[Entry]:
    """Numbered without gaps. A correction whose original is lost takes its place."""
    slots: dict[int, int] = {}
    steps: dict[int, int] = {}
    return [
        replace(e, seq=seq, slot=slots.setdefault(e.slot, seq), step=steps.setdefault(e.step, seq))
        for seq, e in enumerate(entries, 1)
    ]
