"""An evening as its score sheet, in the current language, for the screen, the PDF and the CSV."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any

from kiebitz.engine import Game
from kiebitz.table.book import Book, HandLog
from kiebitz.web.common import _
from kiebitz.web.display import TableWords, describe_rules


@dataclass(frozen=True)
class Row:
    """What a hand brought each column, penalties included."""

    log: HandLog
    points: tuple[int, ...]

    @property
    def written(self) -> list[str]:
        return [str(points) if points else "–" for points in self.points]


@dataclass(frozen=True)
class Column:
    seats: tuple[int, ...]
    names: tuple[str, ...]
    points: int
    struck: bool  # it is or was gespannt
    won: bool
    lost: bool
    bummerl: int  # drawn above it: 0, a dot for 1, scissors for 2, and two pairs for 4


@dataclass(frozen=True)
class GameSheet:
    number: int
    logs: tuple[HandLog, ...]

    @property
    def game(self) -> Game:
        return self.logs[-1].after.game

    @cached_property
    def words(self) -> TableWords:
        return TableWords.of(self.logs[-1].opening)

    @property
    def title(self) -> str:
        return _("Game {n}", n=self.number)

    @property
    def variant(self) -> str:
        return describe_rules(self.game.rules)

    @cached_property
    def rows(self) -> list[Row]:
        scores = [(0,) * self.game.rules.columns, *(log.hand.score for log in self.logs)]
        steps = zip(self.logs, scores, scores[1:], strict=False)
        return [Row(log, tuple(map(int.__sub__, now, before))) for log, before, now in steps]

    @cached_property
    def columns(self) -> list[Column]:
        return [self._column(column) for column in range(self.game.rules.columns)]

    @property
    def verdict(self) -> str | None:
        """Who won, and who gets which mark."""
        if not (winners := [name for c in self.columns if c.won for name in c.names]):
            return None
        words = self.words
        won = _("Game to {who}.", who=words.listing(winners))
        if not (marked := [name for c in self.columns if c.bummerl for name in c.names]):
            return won
        mark, who = mark_name(self.game.bummerl or 1), words.listing(marked)
        return " ".join((won, _("{mark} for {who}.", mark=mark, who=who)))

    def _column(self, column: int) -> Column:
        game, rules = self.game, self.game.rules
        seats = tuple(range(column, rules.players, rules.columns))
        return Column(
            seats=seats,
            names=tuple(map(self.words.seat, seats)),
            points=game.score[column],
            struck=any(rules.tight_at <= p.hand.score[column] < rules.target for p in self.logs),
            won=column in game.winners,
            lost=column in game.losers,
            bummerl=(game.bummerl or 0) * (column in game.bummerl_columns),
        )


@dataclass(frozen=True)
class Sheet:
    evening: int
    book: Book
    notes: dict[str, Any]

    @property
    def date(self) -> date | None:
        return date_of(self.notes)

    @property
    def title(self) -> str:
        return evening_title(self.evening, self.date)

    @cached_property
    def games(self) -> list[GameSheet]:
        written = (log for log in self.book.hand_logs if log.hand.begun or log.hand.penalties)
        by_game = groupby(written, lambda log: len(log.after.games))
        return [GameSheet(number, tuple(logs)) for number, logs in by_game]

    def bummerl_of(self, names: tuple[str, ...]) -> list[int]:
        """The marks that these players have collected together."""
        columns = (column for game in self.games for column in game.columns)
        return [c.bummerl for c in columns if c.bummerl and set(c.names) == set(names)]

    @property
    def owing(self) -> str | None:
        """Who pays the round: whoever has lost the most Bummerl, wherever those are drawn."""
        lost: Counter[str] = Counter()
        finished = [game for game in self.games if game.game.winners]
        for game in finished:
            for column in game.columns:
                lost.update(dict.fromkeys(column.names, (game.game.bummerl or 0) * column.lost))
        if not finished:
            return None
        words, most = finished[-1].words, max(lost.values())
        owing = [name for name, count in lost.items() if count == most]
        if len(owing) == len(lost):
            return _("All square: nobody owes a round.")
        who = words.listing(owing)
        return _("The round is on {who}.", who=who)


def mark_name(bummerl: int) -> str:
    if bummerl == 4:
        return _("Reverse Schneider")
    return "Schneider" if bummerl == 2 else "Bummerl"


def date_of(notes: dict[str, Any]) -> date | None:
    """A phone's date if one has told it, or else the box's own."""
    with suppress(ValueError):
        return date.fromisoformat(notes.get("date") or notes.get("box-date") or "")
    return None


def evening_title(evening: int, day: date | None) -> str:
    if day is None:
        return _("Evening {n}", n=evening)
    parts = {"year": day.year, "month": f"{day:%m}", "day": f"{day:%d}"}
    return _("Evening {n}, {year}-{month}-{day}", n=evening, **parts)
