"""One hand's entries, and what they add up to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from kiebitz.engine import (
    Breach,
    Call,
    Evening,
    Game,
    Hand,
    Outcome,
    Refusal,
    breach_result,
    hand_result,
)
from kiebitz.table.book.entries import DERIVED, Entry, Opening, Question, compact
from kiebitz.table.book.ledger import Ledger
from kiebitz.table.book.replay import Replay
from kiebitz.table.book.schlag_and_trump import certain_breaches

_ON_THE_SHEET = "is_blank", "opening", "hand", "after", "questions_asked"


@dataclass(frozen=True)
class HandLog:
    """A hand in the book. Its entries never move to another page.

    `before` is the evening up to it. `usual` is how it opens if no entry says otherwise.
    """

    number: int
    entries: Ledger
    before: Evening
    usual: Opening

    def shelved(self) -> HandLog:
        """The same page in little memory. It remembers only what the score sheet keeps asking."""
        log = replace(self, entries=self.entries.packed())
        vars(log).update((name, getattr(self, name)) for name in _ON_THE_SHEET)
        return log

    # What stands on it

    @property
    def slots(self) -> dict[int, Entry]:
        """The latest entry in each slot, those struck out too."""
        return {entry.slot: entry for entry in self.entries}

    def history(self, slot: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.slot == slot]

    @property
    def keyed(self) -> dict[str, Entry]:
        """The latest entry under each of the referee's keys."""
        return {entry.evidence.key: entry for entry in self.entries if entry.evidence}

    def standing(self, kind: Any) -> list[Entry]:
        """The entries in force whose fact is of that kind, in the order of their stamps."""
        entries = (entry for entry in self.slots.values() if isinstance(entry.fact, kind))
        return sorted(entries, key=lambda entry: (entry.time, entry.slot))

    @cached_property
    def calls(self) -> list[Entry]:
        return self.standing(Call)

    @property
    def questions(self) -> list[Entry]:
        return self.standing(Question)

    @cached_property
    def questions_asked(self) -> int:
        return len({entry.slot for entry in self.entries if isinstance(entry.fact, Question)})

    @cached_property
    def is_blank(self) -> bool:
        """Whether everything on it has been taken back."""
        return not self.calls and all(entry.origin == DERIVED for entry in self.standing(Opening))

    @cached_property
    def opening(self) -> Opening:
        written = [] if self.is_blank else self.standing(Opening)
        return cast("Opening", written[-1].fact) if written else self.usual

    # What it adds up to

    @cached_property
    def dealt(self) -> Hand:
        """The hand before any call."""
        opening = self.opening
        if opening.first:
            return Hand.deal(opening.rules, opening.dealer)
        return self.before._next_hand(opening.rules, opening.dealer)

    def replay(self) -> Replay:
        """The calls alone, without the outcome that the hand was closed with."""
        return Replay.of(self.dealt, (cast("Call", entry.fact) for entry in self.calls))

    @cached_property
    def _closed(self) -> Replay:
        replay = self.replay()
        # What was closed stays so, even if newer rules or an earlier correction would differ.
        for closing in self.standing(Outcome)[-1:]:
            if closing.fact != replay.hand.outcome:
                replay.settle(cast("Outcome", closing.fact))
        replay.earlier.clear()  # or every step of every hand would stay in memory all evening
        return replay

    @cached_property
    def hand(self) -> Hand:
        return self._closed.hand

    @property
    def record(self) -> list[Call]:
        """Calls that the engine accepts, and that give this hand's points."""
        return self._closed.record

    @property
    def misfits(self) -> list[tuple[Entry, Refusal]]:
        """Stored calls that no longer fit. The table should be told."""
        return [(self.calls[at], why) for at, why in self._closed.misfits.items()]

    @property
    def cards(self) -> dict[tuple[int, int], Entry]:
        """The entry behind each card, by trick and place in the trick."""
        players, cards = self.opening.rules.players, self._closed.cards
        return {divmod(place, players): self.calls[at] for place, at in cards.items()}

    @cached_property
    def unsure(self) -> frozenset[tuple[int, int]]:
        cards = self.cards.items()
        return frozenset(place for place, e in cards if e.evidence and e.evidence.unsure)

    @cached_property
    def breaches(self) -> tuple[Breach, ...]:
        """Those that rest on no unsure card. In Blind they give the secret away."""
        return certain_breaches(self.hand, self.unsure)

    @cached_property
    def after(self) -> Evening:
        if self.opening.first:
            return Evening(Game(self.hand), self.before.games)
        return self.before._followed_by(self.hand)

    @property
    def next_opening(self) -> Opening:
        game = self.after.game
        return Opening(game.rules, self.opening.names, game.next_dealer, bool(game.winners))

    @cached_property
    def public_result(self) -> str:
        copy = replace(self)  # so that only the text is remembered
        return compact(copy.result(for_room=True))

    def result(self, *, for_room: bool) -> dict[str, Any]:
        result = hand_result(self.hand, for_room)
        shown = self.breaches if self.hand.outcome or not for_room else ()
        result["breaches"] = [breach_result(self.hand, breach) for breach in shown]
        for number, trick in enumerate(result["tricks"]):
            trick["unsure"] = sorted(place for at, place in self.unsure if at == number)
        return result | {"number": self.number}
