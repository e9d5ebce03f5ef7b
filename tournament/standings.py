"""Which place each pair has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from kiebitz.tournament.format import Format, RankKey
from kiebitz.tournament.lots import lot
from kiebitz.tournament.scoring import Tally, tallies
from kiebitz.tournament.slips import PLAY_OFF, Pair, Slip
from kiebitz.tournament.tournament import Tournament

_Merit = Fraction | float  # more is better
_Level = list[Pair]  # pairs that nothing has parted yet

_MERITS: dict[RankKey, Callable[[Tally], _Merit]] = {
    RankKey.WINS: lambda tally: tally.wins,
    RankKey.POINTS: lambda tally: tally.points,
    RankKey.CONCEDED: lambda tally: -tally.conceded,
    RankKey.DIFFERENCE: lambda tally: tally.difference,
    RankKey.RATIO: lambda tally: tally.ratio,
}


@dataclass(frozen=True)
class Standing:
    """Pairs that are level share a `place`, and the next place is skipped."""

    place: int
    pair: Pair
    tally: Tally


def ranking(tournament: Tournament) -> list[Standing]:
    """All pairs, the best first: by how far they got in the knock-out, then by the rank keys."""
    levels = [list(tournament.pairs)]
    for round in tournament.format.knock_out_rounds:
        levels = _parted(levels, _knock_out_merits(tournament, round))
    return _standings(tournament, levels, tallies(tournament))


def group_rankings(tournament: Tournament) -> dict[str, list[Standing]]:
    """Each group by the rank keys alone, as it stands before the knock-out."""
    sums, groups = tallies(tournament), tournament.pairs_by_group()
    return {name: _standings(tournament, [pairs], sums) for name, pairs in groups.items()}


def knock_out_winner(slip: Slip, format: Format) -> Pair | None:
    """The pair that has the bye or has won most of the games. `None` while that is open."""
    most = format.knock_out.games // 2 + 1
    return next((pair for pair in slip.pairs if slip.is_bye or slip.games_won(pair) >= most), None)


def _standings(
    tournament: Tournament, levels: list[_Level], sums: Mapping[Pair, Tally]
) -> list[Standing]:
    for key in tournament.format.rank:
        levels = _parted(levels, _merits(key, tournament, levels, sums))
    standings: list[Standing] = []
    for level in levels:
        place = len(standings) + 1
        standings += (Standing(place, pair, sums[pair]) for pair in sorted(level, key=_listed))
    return standings


def _listed(pair: Pair) -> tuple[int, Pair]:
    """The order among level pairs: by name, or by start number with 2 before 10."""
    return len(pair) * pair.isdecimal(), pair


def _parted(levels: Iterable[_Level], merits: Mapping[Pair, _Merit]) -> list[_Level]:
    """Splits each level by one more measure, in which a pair that is left out has 0."""

    def merit(pair: Pair) -> _Merit:
        return merits.get(pair, 0)

    return [
        list(equals)
        for level in levels
        for _, equals in groupby(sorted(level, key=merit, reverse=True), merit)
    ]


def _merits(
    key: RankKey, tournament: Tournament, levels: list[_Level], sums: Mapping[Pair, Tally]
) -> Mapping[Pair, _Merit]:
    if key is RankKey.PLAY_OFF:
        return _play_off_wins(tournament, levels)
    if key is RankKey.LOT:
        seed = tournament.tie_seed
        return {} if seed is None else {pair: -lot(seed, "tie", pair) for pair in sums}
    return {pair: _MERITS[key](tally) for pair, tally in sums.items()}


def _play_off_wins(tournament: Tournament, levels: list[_Level]) -> Counter[Pair]:
    """A play-off counts only while its pairs are level, which a corrected slip may end."""
    level_of = {pair: number for number, level in enumerate(levels) for pair in level}
    return Counter(
        slip.pairs[game.winner]
        for slip in tournament.slips_of(PLAY_OFF)
        if len({level_of.get(pair) for pair in slip.pairs}) == 1
        for game in slip.games
    )


def _knock_out_merits(tournament: Tournament, round: int) -> dict[Pair, int]:
    """To have won a round is worth 2, and to have played it 1."""
    return {
        pair: 1 + (pair == knock_out_winner(slip, tournament.format))
        for slip in tournament.slips_of(round)
        for pair in slip.pairs
    }
