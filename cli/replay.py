"""`kiebitz replay`: scores a written record."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Annotated

import typer

from kiebitz.cli.evening_text import evening_text
from kiebitz.cli.options import (
    AsJson,
    Settings,
    check_dealer,
    chosen_rules,
    read_file,
    with_settings,
)
from kiebitz.cli.output import Failure, failing_on
from kiebitz.engine import (
    BadInput,
    Evening,
    Line,
    Opening,
    OpeningLine,
    RecordedGame,
    read_lines,
    replay_record,
    result,
)

_OUTPUT_IN_MEMORY = 20_000_000  # bytes


def replay(
    calls: Annotated[Path, typer.Argument(help="One call to a line, or - for standard input.")],
    preset: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="RULES",
            help="A preset or a TOML file, in place of the record's own rules or bavarian.",
        ),
    ] = None,
    settings: Settings = None,
    dealer: Annotated[
        int | None, typer.Option(metavar="SEAT", help="Who deals first, counted from 0.")
    ] = None,
    names: Annotated[
        str, typer.Option(metavar="NAME,NAME,...", help="The players, from seat 0 on.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Score a written record, and tell the game."""
    forced = chosen_rules(preset, settings) if preset else None
    players = tuple(name.strip() for name in names.split(",")) if names else None

    def overridden(line: Line | OpeningLine) -> Line | OpeningLine:
        if isinstance(line, Line):
            return line
        rules = forced or (line.rules and with_settings(line.rules, settings))
        return replace(line, rules=rules, names=players or line.names)

    # Nothing is printed until the last line is known to be good.
    with SpooledTemporaryFile(_OUTPUT_IN_MEMORY, "w+", encoding="utf-8", errors="replace") as text:
        with failing_on(BadInput, at=calls):
            first, rest = _first_opening(map(overridden, read_lines(read_file(calls))))
            rules = first.rules or forced or chosen_rules("bavarian", settings)
            if players and len(players) != rules.players:
                raise Failure(f"--names: {rules.players} play, but {len(players)} are named")
            if dealer is not None:
                check_dealer(rules, dealer)
                first = replace(first, dealer=dealer)
            games = replay_record(chain([first], rest), Opening(rules, players or ()))
            for piece in _json(games) if as_json else evening_text(games):
                text.write(piece)
        text.seek(0)
        shutil.copyfileobj(text, sys.stdout)


def _first_opening(
    lines: Iterator[Line | OpeningLine],
) -> tuple[OpeningLine, Iterator[Line | OpeningLine]]:
    """The line that opens the record, or an empty one, and the other lines."""
    first = next(lines, OpeningLine(1))
    if isinstance(first, OpeningLine):
        return first, lines
    return OpeningLine(1), chain([first], lines)


def _json(games: Iterable[RecordedGame]) -> Iterator[str]:
    yield '{"questions": 0, "games": ['
    for number, recorded in enumerate(games):
        yield ", " * bool(number) + json.dumps(result(Evening(recorded.game))["games"][0])
    yield "]}\n"
