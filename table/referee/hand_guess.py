"""A guess at how one hand went: who played which sighting, who took each trick, and who won.

Its cards have no names yet, only candidates. The rules of play come from the engine's `Seats`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kiebitz.engine import LAST_TRICK, Seats
from kiebitz.table.referee.card_odds import Candidates, TakenTrick

LONG_AGO = -1e9  # a time, in seconds


class CardGuess(NamedTuple):
    """A card in a trick. `id` is that of its sighting; `entered` says that people put it in."""

    time: float
    id: str | None = None
    candidates: Candidates = ()
    entered: bool = False
    face_down: bool = False
    turned_at: float | None = None

    @property
    def is_gap(self) -> bool:
        """Whether it must have been played, but was neither seen nor entered."""
        return self.id is None and not self.entered

    @property
    def is_hidden(self) -> bool:
        """Whether it still lies face down."""
        return self.face_down and self.turned_at is None


class TrickGuess(NamedTuple):
    """A trick. It has its `taker` as soon as it is full; `taker_entered` if people named them."""

    leader: int
    cards: tuple[CardGuess, ...] = ()
    taker: int | None = None
    gathered: bool = False
    taker_entered: bool = False


class MatRaise(NamedTuple):
    """A raise that was made with a beer mat. `id` is that of the mat's sighting."""

    id: str
    time: float
    seat: int


class EarlyEnd(NamedTuple):
    """The end of a hand before a side has its three tricks: given up, or `claimed` by the winners.

    `loser` is a seat on the losing side. `entered` says that people put the ending in.
    """

    time: float
    loser: int
    entered: bool = False
    claimed: bool = False


class HandGuess(NamedTuple):
    """One hand.

    `answering_side` has to hold or fold. `announcement` is an index of `CardOdds`, if Schlag and
    trump are known. `has_calls` says that people have entered something. `takers_chance` is the
    chance that these cards give these takers.
    """

    number: int
    seats: Seats
    answering_side: int | None = None
    tricks: tuple[TrickGuess, ...] = ()
    announced: bool = False
    announcement: int | None = None
    has_calls: bool = False
    mats: tuple[MatRaise, ...] = ()
    early_end: EarlyEnd | None = None
    winner: int | None = None
    ended_at: float = LONG_AGO
    takers_chance: float = 1

    @property
    def open_trick(self) -> TrickGuess | None:
        return self.tricks[-1] if self.tricks and self.tricks[-1].taker is None else None

    @property
    def takers(self) -> list[int]:
        return [trick.taker for trick in self.tricks if trick.taker is not None]

    @property
    def turn(self) -> int:
        return self.seats.turn(self.open_trick, self.takers)

    def tricks_needed(self, side: int) -> int:
        return self.seats.tricks_needed(side, self.takers)

    def cards_held(self, seat: int) -> int:
        return self.seats.cards_held(seat, len(self.tricks), self.open_trick)

    @property
    def one_trick_may_decide(self) -> bool:
        return min(self.tricks_needed(0), self.tricks_needed(1)) <= 1

    @property
    def is_in_last_trick(self) -> bool:
        return self.winner is None and len(self.takers) == LAST_TRICK

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.has_calls or self.mats)

    @property
    def can_be_given_up(self) -> bool:
        """Before its first card, only a hand in which a side has to answer is given up."""
        return self.winner is None and (self.begun or self.answering_side is not None)

    @property
    def began_at(self) -> float:
        """When its first card or mat was seen."""
        cards = (card.time for _, card in self.plays() if card.id)
        return min([*cards, *(mat.time for mat in self.mats)], default=self.ended_at)

    @property
    def taken_tricks(self) -> tuple[TakenTrick, ...]:
        return tuple(
            (tuple(card.candidates for card in t.cards), self.seats.position_of(t.taker, t.leader))
            for t in self.tricks
            if t.taker is not None
        )

    def plays(self) -> Iterator[tuple[int, CardGuess]]:
        """Each card with the seat that played it."""
        for trick in self.tricks:
            for position, card in enumerate(trick.cards):
                yield self.seats.after(trick.leader, position), card
