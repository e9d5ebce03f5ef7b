"""`kiebitz sheet`: a stored evening's score sheet."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kiebitz.cli.networks import Data, data_path
from kiebitz.cli.output import Failure, failing_on
from kiebitz.engine import Language

if TYPE_CHECKING:
    from rich.table import Table

    from kiebitz.web.sheets import GameSheet, Sheet

_MARKS = {0: "", 1: "●", 2: "✂", 4: "✂✂"}


def sheet(
    evening: Annotated[
        int | None, typer.Argument(metavar="[EVENING]", help="Its number; the last one played.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a .pdf, a .csv, or a .jsonl record for `replay`."),
    ] = None,
    game: Annotated[int | None, typer.Option(metavar="N", help="Only this game.")] = None,
    language: Annotated[Language, typer.Option(help="The sheet's language.")] = "en",
    data: Data = None,
) -> None:
    """Print an evening's score sheet, or save it as PDF, CSV or a record."""
    from kiebitz.web.common import use_language

    found = _read(data_path(data), evening)
    games = [each for each in found.games if game in (None, each.number)]
    if not games:
        raise Failure(f"evening {found.evening} has no game {game or 'yet'}")
    with use_language(language):
        if out is None:
            _show(found, games)
            return
        written = _written(found, games, out)
    with failing_on(OSError, at=out):
        out.write_bytes(written)


def _read(path: Path, evening: int | None) -> Sheet:
    from kiebitz.table.storage import DataFolder, StorageError
    from kiebitz.web.sheets import Sheet

    folder = DataFolder(path)
    with failing_on(StorageError):
        for number in reversed(folder.evenings()) if evening is None else [evening]:
            found = Sheet(number, *folder.read(number))
            if found.games or evening is not None:
                return found
    raise Failure(f"{path}: no evening has been played here")


def _written(found: Sheet, games: Sequence[GameSheet], out: Path) -> bytes:
    from kiebitz.web.sheets import as_csv, as_record

    match out.suffix.lower():
        case ".pdf":
            from kiebitz.web.pdf import as_pdf

            return as_pdf(found, games)
        case ".csv":
            return as_csv(found, games)
        case ".jsonl":
            return as_record(games)
        case _:
            raise Failure(f"{out}: the name must end in .pdf, .csv or .jsonl")


def _show(found: Sheet, games: Sequence[GameSheet]) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    console.print(found.title)
    for game in games:
        console.print(f"\n{game.title} ({game.variant})")
        console.print(_table(game))
        for told in filter(None, (game.verdict, game.remark)):
            console.print(told)
    if found.owing:
        console.print(f"\n{found.owing}")


def _table(game: GameSheet) -> Table:
    from rich.box import SIMPLE
    from rich.table import Table

    table = Table(box=SIMPLE, show_footer=True)
    for column in game.columns:
        head = "\n".join(filter(None, [_MARKS[column.bummerl], *game.names(column)]))
        total = f"{column.points}" + f"\n{game.words.tight}" * column.was_tight
        table.add_column(head, total, justify="center")
    table.add_column()
    for line in game.lines:
        table.add_row(*game.written(line), game.words.penalty_name(line.foul) * line.is_penalty)
    return table
