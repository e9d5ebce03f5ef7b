"""An evening's journal as an immutable value: its pages, and the running hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from kiebitz.engine import BAVARIAN, Call, Deal, Evening, Game, Outcome, game_result
from kiebitz.table.book.entries import CLERK, Change, Entry, Fact, Opening, Question, Verb, compact
from kiebitz.table.book.hand_log import Page
from kiebitz.table.book.ledger import Ledger
from kiebitz.table.book.undo import Steps, Trail

_COVER = Page(0, Ledger(), Evening.start(BAVARIAN), Opening(BAVARIAN, first=True))
_AT_HAND = 4  # pages. Earlier ones are shelved, or the book would grow by 15 KB a hand.


@dataclass(frozen=True)
class Book:
    entries: Ledger = field(default_factory=Ledger)
    _leaves: tuple[Page, ...] = ()
    _trail: Trail = field(default_factory=Trail)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Book:
        return cls()._with(entries)

    # Reading

    @cached_property
    def pages(self) -> tuple[Page, ...]:
        """The hands that have been opened."""
        return tuple(page for page in self._leaves if not page.is_blank)

    def page(self, number: int) -> Page:
        """Any hand from 1 on, also one still to come."""
        if number <= len(self._leaves):
            return self._leaves[number - 1]
        return _page_after(self.pages, number, Ledger())

    @property
    def last(self) -> Page:
        """The latest hand that has been opened, over or not."""
        return self.pages[-1] if self.pages else self.page(1)

    @cached_property
    def running(self) -> Page:
        """The hand that the next call belongs to. It may still be blank."""
        last = self.last
        over = last.hand.outcome or last.after.game.winners
        return self.page(last.number + 1) if over else last

    @property
    def evening(self) -> Evening:
        return self.last.after

    @cached_property
    def games(self) -> list[tuple[Game, list[Page]]]:
        """Each game that has begun, with the pages of its hands."""
        games = self.evening.games
        begun = iter([page for page in self.pages if page.hand.begun])
        return [(game, [next(begun) for _ in game.hands]) for game in games]

    def entry(self, slot: int) -> Entry | None:
        """What now stands in a slot."""
        if not 0 < slot <= len(self.entries):
            return None
        return self.page(self.entries[slot - 1].hand).slots.get(slot)

    @property
    def question(self) -> Entry | None:
        """What the referee would like to know. A question lapses when two more hands have begun."""
        return next((entry for page in self.pages[-2:] for entry in page.questions), None)

    @property
    def questions_asked(self) -> int:
        return sum(page.questions_asked for page in self._leaves)

    def result(self, *, for_room: bool) -> dict[str, Any]:
        """The JSON of docs/api.md."""
        games = [
            game_result(game, [page.result(for_room=for_room) for page in pages])
            for game, pages in self.games
        ]
        return {"questions": self.questions_asked, "games": games}

    def public_result(self) -> str:
        """The room's `result` as text, for which each hand is written out only once an evening."""
        games = (
            _filled(game_result(game, []), (page.public_result for page in pages))
            for game, pages in self.games
        )
        return _filled({"questions": self.questions_asked, "games": []}, games)

    @cached_property
    def steps(self) -> Steps:
        return self._trail.steps(self._fact)

    def _fact(self, slot: int) -> Fact | None:
        entry = self.entry(slot)
        return entry.fact if entry else None

    def record(self) -> Iterator[Call]:
        """The calls for `kiebitz replay`. In Blind, a running hand's would give the secret away."""
        for page in self.pages:
            if page.record and (page.hand.outcome or not page.hand.rules.secret):
                yield Deal(page.opening.dealer)
                yield from page.record

    # Writing

    def after(self, changes: Sequence[Change], origin: str, verb: Verb = "say") -> Book:
        """With these changes as one step, and with the openings and outcomes that they bring."""
        step = len(self.entries) + 1
        book = self._entered(changes, step, origin, verb)
        for number in sorted({change.hand for change in changes}):
            book = book._entered(_opening_due(book.page(number)), step, CLERK, verb)
            if any(c.hand == number and not isinstance(c.fact, Question) for c in changes):
                book = book._entered(_closing_due(book.page(number)), step, CLERK, verb)
        return book._entered(book._game_rejoined(), step, CLERK, verb)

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
        leaves = list(self._leaves[: min(added) - 1])
        pages = [page for page in leaves if not page.is_blank]
        for number in range(len(leaves) + 1, max(*added, len(self._leaves)) + 1):
            written = self.page(number).entries.followed_by(added.get(number, ()))
            leaves.append(_page_after(pages, number, written))
            pages += [] if leaves[-1].is_blank else leaves[-1:]
        shelved = max(0, min(min(added) - 1, len(self._leaves) - _AT_HAND))
        for old in range(shelved, len(leaves) - _AT_HAND):
            leaves[old] = leaves[old].shelved()
        trail = self._trail.after(entries, self._fact)
        return Book(self.entries.followed_by(entries), tuple(leaves), trail)

    def _game_rejoined(self) -> list[Change]:
        """If a correction shows that the last game was not over, the running one continues it."""
        first = next((page for page in reversed(self.pages) if page.opening.first), None)
        if not first or not first.before.games or first.before.game.winners:
            return []
        entry = first.standing(Opening)[-1]
        if entry.origin != CLERK or self.evening.game.winners:
            return []
        return [entry.changed_to(replace(first.opening, first=False))]


def _filled(value: dict[str, Any], items: Iterable[str]) -> str:
    """As JSON, with these texts in the empty list that ends it."""
    return compact(value).removesuffix("]}") + ",".join(items) + "]}"


def _page_after(pages: Sequence[Page], number: int, entries: Ledger) -> Page:
    if not pages:
        return replace(_COVER, number=number, entries=entries)
    return Page(number, entries, pages[-1].after, pages[-1].next_opening)


def _opening_due(page: Page) -> list[Change]:
    """An opening goes in with a hand's first call, and out again with its last."""
    written = page.standing(Opening)
    if page.is_blank:
        return [entry.changed_to(None) for entry in written]
    return [] if written else [Change(page.number, page.calls[0].time, page.usual)]


def _closing_due(page: Page) -> list[Change]:
    outcome = page.replay().hand.outcome
    for closing in page.standing(Outcome):
        return [] if closing.fact == outcome else [closing.changed_to(outcome)]
    return [Change(page.number, page.calls[-1].time, outcome)] if outcome else []
