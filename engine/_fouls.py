"""Breaches that a later card proves, and the penalties on offer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from kiebitz.engine._calls import Deal, Penalty
from kiebitz.engine._cards import Card
from kiebitz.engine._hand import Hand
from kiebitz.engine._order import Order, Role
from kiebitz.engine._stakes import PLAIN_STAKE, Bid
from kiebitz.engine._trick import LAST_TRICK

_TRUMPS = frozenset(role for role in Role if role.is_trump)


class Foul(StrEnum):
    """What a table may punish. Cards can prove only the first two."""

    RENEGE = "renege"
    UNQUALIFIED_RAISE = "unqualified-raise"
    MISDEAL = "misdeal"
    LOOKING_EARLY = "looking-early"
    RAISING_WHILE_TIGHT = "raising-while-tight"
    WRONG_CUT = "wrong-cut"


@dataclass(frozen=True, slots=True)
class Breach:
    """A foul with its two cards. Tricks count from 0.

    For a renege, `card` was played in `trick` though `proof` was in hand.
    For an unqualified raise, `card` is the lead that the raiser's `proof` does not fit.
    """

    seat: int
    kind: Foul
    trick: int
    card: Card
    proof_trick: int
    proof: Card


@dataclass(frozen=True, slots=True)
class _Duty:
    """Whoever holds a card of a `binding` role must play one of a `meeting` role."""

    binding: frozenset[Role]
    meeting: frozenset[Role]


def breaches(hand: Hand) -> tuple[Breach, ...]:
    """One for each card that proves a breach, in the order of those cards."""
    return tuple(_proved(hand, hand.order)) if hand.order else ()


def _proved(hand: Hand, order: Order) -> Iterator[Breach]:
    players = hand.rules.players
    unmet: list[tuple[int, int, Card, _Duty]] = []
    late: list[tuple[int, Breach]] = []
    for number, trick in enumerate(hand.tricks):
        for position, (seat, card) in enumerate(trick.plays(players)):
            if card is None:
                continue
            role, turn = order.role(card), number * players + position
            for offender, when, played, owed in unmet:
                if offender == seat and role in owed.binding:
                    late.append(
                        (2 * turn + 1, Breach(seat, Foul.RENEGE, when, played, number, card))
                    )
                    break
            duty = _duty(hand, order, number, position)
            if duty and role not in duty.meeting:
                unmet.append((seat, number, card, duty))
            lead = trick.cards[0]
            bid = _strict_bid(hand, seat) if number == LAST_TRICK else None
            if bid and lead and not order.qualifies(card, lead):
                # If the card already lay there, the raise itself completes the proof.
                breach = Breach(seat, Foul.UNQUALIFIED_RAISE, number, lead, number, card)
                late.append((max(2 * turn + 1, 2 * bid.turn), breach))
    return (breach for _, breach in sorted(late, key=lambda proved: proved[0]))


def _strict_bid(hand: Hand, seat: int) -> Bid | None:
    """The seat's first raise that needed a fitting card."""
    if hand.rules.last_trick != "strict" or _is_spared(hand, seat):
        return None
    led = LAST_TRICK * hand.rules.players
    return next((bid for bid in hand.bids if bid.seat == seat and bid.turn > led), None)


def _is_spared(hand: Hand, seat: int) -> bool:
    return hand.rules.duty == "announcers" and seat not in (hand.dealer, hand.forehand)


def _duty(hand: Hand, order: Order, number: int, position: int) -> _Duty | None:
    rules, trick = hand.rules, hand.tricks[number]
    seat, lead, before = (
        (trick.leader + position) % rules.players,
        trick.cards[0],
        trick.cards[:position],
    )
    if position == 0 or lead is None or rules.duty == "none":
        return None
    if rules.duty != "demand":
        if not order.role(lead).is_trump or _is_spared(hand, seat):
            return None
        return _Duty(_TRUMPS - set(map(Role, rules.exempt)), _TRUMPS | {Role.LINKE, Role.KRITISCHE})
    if (
        number > 0
        or order.role(lead) is not Role.RECHTE
        or not (hand.demanded or rules.auto_demand)
    ):
        return None
    # An unread card may have been the Kritische that ends the demand.
    if any(card is None or order.role(card) is Role.KRITISCHE for card in before):
        return None
    owed = _TRUMPS | {Role.KRITISCHE}
    keeps = rules.partner_keeps_kritische and hand.side_of(seat) == hand.side_of(trick.leader)
    return _Duty(_TRUMPS if keeps else owed, owed)


def offered_penalty(hand: Hand, foul: Foul, seat: int) -> Penalty | Deal:
    """The call that this table usually makes for a foul. People decide whether to make it."""
    rules = hand.rules
    if foul is Foul.MISDEAL and rules.misdeal_penalty == "redeal":
        return Deal(hand.dealer)
    if foul is Foul.RENEGE and rules.renege_penalty == "stake":
        return Penalty(seat, hand.stake)
    if foul is Foul.UNQUALIFIED_RAISE:
        own = [bid.to for bid in hand.bids if bid.seat == seat]
        return Penalty(seat, own[-1] if own else hand.stake + 1)
    return Penalty(seat, PLAIN_STAKE)
