"""What a hand is played for: raising, holding, and being gespannt."""

from __future__ import annotations

from dataclasses import dataclass, replace

from kiebitz.engine._calls import Raise
from kiebitz.engine._refusals import (
    NoQuickFour,
    NotAtThisTable,
    NothingToAnswer,
    RaisedTwice,
    RaisedWhileTight,
    StakeIsFixed,
    WrongRaise,
)
from kiebitz.engine._rules import Rules
from kiebitz.engine._trick import LAST_TRICK

PLAIN_STAKE = 2
_FOUR = 4


@dataclass(frozen=True, slots=True)
class Bid:
    """A side's offer to play for more.

    `seat` is `None` where the rules make the offer, to a side that is gespannt.
    `turn` counts the cards, seen or not, that had fallen when it was made.
    """

    side: int
    to: int
    seat: int | None = None
    turn: int = 0
    face_down: bool = False

    @property
    def answering_side(self) -> int:
        """The side that must hold or fold."""
        return 1 - self.side

    def follows_last_lead(self, rules: Rules) -> bool:
        """Whether the fifth trick had been led, so that the `last-trick` switch applies."""
        return self.turn > LAST_TRICK * rules.players


@dataclass(frozen=True, slots=True)
class Stakes:
    stake: int = PLAIN_STAKE
    bids: tuple[Bid, ...] = ()
    answered: bool = True

    @classmethod
    def opening(cls, rules: Rules, points: tuple[int, int]) -> Stakes:
        tight = [side for side in (0, 1) if points[side] >= rules.tight_at]
        if rules.tight != "decide" or len(tight) != 1:
            return cls()
        ahead, behind = points[tight[0]], points[1 - tight[0]]
        four = {"never": False, "zero": behind <= 0, "lead": ahead - behind >= _FOUR}
        stake = max(rules.tight_stake, _FOUR * four[rules.four_when])
        return cls(bids=(Bid(1 - tight[0], stake),), answered=False)

    @property
    def open_bid(self) -> Bid | None:
        return None if self.answered else self.bids[-1]

    def bid_to(self, side: int, seat: int) -> Bid:
        """The bid that this side has to answer."""
        if self.answered or self.bids[-1].answering_side != side:
            raise NothingToAnswer(seat)
        return self.bids[-1]

    def played_on(self, side: int) -> Stakes:
        """A side that goes on has held whatever it was asked."""
        if self.answered or self.bids[-1].answering_side != side:
            return self
        return replace(self, stake=self.bids[-1].to, answered=True)

    def raised(
        self, rules: Rules, points: tuple[int, int], side: int, call: Raise, turn: int
    ) -> Stakes:
        if points[side] >= rules.tight_at:
            raise RaisedWhileTight(call.seat)
        if rules.tight == "decide" and points[1 - side] >= rules.tight_at:
            raise StakeIsFixed
        if self.bids and self.bids[-1].side == side:
            raise RaisedTwice
        stake = self.played_on(side).stake
        to = stake + 1 if call.to is None else call.to
        if to != stake + 1:
            if (stake, to) != (PLAIN_STAKE, _FOUR):
                raise WrongRaise(to, stake + 1)
            if not rules.quick_four:
                raise NotAtThisTable("quick-four=true")
            if turn or points[1 - side] - points[side] < _FOUR:
                raise NoQuickFour
        return Stakes(stake, (*self.bids, Bid(side, to, call.seat, turn)), answered=False)

    def turned_down(self) -> Stakes:
        """The raise just made was a card laid face down."""
        return replace(self, bids=(*self.bids[:-1], replace(self.bids[-1], face_down=True)))
