"""Names the cards of a deck that lies spread out, and has people name those that stay in doubt.

Each card is there once, so every name that is given settles others. A card's place in a sorted
deck only ever confirms what the reader has found: two cards may lie the wrong way round.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kiebitz.engine import CARDS, PACKS, Card, Suit
from kiebitz.vision import assign
from kiebitz.vision.decks.lessons import Lesson, LessonError, correlations
from kiebitz.vision.decks.spread import SpreadCard, suit_rows
from kiebitz.vision.recognition import SURE_CONFIDENCE, Reader

_NARROWEST_PIXELS = 45
_ANY_NAME_CHANCE = 1e-3  # added to the reader's chance of each name
_SORTED_SHARE = 0.5  # of the reader's best chances go to a sorted deck's places; else a fifth
_KNOWN_PRINT_SHARE = 0.75  # of the cards are read surely, if the reader knows the print

# A card's own reading must give it so much, or it would be named only because a name is left.
_IN_PLACE_READING_CHANCE, _OUT_OF_PLACE_READING_CHANCE = 0.1, 0.5
_UNCONFIRMED_CHANCE = 0.99  # is needed in place of `SURE_CONFIDENCE`, if nothing else vouches
_LOOKALIKE_CORRELATION = 0.85  # such a pair may be one card that is there twice


@dataclass(frozen=True, eq=False)
class Naming:
    """The cards that were found, and what people have said about them so far."""

    cards: Sequence[SpreadCard]
    pack: Sequence[Card]
    odds: NDArray[Any]  # for each card, the reader's chance of each name in `pack`
    needed: NDArray[Any]  # likewise, the chance from which it gets that name with no question
    answers: tuple[tuple[int, Card], ...] = ()  # each with the card's index

    @classmethod
    def of(cls, reader: Reader, parts: Sequence[Sequence[SpreadCard]]) -> Naming:
        """For the cards of one or more pictures, if they make a deck."""
        cards = [card for part in parts for card in part]
        if len(cards) not in PACKS:
            raise LessonError(
                "count",
                f"found {len(cards)} cards, but a deck has 32, 33 or 36: "
                "lay them all face up, with none on another",
            )
        if min(card.box.width for card in cards) < _NARROWEST_PIXELS:
            raise LessonError(
                "small", f"the cards are under {_NARROWEST_PIXELS} pixels wide: go closer"
            )
        pack = [card for card in CARDS if card in PACKS[len(cards)]]
        labels = list(map(CARDS.index, pack))
        odds = np.array([card.reading.probabilities[labels] for card in cards]) + _ANY_NAME_CHANCE
        return cls(cards, pack, odds, _needed_chances(reader, parts, odds, pack))

    @cached_property
    def given(self) -> dict[int, Card]:
        """The answers that stand. A later one takes back any for the same card or name."""
        given: dict[int, Card] = {}
        for index, name in self.answers:
            given = {other: its for other, its in given.items() if its != name} | {index: name}
        return given

    @property
    def doubtful(self) -> list[int]:
        """The cards that people must name, the next first. An answer may change the others."""
        names, chances = self._assignment
        taken_back = {index for index, _ in self.answers}
        doubtful = [
            index
            for index, name in enumerate(names)
            if index not in self.given
            and (index in taken_back or chances[index, name] < self.needed[index, name])
        ]
        # No other answer can spare those for which no chance is enough.
        return sorted(
            doubtful,
            key=lambda i: (i not in taken_back, self.needed[i, names[i]] <= 1, chances[i].max()),
        )

    def card_named(self, name: Card) -> int | None:
        """The card that people have given that name."""
        return next((index for index, its in self.given.items() if its == name), None)

    def answered(self, index: int, name: Card) -> Naming:
        if name not in self.pack or not 0 <= index < len(self.cards):
            raise LessonError("stranger", f"a deck of {len(self.pack)} cards has no {name}")
        return replace(self, answers=(*self.answers, (index, name)))

    def undone(self) -> Naming:
        return replace(self, answers=self.answers[:-1])

    def lesson(self) -> Lesson:
        if doubtful := self.doubtful:
            raise LessonError("doubt", f"cannot name {len(doubtful)} of the cards for sure")
        crops = dict(zip(self._assignment[0], (card.crop for card in self.cards), strict=True))
        return Lesson({card: crops[name] for name, card in enumerate(self.pack)})

    @cached_property
    def _assignment(self) -> tuple[list[int], NDArray[Any]]:
        odds = self.odds.copy()
        for index, name in self.given.items():
            odds[index] = [card == name for card in self.pack]
        return assign(odds)


def lesson_from_spread(
    reader: Reader,
    parts: Sequence[Sequence[SpreadCard]],
    ask: Callable[[SpreadCard], Card] | None = None,
) -> Lesson:
    """Names the cards of one or more pictures. With nobody to `ask`, any doubt refuses them."""
    naming = Naming.of(reader, parts)
    while ask and (doubtful := naming.doubtful):
        naming = naming.answered(doubtful[0], ask(naming.cards[doubtful[0]]))
    return naming.lesson()


def _needed_chances(
    reader: Reader, parts: Sequence[Sequence[SpreadCard]], odds: NDArray[Any], pack: list[Card]
) -> NDArray[Any]:
    """Less is needed for a name that the card's place vouches for, or a print that is known."""
    needed = np.where(odds > _OUT_OF_PLACE_READING_CHANCE, _UNCONFIRMED_CHANCE, np.inf)
    in_place = _in_place(parts, odds, pack)
    needed[in_place & (odds > _IN_PLACE_READING_CHANCE)] = SURE_CONFIDENCE
    is_known_print = np.mean(odds.max(axis=1) > SURE_CONFIDENCE) >= _KNOWN_PRINT_SHARE
    if is_known_print:
        needed[assign(odds).chances > SURE_CONFIDENCE] = SURE_CONFIDENCE
    alike = correlations(reader, (card.crop for part in parts for card in part))
    may_be_twin = alike.max(axis=1, keepdims=True) > _LOOKALIKE_CORRELATION
    needed[may_be_twin & ~(is_known_print & (odds > SURE_CONFIDENCE))] = np.inf
    return needed


def _in_place(
    parts: Sequence[Sequence[SpreadCard]], odds: NDArray[Any], pack: list[Card]
) -> NDArray[np.bool_]:
    """For each card and name, whether it lies in that name's place, in a row or column a suit."""
    in_place, rows, first = np.zeros((len(pack),) * 2, bool), list[list[int]](), 0
    for part in parts:
        rows += ([first + i for i in row] for row in suit_rows([card.box for card in part]))
        first += len(part)
    suits = [[i for i, card in enumerate(pack) if card.suit is suit] for suit in Suit]
    ways = [
        [name for names in order for name in names[::step]]
        for order, step in product(permutations(suits), (1, -1))
        if list(map(len, order)) == list(map(len, rows))
    ]
    places = [place for row in rows for place in row]
    names = max(ways, key=lambda names: odds[places, names].sum(), default=None)
    if names and odds[places, names].sum() > _SORTED_SHARE * odds.max(axis=1).sum():
        in_place[places, names] = True
    return in_place
