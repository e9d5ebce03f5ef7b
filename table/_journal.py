"""One evening on disk: an append-only SQLite file."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kiebitz.table._entries import Entry, read_evidence, read_fact, write_evidence, write_fact

VERSION = 1

_SCHEMA = f"""
    BEGIN;
    CREATE TABLE entries (
        seq INTEGER PRIMARY KEY, step INTEGER NOT NULL, hand INTEGER NOT NULL,
        slot INTEGER NOT NULL, time REAL NOT NULL, origin TEXT NOT NULL, verb TEXT NOT NULL,
        fact TEXT NOT NULL, evidence TEXT NOT NULL
    );
    CREATE TABLE taps (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE notes (name TEXT NOT NULL, value TEXT NOT NULL);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class StorageError(Exception):
    """Something cannot be read from disk or written to it. The message is meant for the user."""


class TooNew(StorageError):
    """A later Kiebitz wrote this file. It is left untouched."""


class Damaged(StorageError):
    """The file is no journal, or no longer a whole one."""


class Journal:
    """Whatever `append` has returned from survives a pulled plug."""

    def __init__(self, path: Path | None = None) -> None:
        """Without a path, the journal lasts only as long as this object."""
        self.path = path
        with self._explained():
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise TooNew(f"{self.path}: written by a newer Kiebitz (format {version})")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        if version == 0:
            self._db.executescript(_SCHEMA)

    def entries(self) -> list[Entry]:
        with self._explained():
            return list(map(read_row, self._db.execute("SELECT * FROM entries ORDER BY seq")))

    def append(self, entries: Sequence[Entry], tap: str | None = None) -> None:
        """All or nothing. `tap` is the client's own id for what led to these entries."""
        with self._explained(), self._db:
            if tap is not None:
                self._db.execute("INSERT INTO taps VALUES (?)", (json.dumps(tap),))
            rows = map(_row, entries)
            self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def knows(self, tap: str) -> bool:
        with self._explained():
            found = self._db.execute("SELECT 1 FROM taps WHERE id = ?", (json.dumps(tap),))
            return found.fetchone() is not None

    def notes(self) -> dict[str, Any]:
        """What is true of the whole evening, such as its date. The latest note of a name holds."""
        with self._explained():
            rows = self._db.execute("SELECT name, value FROM notes ORDER BY rowid")
            return {name: json.loads(value) for name, value in rows}

    def note(self, name: str, value: object) -> None:
        with self._explained(), self._db:
            self._db.execute("INSERT INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise StorageError(f"{self.path}: {error}") from error
        except (sqlite3.DatabaseError, ValueError, LookupError, TypeError) as error:
            raise Damaged(f"{self.path}: damaged ({error})") from error


def _row(entry: Entry) -> tuple[object, ...]:
    place = entry.seq, entry.step, entry.hand, entry.slot, entry.time
    fact, evidence = write_fact(entry.fact), write_evidence(entry.evidence)
    return *place, entry.origin, entry.verb, json.dumps(fact), json.dumps(evidence)


def read_row(row: Sequence[Any]) -> Entry:
    seq, step, hand, slot, time, origin, verb, fact, evidence = row
    fact, evidence = read_fact(json.loads(fact)), read_evidence(json.loads(evidence))
    return Entry(seq, step, hand, slot, time, origin, verb, fact, evidence)
