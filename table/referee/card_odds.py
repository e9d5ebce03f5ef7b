"""Watten with cards that are only probably what they seem, and a pair that may be unknown."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kiebitz.engine import CARDS, Card, Order, Rank, Role, Rules, Suit
from kiebitz.table.book import all_pairs

Candidates: TypeAlias = tuple[tuple[Card, float], ...]
Taken: TypeAlias = tuple[tuple[Candidates, ...], int]  # a trick's cards, and the taker's position
Vector: TypeAlias = NDArray[Any]

_BLUNDER = 0.004  # a reading that is sure of itself and wrong
_OVERRULED = 0.004  # the table gives a trick to another seat than the rules do
_MISANNOUNCED = 0.01
_STRENGTH = {Role.LINKE: 0.9, Role.TRUMP: 0.5, Role.WELI: 0.3, Role.PLAIN: 0}


class CardOdds:
    """Vectors run over `CARDS`, or over the pairs of Schlag and trump."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._pairs = rules, all_pairs(rules)
        self._pack = np.array([card in rules.cards for card in CARDS]) / rules.pack
        self._suits = np.array([[card.suit is suit for card in CARDS] for suit in Suit])
        heights = np.array([[_heights(order, led) for led in Suit] for order in self._pairs])
        own, other = heights[..., :, None], heights[..., None, :]
        self._beats, self._holds_against = _against(own > other), _against(own >= other)
        self._beats_lead = _against((own > other) & self._suits[:, None, :])
        self._strength = np.array(
            [
                [_STRENGTH.get(o.role(card), 1) if card in rules.cards else 0 for card in CARDS]
                for o in self._pairs
            ]
        )
        self.card = lru_cache(256)(self._card)
        self.takers = lru_cache(512)(self._takers)
        self.pairs = lru_cache(1024)(self._weigh_pairs)
        self.fit = lru_cache(1024)(lambda tricks, pair: float(self.pairs(tricks, pair).sum()))

    @staticmethod
    @lru_cache(4)
    def of(rules: Rules) -> CardOdds:
        return CardOdds(rules)

    def pair(self, schlag: Rank, trump: Suit) -> int | None:
        schlag = self._rules.schlag_meant_by(schlag)
        named = (i for i, o in enumerate(self._pairs) if (o.schlag, o.trump) == (schlag, trump))
        return next(named, None)

    def _card(self, candidates: Candidates) -> Vector:
        """What a reading is worth. With no candidates, it is any card of the pack."""
        odds = np.zeros(len(CARDS))
        for card, chance in candidates:
            odds[_index(card)] = chance
        odds = odds * (self._pack > 0) + (max(0, 1 - odds.sum()) + _BLUNDER) * self._pack
        return np.asarray(odds / odds.sum(), np.float32)

    def _takers(self, trick: tuple[Candidates, ...]) -> Vector:
        """For each pair, the chance of each position to take the trick."""
        lead, *rest = map(self.card, trick)
        # Each array runs over pair, suit led and card. Only the lead says which suit is led.
        mine = [lead * self._suits, *rest]
        beaten = [self._beats_lead(lead), *(self._beats(card) for card in rest[:-1])]
        held = list(map(self._holds_against, rest))
        wins = np.stack(
            [
                math.prod([*beaten[:i], *held[i:]], start=card).sum(axis=(1, 2))
                for i, card in enumerate(mine)
            ],
            axis=1,
        )
        wins /= wins.sum(axis=1, keepdims=True)
        return np.asarray(wins * (1 - _OVERRULED) + _OVERRULED / len(trick))

    def _weigh_pairs(self, tricks: tuple[Taken, ...], announced: int | None) -> Vector:
        """For each pair, the chance that it was named and the tricks then went as they did."""
        if tricks:
            cards, position = tricks[-1]
            return np.asarray(self.pairs(tricks[:-1], announced) * self.takers(cards)[:, position])
        odds = np.full(len(self._pairs), 1 / len(self._pairs))
        if announced is not None:
            odds *= _MISANNOUNCED
            odds[announced] += 1 - _MISANNOUNCED
        return odds

    def strength(self, card: Candidates, pairs: Vector) -> float:
        """From 0 for a plain card to 1 for one that is as good as a trick."""
        return float(pairs @ self._strength @ self.card(card) / pairs.sum())

    def beliefs(
        self, tricks: tuple[Taken, ...], lying: Sequence[Candidates], announced: int | None
    ) -> Vector:
        """A row for each card of a hand, given who took each trick and that no card falls twice."""
        rows = [
            self._given_taker(tricks, number, position, announced)
            for number, (cards, _) in enumerate(tricks)
            for position in range(len(cards))
        ]
        return _each_once(np.array([*rows, *map(self.card, lying)], np.float64))

    def _given_taker(
        self, tricks: tuple[Taken, ...], number: int, position: int, announced: int | None
    ) -> Vector:
        cards, taker = tricks[number]
        odds = self.card(cards[position])
        if odds.max() > 0.98 or not cards[position]:
            return odds
        pairs = self.pairs(tricks[:number] + tricks[number + 1 :], announced)
        fits = np.full(len(CARDS), pairs @ self.takers(cards)[:, taker])
        for card, _ in cards[position]:
            supposed = (*cards[:position], ((card, 1.0),), *cards[position + 1 :])
            fits[_index(card)] = pairs @ self.takers(supposed)[:, taker]
        return np.asarray(odds * fits)


def _against(table: Vector) -> Callable[[Vector], Vector]:
    """From a table of card against card, each card's chance against one that is not sure."""
    rows = np.ascontiguousarray(table.reshape(-1, len(CARDS)).T, np.float32)
    return lambda rival: (rival @ rows).reshape(table.shape[:-1])


@cache
def _index(card: Card) -> int:
    return CARDS.index(card)


def _heights(order: Order, led: Suit) -> list[float]:
    def can_win(card: Card) -> bool:
        return card in order.rules.cards and (card.suit is led or order.role(card) != Role.PLAIN)

    return [order.height(card) if can_win(card) else -np.inf for card in CARDS]


def _each_once(odds: Vector) -> Vector:
    """Belief propagation for an assignment: each row takes one column, and no two the same."""
    free = np.ones_like(odds)
    for _ in range(6):
        weighed = odds * free
        claims = odds / (weighed.sum(axis=1, keepdims=True) - weighed + 1e-12)
        free = 1 / (1 + claims.sum(axis=0) - claims)
    weighed = odds * free
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))
