"""An evening's journal as an immutable value: its pages, and the running hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from kiebitz.engine import BAVARIAN, Call, Deal, Evening, Game, Outcome, game_result
from kiebitz.table.book.entries import (
    DERIVED,
    Change,
    Entry,
    Fact,
    Opening,
    Question,
    Verb,
    compact,
)
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.ledger import Ledger
from kiebitz.table.book.undo import Steps, UndoHistory

_FIRST_LOG = HandLog(0, Ledger(), Evening.start(BAVARIAN), Opening(BAVARIAN, first=True))
_AT_HAND = 4  # pages. Earlier ones are shelved, or the book would grow by 15 KB a hand.


@dataclass(frozen=True)
class Book:
    entries: Ledger = field(default_factory=Ledger)
    _all_logs: tuple[HandLog, ...] = ()
    _undo_history: UndoHistory = field(default_factory=UndoHistory)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Book:
        return cls()._with(entries)

    # Reading

    @cached_property
    def hand_logs(self) -> tuple[HandLog, ...]:
        """The hands that have been opened."""
        return tuple(log for log in self._all_logs if not log.is_blank)

    def hand_log(self, number: int) -> HandLog:
        """Any hand from 1 on, also one still to come."""
        if number <= len(self._all_logs):
            return self._all_logs[number - 1]
        return _log_after(self.hand_logs, number, Ledger())

    @property
    def last(self) -> HandLog:
        """The latest hand that has been opened, over or not."""
        return self.hand_logs[-1] if self.hand_logs else self.hand_log(1)

    @cached_property
    def running(self) -> HandLog:
        """The hand that the next call belongs to. It may still be blank."""
        last = self.last
        over = last.hand.outcome or last.after.game.winners
        return self.hand_log(last.number + 1) if over else last

    @property
    def evening(self) -> Evening:
        return self.last.after

    @cached_property
    def games(self) -> list[tuple[Game, list[HandLog]]]:
        """Each game that has begun, with the pages of its hands."""
        games = self.evening.games
        begun = iter([log for log in self.hand_logs if log.hand.begun])
        return [(game, [next(begun) for _ in game.hands]) for game in games]

    def entry(self, slot: int) -> Entry | None:
        """What now stands in a slot."""
        if not 0 < slot <= len(self.entries):
            return None
        return self.hand_log(self.entries[slot - 1].hand).slots.get(slot)

    @property
    def question(self) -> Entry | None:
        """What the referee would like to know. A question lapses when two more hands have begun."""
        return next((entry for log in self.hand_logs[-2:] for entry in log.questions), None)

    @property
    def questions_asked(self) -> int:
        return sum(log.questions_asked for log in self._all_logs)

    def result(self, *, for_room: bool) -> dict[str, Any]:
        """The JSON of docs/api.md."""
        games = [
            game_result(game, [log.result(for_room=for_room) for log in logs])
            for game, logs in self.games
        ]
        return {"questions": self.questions_asked, "games": games}

    def public_result(self) -> str:
        """The room's `result` as text, for which each hand is written out only once an evening."""
        games = (
            _filled(game_result(game, []), (log.public_result for log in logs))
            for game, logs in self.games
        )
        return _filled({"questions": self.questions_asked, "games": []}, games)

    @cached_property
    def steps(self) -> Steps:
        return self._undo_history.steps(self._fact)

    def _fact(self, slot: int) -> Fact | None:
        entry = self.entry(slot)
        return entry.fact if entry else None

    def record(self) -> Iterator[Call]:
        """The calls for `kiebitz replay`. In Blind, a running hand's would give the secret away."""
        for log in self.hand_logs:
            if log.record and (log.hand.outcome or not log.hand.rules.secret):
                yield Deal(log.opening.dealer)
                yield from log.record

    # Writing

    def after(self, changes: Sequence[Change], origin: str, verb: Verb = "say") -> Book:
        """With these changes as one step, and with the openings and outcomes that they bring."""
        step = len(self.entries) + 1
        book = self._entered(changes, step, origin, verb)
        for number in sorted({change.hand for change in changes}):
            book = book._entered(_opening_due(book.hand_log(number)), step, DERIVED, verb)
            if any(c.hand == number and not isinstance(c.fact, Question) for c in changes):
                book = book._entered(_closing_due(book.hand_log(number)), step, DERIVED, verb)
        return book._entered(book._game_rejoined(), step, DERIVED, verb)

    def _entered(self, changes: Sequence[Change], step: int, origin: str, verb: Verb) -> Book:
        entries = [
            Entry(seq, step, c.hand, c.slot or seq, c.time, origin, verb, c.fact, c.evidence)
            for seq, c in enumerate(changes, len(self.entries) + 1)
        ]
        return self._with(entries)

    def _with(self, entries: Sequence[Entry]) -> Book:
        if not entries:
            return self
        added = {
            hand: tuple(group)
            for hand, group in groupby(sorted(entries, key=lambda e: e.hand), lambda e: e.hand)
        }
        all_logs = list(self._all_logs[: min(added) - 1])
        logs = [log for log in all_logs if not log.is_blank]
        for number in range(len(all_logs) + 1, max(*added, len(self._all_logs)) + 1):
            written = self.hand_log(number).entries.followed_by(added.get(number, ()))
            all_logs.append(_log_after(logs, number, written))
            logs += [] if all_logs[-1].is_blank else all_logs[-1:]
        shelved = max(0, min(min(added) - 1, len(self._all_logs) - _AT_HAND))
        for old in range(shelved, len(all_logs) - _AT_HAND):
            all_logs[old] = all_logs[old].shelved()
        trail = self._undo_history.after(entries, self._fact)
        return Book(self.entries.followed_by(entries), tuple(all_logs), trail)

    def _game_rejoined(self) -> list[Change]:
        """If a correction shows that the last game was not over, the running one continues it."""
        first = next((log for log in reversed(self.hand_logs) if log.opening.first), None)
        if not first or not first.before.games or first.before.game.winners:
            return []
        entry = first.standing(Opening)[-1]
        if entry.origin != DERIVED or self.evening.game.winners:
            return []
        return [entry.changed_to(replace(first.opening, first=False))]


def _filled(value: dict[str, Any], items: Iterable[str]) -> str:
    """As JSON, with these texts in the empty list that ends it."""
    return compact(value).removesuffix("]}") + ",".join(items) + "]}"


def _log_after(logs: Sequence[HandLog], number: int, entries: Ledger) -> HandLog:
    if not logs:
        return replace(_FIRST_LOG, number=number, entries=entries)
    return HandLog(number, entries, logs[-1].after, logs[-1].next_opening)


def _opening_due(log: HandLog) -> list[Change]:
    """An opening goes in with a hand's first call, and out again with its last."""
    written = log.standing(Opening)
    if log.is_blank:
        return [entry.changed_to(None) for entry in written]
    return [] if written else [Change(log.number, log.calls[0].time, log.usual)]


def _closing_due(log: HandLog) -> list[Change]:
    outcome = log.replay().hand.outcome
    for closing in log.standing(Outcome):
        return [] if closing.fact == outcome else [closing.changed_to(outcome)]
    return [Change(log.number, log.calls[-1].time, outcome)] if outcome else []
