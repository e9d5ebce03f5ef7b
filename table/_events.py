"""Sightings and taps in one order of time, as the referee reads them."""

from __future__ import annotations

import cmath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from kiebitz.engine import Call
from kiebitz.table._odds import Candidates
from kiebitz.vision._sightings import Bearing, CardSighting, MatSighting, Sighting

_TOGETHER = 0.8  # seconds within which cards that leave are one movement
_BRIEF = 5.0


@dataclass(frozen=True, slots=True)
class Landed:
    """A card came to rest. `withdrawn` says that it soon left again, on its own."""

    time: float
    id: str
    candidates: Candidates
    came_from: Bearing
    real: float
    offset: float
    withdrawn: bool


@dataclass(frozen=True, slots=True)
class Cleared:
    """Cards left together. `picked` says that some which fell among or after them stayed."""

    time: float
    ids: frozenset[str]
    towards: Bearing
    alone: bool
    picked: bool


@dataclass(frozen=True, slots=True)
class Said:
    """A call that stands, in its hand if it has been given one. `id` is that of its sighting.

    A `sealed` announcement tells only that there was one.
    """

    time: float
    call: Call
    hand: int | None
    id: str | None = None
    sealed: bool = False


Event: TypeAlias = Landed | Cleared | MatSighting | Said


def in_order(sightings: Iterable[Sighting], said: Iterable[Said], settled: set[str]) -> list[Event]:
    """`settled` are the sightings on which people have had their word."""
    events: list[Event] = list(said)
    cards = []
    for seen in sightings:
        if isinstance(seen, CardSighting):
            cards.append(seen)
        if seen.id not in settled:
            events.append(_landed(seen) if isinstance(seen, CardSighting) else seen)
    return sorted([*events, *_clearings(cards)], key=lambda event: event.time)


def _landed(seen: CardSighting) -> Landed:
    withdrawn = bool(seen.left and seen.left.alone and seen.left.time - seen.time < _BRIEF)
    where = seen.came_from, seen.real, seen.offset
    return Landed(seen.time, seen.id, seen.candidates, *where, withdrawn)


def _mean(bearings: list[Bearing]) -> Bearing:
    pull = sum(cmath.rect(bearing.clarity**2, bearing.angle) for bearing in bearings)
    return Bearing(cmath.phase(pull), abs(pull) / (sum(b.clarity for b in bearings) or 1))


def _clearings(cards: list[CardSighting]) -> Iterator[Cleared]:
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
        yield Cleared(time, ids, towards, alone, picked)
