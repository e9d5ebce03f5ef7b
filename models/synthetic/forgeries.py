"""Cards that no printer made, from which the reader learns to doubt.

A network that has only seen true cards names whatever it is shown, and is sure of it. Each forgery
comes with odds that are shared among the cards that it might be.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kiebitz.engine import CARDS, Card, Rank, Suit
from kiebitz.hardware import Picture
from kiebitz.models.synthetic.art import Art
from kiebitz.models.synthetic.number_cards import number_card
from kiebitz.models.synthetic.stage import pick
from kiebitz.models.synthetic.wear import FIGURE, repaint
from kiebitz.simulator.rendering import CARD_SIZE, clouds, cut_card
from kiebitz.vision.recognition import LABELS

Odds: TypeAlias = NDArray[np.float32]
Deck: TypeAlias = Mapping[Card, Picture]

_COURTS = (Rank.KING, Rank.OBER, Rank.UNTER)
_NUMBERS = {6: Rank.SIX, 7: Rank.SEVEN, 8: Rank.EIGHT, 9: Rank.NINE, 10: Rank.TEN}
_SAME_CARD = 0.25  # the share of patchworks made of two prints of one card


def shared_among(labels: Sequence[int]) -> Odds:
    return (np.bincount(labels, minlength=LABELS) / len(labels)).astype(np.float32)


def forge(rng: Generator, art: Art, deck: Deck) -> tuple[Picture, Odds]:
    """A forgery of any kind, mostly made from a card of that deck."""
    return pick(rng, _KINDS)(rng, art, deck)


def _stranger(rng: Generator, art: Art, deck: Deck) -> tuple[Picture, Odds]:
    """A card from another kind of pack."""
    if not art.strangers:
        return _jumble(rng, art, deck)
    sprite = pick(rng, art.strangers)
    if rng.random() < 0.5:
        sprite = _blend(pick(rng, art.strangers), sprite, _patches(rng))
    return repaint(rng, sprite) if rng.random() < 0.5 else sprite, _any_of(CARDS)


def _patchwork(rng: Generator, art: Art, deck: Deck) -> tuple[Picture, Odds]:
    """Half of one card and half of another of its suit.

    Some are two prints of the same card, so that it is not the seams that raise the doubt.
    """
    card = pick(rng, list(deck))
    other_deck = deck if rng.random() < 0.4 else art.any_deck(rng)
    same = card in other_deck and rng.random() < _SAME_CARD
    other = card if same else pick(rng, _kin(card, other_deck) or list(other_deck))
    return _blend(other_deck[other], deck[card], _patches(rng)), _any_of([card, other])


def _new_figure(rng: Generator, art: Art, deck: Deck) -> tuple[Picture, Odds]:
    """A court card's suit signs around a figure that does not belong there."""
    card = pick(rng, [card for card in deck if card.rank in _COURTS] or list(deck))
    if art.strangers and rng.random() < 0.3:
        figure = pick(rng, art.strangers)
    else:
        others = art.any_deck(rng)
        courts = [other for other in others if other.rank in _COURTS and other.rank != card.rank]
        figure = others[pick(rng, courts or list(others))]
    sprite = _blend(repaint(rng, figure), deck[card], np.minimum(FIGURE * 2, 1))
    return sprite, _any_of([card, card, *_kin(card, CARDS)])


def _jumble(rng: Generator, art: Art, deck: Deck) -> tuple[Picture, Odds]:
    """A card's print in another arrangement, which leaves only its suit."""
    card = pick(rng, list(deck))
    sprite = face = deck[card]
    for _ in range(3):
        moved = np.roll(face, rng.integers(CARD_SIZE[::-1]).tolist(), axis=(0, 1))
        sprite = _blend(moved, sprite, _patches(rng) * np.minimum(FIGURE * 8, 1))
    suit = [other for other in CARDS if other.suit is card.suit]
    return cut_card(cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR)), _any_of(suit + _kin(card, CARDS))


def _new_layout(rng: Generator, art: Art, deck: Deck) -> tuple[Picture, Odds]:
    """A number card in a layout that no deck has, so that its signs must be counted."""
    suit, count = pick(rng, list(Suit)), int(rng.integers(6, 13))
    if not art.signs[suit]:
        return _jumble(rng, art, deck)
    ranks = [_NUMBERS[count]] if count in _NUMBERS else _NUMBERS.values()
    sign, scene = pick(rng, pick(rng, art.signs[suit])), pick(rng, list(deck.values()))
    return number_card(rng, sign, count, scene), _any_of([Card(suit, rank) for rank in ranks])


def _kin(card: Card, cards: Deck | Sequence[Card]) -> list[Card]:
    """The other cards of its suit that it is easily taken for: courts for a court, and so on."""
    suit = (other for other in cards if other.suit is card.suit and other != card)
    return [other for other in suit if (other.rank in _COURTS) == (card.rank in _COURTS)]


def _any_of(cards: Sequence[Card]) -> Odds:
    return shared_among([CARDS.index(card) for card in cards])


def _patches(rng: Generator) -> NDArray[np.float32]:
    """A mask of a few soft patches over half of a card."""
    bumps = clouds(rng, CARD_SIZE, (3, 5))
    return np.asarray(np.clip((bumps - np.median(bumps[::8, ::8])) * 8 + 0.5, 0, 1), np.float32)


def _blend(top: Picture, bottom: Picture, mask: NDArray[np.float32]) -> Picture:
    return cv2.blendLinear(top, bottom, mask, 1 - mask)


# Each kind is listed as often as it should be drawn.
_KINDS = (_jumble, *[_stranger] * 2, *[_new_figure] * 2, *[_patchwork] * 3, *[_new_layout] * 8)
