"""Who must follow, and with what."""

from collections.abc import Iterable
from dataclasses import dataclass

from kiebitz.engine._cards import Card
from kiebitz.engine._hand import Hand
from kiebitz.engine._order import Order, Role

_TRUMPS = frozenset(role for role in Role if role.is_trump)


@dataclass(frozen=True, slots=True)
class Duty:
    """Whoever holds a card of a `binding` role must play one of a `meeting` role."""

    binding: frozenset[Role]
    meeting: frozenset[Role]


def duty(hand: Hand, order: Order, trick: int, position: int) -> Duty | None:
    """What the player at that position in that trick owed, if anything."""
    rules, leader = hand.rules, hand.tricks[trick].leader
    seat, before = (leader + position) % rules.players, hand.tricks[trick].cards[:position]
    if not before or before[0] is None or rules.duty == "none" or is_spared(hand, seat):
        return None
    led = order.role(before[0])
    if rules.duty != "demand":
        binding = _TRUMPS - set(map(Role, rules.exempt))
        return Duty(binding, _TRUMPS | {Role.LINKE, Role.KRITISCHE}) if led.is_trump else None
    if trick > 0 or led is not Role.RECHTE or not (hand.demanded or rules.auto_demand):
        return None
    # An unread card may have been the Kritische that ends the demand.
    if any(card is None or order.role(card) is Role.KRITISCHE for card in before):
        return None
    owed = _TRUMPS | {Role.KRITISCHE}
    keeps = rules.partner_keeps_kritische and hand.side_of(seat) == hand.side_of(leader)
    return Duty(_TRUMPS if keeps else owed, owed)


def is_spared(hand: Hand, seat: int) -> bool:
    """Whether the seat need neither follow nor qualify a raise, as the partners in Blind."""
    return hand.rules.duty == "announcers" and seat not in (hand.dealer, hand.forehand)


def honest_cards(hand: Hand, held: Iterable[Card]) -> list[Card]:
    """Which of the cards in their hand the next player may play without a renege."""
    cards, order = list(held), hand.order
    if order is None or (trick := hand.open_trick) is None:
        return cards
    owed = duty(hand, order, len(hand.tricks) - 1, len(trick.cards))
    if owed is None or not any(order.role(card) in owed.binding for card in cards):
        return cards
    return [card for card in cards if order.role(card) in owed.meeting]
