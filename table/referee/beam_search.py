"""The likeliest stories after each event. A late or changed event retells only what follows it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import assert_never

from kiebitz.table.referee.events import Cleared, Event, Landed, Said
from kiebitz.table.referee.hypothesis import FAINT, Story
from kiebitz.table.referee.on_call import after_call
from kiebitz.table.referee.on_clearing import after_clearing
from kiebitz.table.referee.on_landing import after_landing, after_mat
from kiebitz.table.referee.transitions import Teller
from kiebitz.vision import MatSighting

_WIDTH = 32


class Beam:
    def __init__(self, teller: Teller, openings: list[Story]) -> None:
        self.teller, self.openings = teller, openings
        self._events: Sequence[Event] = ()
        self._stories = [openings]

    def follow(self, events: Sequence[Event]) -> None:
        pairs = enumerate(zip(self._events, events, strict=False))
        same = next((i for i, (a, b) in pairs if a != b), min(len(self._events), len(events)))
        stories = self._stories[: same + 1]
        for event in events[same:]:
            stories.append(self._after(stories[-1], event))
        self._events, self._stories = events, stories

    def chances(self, now: float) -> list[tuple[float, Story]]:
        """They add up to 1, the likeliest first."""
        chances = [(story.chance(now), story) for story in self._stories[-1]]
        total = sum(chance for chance, _ in chances)
        return sorted(((chance / total, story) for chance, story in chances), key=lambda c: -c[0])

    def _after(self, stories: list[Story], event: Event) -> list[Story]:
        # Scaled so that the best sequel is about 1, faint branches can be left untold.
        scale = 1 / max(sequel.chance(event.time) for sequel in self._sequels(stories[0], event))
        sequels = (sequel for s in stories for sequel in self._sequels(s.times(scale), event))
        return _best(sequels, event.time)

    def _sequels(self, story: Story, event: Event) -> Iterator[Story]:
        match event:
            case Landed():
                return after_landing(self.teller, story, event)
            case Cleared():
                return after_clearing(self.teller, story, event)
            case MatSighting():
                return after_mat(self.teller, story, event)
            case Said():
                return after_call(self.teller, story, event)
            case _:
                assert_never(event)


def _best(stories: Iterable[Story], now: float) -> list[Story]:
    ranked = sorted(((story.chance(now), story) for story in stories), key=lambda pair: -pair[0])
    top = ranked[0][0]
    kept: dict[Hashable, Story] = {}
    for chance, story in ranked:
        if chance < FAINT * top or len(kept) == _WIDTH:
            break
        if (gist := story.gist) not in kept:
            kept[gist] = story.times(1 / top)
    return list(kept.values())
