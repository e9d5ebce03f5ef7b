"""Who has won how much over all evenings, alone and in pairs, and the chart of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from kiebitz.web.sheets.archive import ColumnResult, Summary

CHART = 600, 300  # its drawing area
_CURVES = 6  # more cannot be told apart


@dataclass
class Standing:
    names: tuple[str, ...]
    games: int = 0
    won: int = 0
    bummerl: int = 0
    bummerl_lost: int = 0


@dataclass(frozen=True)
class Curve:
    name: str
    lead: int
    points: str


@dataclass(frozen=True)
class Chart:
    """Games won less games lost, game by game. `levels` are the grid's values and heights."""

    curves: list[Curve]
    levels: dict[int, float]
    first: Summary
    last: Summary


def by_player(summaries: Sequence[Summary]) -> list[Standing]:
    return _ranked(summaries, lambda result: ((name,) for name in result.names))


def by_pair(summaries: Sequence[Summary]) -> list[Standing]:
    return _ranked(
        summaries, lambda result: [tuple(sorted(result.names))] if len(result.names) == 2 else []
    )


def _ranked(
    summaries: Sequence[Summary], who: Callable[[ColumnResult], Iterable[tuple[str, ...]]]
) -> list[Standing]:
    standings: dict[tuple[str, ...], Standing] = {}
    for result in (result for summary in summaries for game in summary.games for result in game):
        for names in filter(all, who(result)):
            standing = standings.setdefault(names, Standing(names))
            standing.games += 1
            standing.won += result.won
            standing.bummerl += result.bummerl
            standing.bummerl_lost += result.bummerl_lost
    return sorted(standings.values(), key=lambda s: (-s.won, s.bummerl_lost, s.names))


def chart(summaries: Sequence[Summary]) -> Chart | None:
    """The chart of the players who play most."""
    played = sorted((summary for summary in summaries if summary.games), key=lambda s: s.evening)
    regulars = sorted(by_player(played), key=lambda standing: -standing.games)[:_CURVES]
    if not regulars:
        return None
    games = [game for summary in played for game in summary.games]
    leads = {name: _leads(name, games) for (name,) in (standing.names for standing in regulars)}
    reach = max(1, *(abs(lead) for curve in leads.values() for lead in curve))
    width, height = CHART

    def y(lead: int) -> float:
        return round(height * (reach - lead) / (2 * reach), 1)

    def drawn(curve: list[int]) -> str:
        return " ".join(f"{width * n / len(games):.1f},{y(lead)}" for n, lead in enumerate(curve))

    curves = [Curve(name, curve[-1], drawn(curve)) for name, curve in leads.items()]
    curves.sort(key=lambda curve: -curve.lead)
    return Chart(curves, {lead: y(lead) for lead in (reach, 0, -reach)}, played[0], played[-1])


def _leads(name: str, games: Sequence[Sequence[ColumnResult]]) -> list[int]:
    steps = (
        sum(result.won - bool(result.bummerl_lost) for result in game if name in result.names)
        for game in games
    )
    return list(accumulate(steps, initial=0))
