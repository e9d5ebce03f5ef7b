"""Which card beats which, once Schlag and trump are named, and why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import groupby

from kiebitz.engine._cards import CARDS, RANKS, WELI, Card, Rank, Suit
from kiebitz.engine._refusals import NoSuchSchlag, NotInPack, PlayedTwice
from kiebitz.engine._rules import Rules


class Role(StrEnum):
    """What a card is in one hand, from high to low."""

    KRITISCHE = "kritische"
    GUATE = "guate"
    RECHTE = "rechte"
    LINKE = "linke"
    TRUMP = "trump"
    WELI = "weli"
    PLAIN = "plain"

    @property
    def is_trump(self) -> bool:
        """Whether leading it is a trump lead. Kritische and Linke belong to no suit."""
        return self in (Role.GUATE, Role.RECHTE, Role.TRUMP, Role.WELI)


class Why(StrEnum):
    """The rule that decided a trick."""

    OUTRANKS = "outranks"
    FIRST_LINKE = "first-linke"
    HIGHER_TRUMP = "higher-trump"
    ONLY_TRUMP = "only-trump"
    HIGHER_IN_SUIT = "higher-in-suit"
    UNANSWERED = "unanswered"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The winning card with its position in the trick, and the best card that it beat."""

    position: int
    why: Why
    card: Card
    role: Role
    beaten: Card | None
    beaten_role: Role | None
    linke: int


@dataclass(frozen=True)
class Order:
    """The order of the cards for one Schlag and trump. Make one with `Order.of`."""

    rules: Rules
    schlag: Rank
    trump: Suit
    _roles: dict[Card, Role] = field(compare=False, repr=False)
    _heights: dict[Card, int] = field(compare=False, repr=False)

    @staticmethod
    @lru_cache(maxsize=512)
    def of(rules: Rules, schlag: Rank, trump: Suit) -> Order:
        """Raises `NoSuchSchlag` where the rules do not allow that Schlag."""
        if schlag not in rules.schlags:
            raise NoSuchSchlag(schlag)
        roles = {card: _role(rules, schlag, trump, card) for card in CARDS if card in rules.cards}
        heights = {card: _height(rules, card, role) for card, role in roles.items()}
        return Order(rules, schlag, trump, roles, heights)

    def role(self, card: Card) -> Role:
        if card not in self._roles:
            raise NotInPack(card, self.rules.pack)
        return self._roles[card]

    def height(self, card: Card) -> int:
        """Higher for a better card. Plain cards of one rank are equal, and so are the Linke."""
        return self._heights[card]

    def from_the_top(self) -> list[tuple[Card, ...]]:
        """Every card that beats the suit led, highest first. Equal cards share a tuple."""
        special = [card for card, role in self._roles.items() if role is not Role.PLAIN]
        ranked = sorted(special, key=self._heights.__getitem__, reverse=True)
        return [tuple(equals) for _, equals in groupby(ranked, self._heights.__getitem__)]

    def judge(self, cards: Sequence[Card]) -> Verdict:
        """Who takes these cards, the lead first."""
        if not cards:
            raise ValueError("a trick needs at least one card")
        if twice := [card for i, card in enumerate(cards) if card in cards[:i]]:
            raise PlayedTwice(twice[0])
        rivals = [c for c in cards if self.can_take(c, cards[0].suit)]
        # The sort is stable, so of two Linke the first stays in front.
        card, *rest = sorted(rivals, key=self._heights.__getitem__, reverse=True)
        role, beaten = self._roles[card], rest[0] if rest else None
        if beaten is None and role is not Role.PLAIN:
            beaten = next((other for other in cards if other != card), None)
        beaten_role = self._roles[beaten] if beaten else None
        linke = sum(self._roles[other] is Role.LINKE for other in cards)
        why = _why(role, beaten_role)
        return Verdict(cards.index(card), why, card, role, beaten, beaten_role, linke)

    def can_take(self, card: Card, led: Suit) -> bool:
        """Whether a card can take a trick at all: a plain one must be of the suit led."""
        return self.role(card) is not Role.PLAIN or card.suit is led

    def qualifies(self, card: Card, lead: Card) -> bool:
        """Whether a player may raise on this card once the last trick is led."""
        return self.can_take(card, lead.suit)


def _role(rules: Rules, schlag: Rank, trump: Suit, card: Card) -> Role:
    if card in rules.kritische:
        return Role.KRITISCHE
    if rules.schlag_meant_by(schlag) is Rank.WELI:
        if card == WELI:
            return Role.RECHTE
    elif card.rank is schlag:
        return Role.RECHTE if card.suit is trump else Role.LINKE
    elif rules.guate and card == (trump, _above(schlag)):
        return Role.GUATE
    if card.suit is trump:
        return Role.TRUMP
    return Role.WELI if card == WELI and rules.weli == "trump" else Role.PLAIN


def _above(rank: Rank) -> Rank:
    return Rank.SEVEN if rank is Rank.ACE else RANKS[RANKS.index(rank) - 1]


def _height(rules: Rules, card: Card, role: Role) -> int:
    within = rules.kritische.index(card) if role is Role.KRITISCHE else RANKS.index(card.rank)
    return -(list(Role).index(role) * len(CARDS) + within)


def _why(role: Role, beaten: Role | None) -> Why:
    match role, beaten:
        case Role.LINKE, Role.LINKE:
            return Why.FIRST_LINKE
        case Role.TRUMP, Role.TRUMP | Role.WELI:
            return Why.HIGHER_TRUMP
        case Role.TRUMP | Role.WELI, _:
            return Why.ONLY_TRUMP
        case _, None:
            return Why.UNANSWERED
        case Role.PLAIN, _:
            return Why.HIGHER_IN_SUIT
        case _:
            return Why.OUTRANKS
