"""A hand as the room may see it, and as the announcers know it."""

from __future__ import annotations

from dataclasses import dataclass

from kiebitz.engine._cards import Card, Rank, Suit
from kiebitz.engine._fouls import Breach, breaches
from kiebitz.engine._hand import Hand
from kiebitz.engine._order import Verdict
from kiebitz.engine._outcome import Outcome
from kiebitz.engine._stakes import Bid


@dataclass(frozen=True, slots=True)
class TrickView:
    """`overruled` marks a trick that the table gave to another seat than the rules do."""

    leader: int
    cards: tuple[Card | None, ...]
    taker: int | None
    verdict: Verdict | None
    overruled: bool


@dataclass(frozen=True, slots=True)
class HandView:
    """All that a page may show of a hand. It holds no reference to the hand itself."""

    dealer: int
    announced: bool
    schlag: Rank | None
    trump: Suit | None
    stake: int
    bid: Bid | None
    turn: int | None
    tricks: tuple[TrickView, ...]
    outcome: Outcome | None
    breaches: tuple[Breach, ...]


def announcers_view(hand: Hand) -> HandView:
    """The hand with nothing hidden."""
    return _view(hand, secret=False, discreet=False)


def room_view(hand: Hand) -> HandView:
    """What anyone may see.

    Until the hand is over, that is no breach and no face-down card, and in Blind
    nothing that depends on Schlag and trump but who took each trick.
    """
    running = not hand.is_over
    return _view(hand, secret=running and hand.rules.secret, discreet=running)


def _view(hand: Hand, *, secret: bool, discreet: bool) -> HandView:
    order, bid = None if secret else hand.order, hand.bid
    face_down = divmod(bid.turn, hand.rules.players) if discreet and bid and bid.face_down else None
    tricks = []
    for number, (trick, taker) in enumerate(zip(hand.tricks, hand.takers, strict=True)):
        cards = tuple(None if (number, i) == face_down else c for i, c in enumerate(trick.cards))
        verdict = None if secret else hand.verdict(number)
        ruled = verdict and (trick.leader + verdict.position) % hand.rules.players
        tricks.append(TrickView(trick.leader, cards, taker, verdict, ruled not in (None, taker)))
    return HandView(
        dealer=hand.dealer,
        announced=hand.order is not None,
        schlag=order.schlag if order else None,
        trump=order.trump if order else None,
        stake=hand.stake,
        bid=bid,
        turn=hand.turn,
        tricks=tuple(tricks),
        outcome=hand.outcome,
        breaches=() if discreet else breaches(hand),
    )
