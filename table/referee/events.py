"""Sightings and taps in one order of time, as the referee reads them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from kiebitz.engine import Call
from kiebitz.table.referee.card_odds import Candidates
from kiebitz.vision import Bearing, CardSighting, MatSighting, Sighting

ONE_THROW = 0.25  # seconds within which the cards of a packet land

_TOGETHER = 0.8  # seconds within which cards that leave are one movement
_BRIEF = 5.0


@dataclass(frozen=True, slots=True)
class CardLanded:
    """A card came to rest. `withdrawn` says that it soon left again, on its own.

    `packet` counts the cards that fell with it from one side. All but the first of them `follow`.
    """

    time: float
    id: str
    candidates: Candidates
    came_from: Bearing
    real: float
    offset: float
    withdrawn: bool
    packet: int
    follows: bool


@dataclass(frozen=True, slots=True)
class CardsCleared:
    """Cards left together. `picked` says that some which fell among or after them stayed."""

    time: float
    ids: frozenset[str]
    towards: Bearing
    alone: bool
    picked: bool


@dataclass(frozen=True, slots=True)
class CallEntered:
    """A call that stands, in its hand if it has been given one. `id` is that of its sighting.

    A `sealed` announcement tells only that there was one.
    """

    time: float
    call: Call
    hand: int | None
    id: str | None = None
    sealed: bool = False


Event: TypeAlias = CardLanded | CardsCleared | MatSighting | CallEntered


def in_order(
    sightings: Collection[Sighting], said: Iterable[CallEntered], settled: set[str]
) -> list[Event]:
    """`settled` are the sightings on which people have had their word."""
    cards = [seen for seen in sightings if isinstance(seen, CardSighting)]
    mats = [seen for seen in sightings if isinstance(seen, MatSighting) and seen.id not in settled]
    landings = _landings([card for card in cards if card.id not in settled])
    events: list[Event] = [*said, *mats, *landings, *_clearings(cards)]
    return sorted(events, key=lambda event: event.time)


def _landings(cards: list[CardSighting]) -> Iterator[CardLanded]:
    packets: list[list[CardSighting]] = []
    for card in sorted(cards, key=lambda card: card.time):
        if packets and _thrown_together(packets[-1][0], card):
            packets[-1].append(card)
        else:
            packets.append([card])
    for packet in packets:
        for card in packet:
            left, follows = card.left, card is not packet[0]
            withdrawn = bool(left and left.alone and left.time - card.time < _BRIEF)
            where = card.came_from, card.real, card.offset
            yield CardLanded(
                card.time, card.id, card.candidates, *where, withdrawn, len(packet), follows
            )


def _thrown_together(first: CardSighting, card: CardSighting) -> bool:
    one, other = first.came_from, card.came_from
    apart = min(one.clarity, other.clarity) > 0.5 and math.cos(one.angle - other.angle) < 0.6
    alike = bool(first.candidates) == bool(card.candidates)
    return card.time - first.time < ONE_THROW and alike and not apart


def _mean(bearings: list[Bearing]) -> Bearing:
    pull = sum(cmath.rect(bearing.clarity**2, bearing.angle) for bearing in bearings)
    return Bearing(cmath.phase(pull), abs(pull) / (sum(b.clarity for b in bearings) or 1))


def _clearings(cards: list[CardSighting]) -> Iterator[CardsCleared]:
    departures = sorted((card.left, card.id) for card in cards if card.left)
    while departures:
        group = [pair for pair in departures if pair[0].time < departures[0][0].time + _TOGETHER]
        departures = departures[len(group) :]
        towards = _mean([left.towards for left, _ in group])
        alone = len(group) == 1 and group[0][0].alone
        time, ids = group[-1][0].time, frozenset(name for _, name in group)
        first = min(card.time for card in cards if card.id in ids)
        later = (card for card in cards if first < card.time < time - _TOGETHER and card.real > 0.8)
        picked = any(not card.left or card.left.time > time + _TOGETHER for card in later)
        yield CardsCleared(time, ids, towards, alone, picked)
