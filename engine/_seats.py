"""Who is who in one hand, whose turn it is, and who has won: the rules that need no card's name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from kiebitz.engine._trick import CARDS_DEALT, TRICKS_TO_WIN, AnyTrick

_Taker = TypeVar("_Taker", bound=int | None)


@dataclass(frozen=True, slots=True)
class Seats:
    """The seats of one hand, numbered in the order of play. Make one with `Seats.of`.

    There are always two sides, 0 and 1. With three players, forehand alone is side 0.
    `takers` are the seats that took each trick so far, `None` where that is unknown.
    """

    players: int
    dealer: int
    forehand: int

    @staticmethod
    @cache
    def of(players: int, dealer: int) -> Seats:
        return Seats(players, dealer, forehand=(dealer + 1) % players)

    # Sides

    def side_of(self, seat: int) -> int:
        return int(seat != self.forehand) if self.players == 3 else seat % 2

    def side_against(self, seat: int) -> int:
        """The side that must answer this seat's raise, and that wins if it gives up."""
        return 1 - self.side_of(seat)

    def opponent_of(self, seat: int) -> int:
        """A seat of the other side, to make a call in which any of them would do."""
        return self.on_side(self.side_against(seat))[0]

    def on_side(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if self.side_of(seat) == side)

    def columns_of(self, side: int) -> tuple[int, ...]:
        """Where a side's points go on the score sheet."""
        return self.on_side(side) if self.players == 3 else (side,)

    def in_column(self, column: int) -> tuple[int, ...]:
        """The seats that score in a column; none if the sheet has no such column."""
        if self.players != 3:
            return self.on_side(column)
        return (column,) if column < self.players else ()

    # The order of play

    @property
    def next_dealer(self) -> int:
        return self.forehand

    def after(self, seat: int, places: int = 1) -> int:
        """The seat that plays so many places after this one."""
        return (seat + places) % self.players

    def position_of(self, seat: int, leader: int) -> int:
        """When a seat plays in a trick, from 0 for its leader."""
        return (seat - leader) % self.players

    def turn(self, open_trick: AnyTrick | None, takers: Sequence[_Taker]) -> int | _Taker:
        """Who plays next. Forehand leads the first trick, and whoever takes one leads the next."""
        if open_trick:
            return self.after(open_trick.leader, len(open_trick.cards))
        return takers[-1] if takers else self.forehand

    def cards_held(self, seat: int, tricks_led: int, open_trick: AnyTrick | None) -> int:
        """How many cards a seat has not yet played."""
        if open_trick and self.position_of(seat, open_trick.leader) >= len(open_trick.cards):
            return CARDS_DEALT - tricks_led + 1
        return CARDS_DEALT - tricks_led

    # Winning by tricks

    def tricks_won(self, side: int, takers: Sequence[int | None]) -> int:
        return sum(seat is not None and self.side_of(seat) == side for seat in takers)

    def tricks_needed(self, side: int, takers: Sequence[int | None]) -> int:
        """How many more tricks win the hand for a side."""
        return TRICKS_TO_WIN - self.tricks_won(side, takers)

    def winner(self, takers: Sequence[int | None]) -> int | None:
        """The side that has won the hand with the last of these tricks, if any."""
        if len(takers) < TRICKS_TO_WIN or (taker := takers[-1]) is None:
            return None
        side = self.side_of(taker)
        return side if self.tricks_needed(side, takers) == 0 else None
