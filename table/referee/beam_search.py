"""The likeliest stories after each event. A late or changed event retells only what follows it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import assert_never

from kiebitz.table.referee.events import CallEntered, CardLanded, CardsCleared, Event
from kiebitz.table.referee.hypothesis import FAINT, Hypothesis
from kiebitz.table.referee.on_call import after_call
from kiebitz.table.referee.on_clearing import after_clearing
from kiebitz.table.referee.on_landing import after_landing, after_mat
from kiebitz.table.referee.transitions import Transitions
from kiebitz.vision import MatSighting

_WIDTH = 32


class BeamSearch:
    def __init__(self, transitions: Transitions, openings: list[Hypothesis]) -> None:
        self.transitions, self.openings = transitions, openings
        self._events: Sequence[Event] = ()
        self._hypotheses = [openings]

    def follow(self, events: Sequence[Event]) -> None:
        pairs = enumerate(zip(self._events, events, strict=False))
        same = next((i for i, (a, b) in pairs if a != b), min(len(self._events), len(events)))
        hypotheses = self._hypotheses[: same + 1]
        for event in events[same:]:
            hypotheses.append(self._after(hypotheses[-1], event))
        self._events, self._hypotheses = events, hypotheses

    def chances(self, now: float) -> list[tuple[float, Hypothesis]]:
        """They add up to 1, the likeliest first."""
        chances = [(hypothesis.chance(now), hypothesis) for hypothesis in self._hypotheses[-1]]
        total = sum(chance for chance, _ in chances)
        return sorted(
            ((chance / total, hypothesis) for chance, hypothesis in chances), key=lambda c: -c[0]
        )

    def _after(self, hypotheses: list[Hypothesis], event: Event) -> list[Hypothesis]:
        # Scaled so that the best sequel is about 1, faint branches can be left untold.
        scale = 1 / max(sequel.chance(event.time) for sequel in self._sequels(hypotheses[0], event))
        sequels = (sequel for s in hypotheses for sequel in self._sequels(s.times(scale), event))
        return _best(sequels, event.time)

    def _sequels(self, hypothesis: Hypothesis, event: Event) -> Iterator[Hypothesis]:
        match event:
            case CardLanded():
                return after_landing(self.transitions, hypothesis, event)
            case CardsCleared():
                return after_clearing(self.transitions, hypothesis, event)
            case MatSighting():
                return after_mat(self.transitions, hypothesis, event)
            case CallEntered():
                return after_call(self.transitions, hypothesis, event)
            case _:
                assert_never(event)


def _best(hypotheses: Iterable[Hypothesis], now: float) -> list[Hypothesis]:
    ranked = sorted(
        ((hypothesis.chance(now), hypothesis) for hypothesis in hypotheses),
        key=lambda pair: -pair[0],
    )
    top = ranked[0][0]
    kept: dict[Hashable, Hypothesis] = {}
    for chance, hypothesis in ranked:
        if chance < FAINT * top or len(kept) == _WIDTH:
            break
        if (gist := hypothesis.gist) not in kept:
            kept[gist] = hypothesis.times(1 / top)
    return list(kept.values())
