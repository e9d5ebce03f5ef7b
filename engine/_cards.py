"""The German-suited pack."""

from __future__ import annotations

from enum import StrEnum
from typing import Final, NamedTuple


class Suit(StrEnum):
    """A suit, written with the first letter of its German name."""

    ACORNS = "E"
    LEAVES = "L"
    HEARTS = "H"
    BELLS = "S"


class Rank(StrEnum):
    """A rank, from high to low. `WELI` is on no card: it can only be named as the Schlag."""

    ACE = "A"
    KING = "K"
    OBER = "O"
    UNTER = "U"
    TEN = "10"
    NINE = "9"
    EIGHT = "8"
    SEVEN = "7"
    SIX = "6"
    WELI = "W"


class Card(NamedTuple):
    """One card. `str(card)` is its code, such as `HK` or `S10`."""

    suit: Suit
    rank: Rank

    def __str__(self) -> str:
        return f"{self.suit}{self.rank}"

    def __repr__(self) -> str:
        return str(self)


RANKS: Final = tuple(rank for rank in Rank if rank is not Rank.WELI)
CARDS: Final = tuple(Card(suit, rank) for suit in Suit for rank in RANKS)
BY_CODE: Final = {str(card): card for card in CARDS}
WELI: Final = Card(Suit.BELLS, Rank.SIX)

PACKS: Final = {
    32: frozenset(card for card in CARDS if card.rank is not Rank.SIX),
    33: frozenset(card for card in CARDS if card.rank is not Rank.SIX or card == WELI),
    36: frozenset(CARDS),
}
