"""Turns the camera's blackouts into events: the time unseen, and what lay there after it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from kiebitz.vision import Blackout, CardSighting, MatSighting, Sighting

LONGEST_THINK_SECONDS = 20  # so long after a blackout, a card may still follow on unseen ones

# The next word on a blackout, and the first look at the table after it, come within this time.
_NEWS_SECONDS = 1.5
_PROBABLY_A_CARD_CHANCE = 0.5


@dataclass(frozen=True, slots=True)
class FirstLook:
    """What lay there when sight returned: cards that had `stayed`, and new sightings."""

    stayed: frozenset[str]
    faces: tuple[CardSighting, ...]
    any_backs: bool


@dataclass(frozen=True, slots=True)
class TimeUnseen:
    """A blackout, or its part between two calls, which ends at `time`.

    No hand ends unseen at a table that is `scored_by_taps`. People have said that the hands up to
    `known_over` did end by then. Only the last part has a `first_look`.
    """

    time: float
    since: float
    scored_by_taps: bool = False
    known_over: int = 0
    first_look: FirstLook | None = None


def blackouts_among(sightings: Collection[Sighting]) -> list[Blackout]:
    """In the order of time, joined into one where a glimpse between them showed nothing new."""
    times = [s.time for s in sightings if not isinstance(s, Blackout)]
    times += [s.left.time for s in sightings if isinstance(s, CardSighting) and s.left]

    def is_idle_glimpse(since: float, until: float) -> bool:
        return until - since < _NEWS_SECONDS and not any(since <= t <= until for t in times)

    joined: list[Blackout] = []
    for dark in sorted((s for s in sightings if isinstance(s, Blackout)), key=lambda s: s.time):
        if joined and is_idle_glimpse(joined[-1].until, dark.time):
            joined[-1] = replace(joined[-1], until=max(dark.until, joined[-1].until))
        else:
            joined.append(dark)
    return joined


def any_between(blackouts: Iterable[Blackout], since: float, until: float) -> bool:
    return any(dark.time < until and since < dark.until for dark in blackouts)


def lasting_blackout(sightings: Collection[Sighting], now: float) -> Blackout | None:
    """The latest blackout, unless it is known to be over."""
    for dark in blackouts_among(sightings)[-1:]:
        seen = (s for s in sightings if isinstance(s, CardSighting | MatSighting))
        if now - dark.until < _NEWS_SECONDS and not any(s.time >= dark.until for s in seen):
            return dark
    return None


def parts_of(dark: Blackout, call_times: Sequence[float]) -> Iterator[TimeUnseen]:
    """The blackout, cut at each call that was entered in it."""
    inside = sorted(time for time in call_times if dark.time < time < dark.until)
    for since, time in pairwise([dark.time, *inside, dark.until]):
        yield TimeUnseen(time, since)


def first_look_after(dark: Blackout, cards: Collection[CardSighting]) -> FirstLook:
    earlier = (card for card in cards if card.time <= dark.time)
    lying = [
        replace(card, left=None)  # or the search would start again when it leaves
        for card in cards
        if not card.came_from.clarity
        and abs(card.time - dark.until) < _NEWS_SECONDS
        and card.card_probability > _PROBABLY_A_CARD_CHANCE
    ]
    return FirstLook(
        stayed=frozenset(card.id for card in earlier if not vanished_by_end_of(dark, card)),
        faces=tuple(card for card in lying if card.candidates),
        any_backs=any(card.found and not card.candidates for card in lying),
    )


def vanished_by_end_of(dark: Blackout, card: CardSighting) -> bool:
    """Whether a card from before had left when sight returned. That may be noticed late."""
    if card.left is None or card.time > dark.time:
        return False
    return card.left.time <= dark.until + (0 if card.left.towards.clarity else _NEWS_SECONDS)
