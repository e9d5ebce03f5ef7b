"""One card from each player."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from dataclasses import dataclass
from typing import Protocol

from kiebitz.engine._cards import Card

CARDS_DEALT = 5  # to each player
TRICKS_TO_WIN = 3
LAST_TRICK = CARDS_DEALT - 1  # counted from 0: it is reached only at two tricks each


class AnyTrick(Protocol):
    """All that the order of play needs to know of a trick: who led, and how many have played."""

    @property
    def leader(self) -> int: ...

    @property
    def cards(self) -> Sized: ...


@dataclass(frozen=True, slots=True)
class Trick:
    """Cards in the order played, `None` where unread. `taken_by` is the table's own word."""

    leader: int
    cards: tuple[Card | None, ...] = ()
    taken_by: int | None = None

    def plays(self, players: int) -> Iterator[tuple[int, Card | None]]:
        """Each card with the seat that played it."""
        return (((self.leader + i) % players, card) for i, card in enumerate(self.cards))

    def is_closed(self, players: int) -> bool:
        return self.taken_by is not None or len(self.cards) == players
