"""What the tricks tell about a Schlag and trump that nobody entered."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from kiebitz.engine import Breach, Foul, Hand, Order, Rank, Rules, Suit, breaches

Place = tuple[int, int]  # a trick's number, and a card's position in it


@cache
def all_announcements(rules: Rules) -> tuple[Order, ...]:
    """Every announcement that the rules allow."""
    schlags = rules.distinct_schlags
    return tuple(Order.of(rules, schlag, trump) for schlag in schlags for trump in Suit)


def possible_announcements(hand: Hand) -> list[Order]:
    """The announcements that give every trick to the seat that took it."""
    if hand.order:
        return [hand.order]

    def fits(order: Order) -> bool:
        guessed = replace(hand, order=order)
        taken = ((number, seat) for number, seat in enumerate(hand.takers) if seat is not None)
        return all(guessed.ruled_taker(number) in (None, seat) for number, seat in taken)

    return list(filter(fits, all_announcements(hand.rules)))


def probable_announcement(hand: Hand) -> tuple[Rank | None, Suit | None]:
    """The Schlag and the trump that most possible announcements agree on. Never in Blind."""
    orders = [] if hand.rules.secret else possible_announcements(hand)
    schlags, trumps = Counter(p.schlag for p in orders), Counter(p.trump for p in orders)
    return (
        next((schlag for schlag, count in schlags.items() if 2 * count > len(orders)), None),
        next((trump for trump, count in trumps.items() if 2 * count > len(orders)), None),
    )


def certain_breaches(hand: Hand, unsure: Collection[Place]) -> tuple[Breach, ...]:
    """The breaches that are one under every possible announcement, and rest on no unsure card."""
    if not hand.tricks:
        return ()
    hand = _with_cards_unread(hand, unsure)
    if hand.order:
        return breaches(hand)
    common: dict[tuple[int, Foul, int], Breach] | None = None
    for order in possible_announcements(hand):
        found = {(b.seat, b.kind, b.proof_trick): b for b in breaches(replace(hand, order=order))}
        common = found if common is None else {key: b for key, b in common.items() if key in found}
        if not common:
            break
    return tuple((common or {}).values())


def _with_cards_unread(hand: Hand, unsure: Collection[Place]) -> Hand:
    tricks = tuple(
        replace(
            trick, cards=tuple(None if (n, i) in unsure else c for i, c in enumerate(trick.cards))
        )
        for n, trick in enumerate(hand.tricks)
    )
    return replace(hand, tricks=tricks)
