"""`kiebitz replay`: scores a written record."""

from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.evening_text import tell
from kiebitz.cli.options import AsJson, Dealer, Preset, Settings, chosen_rules, read_file
from kiebitz.cli.output import Failure, failing_on, print_json
from kiebitz.engine import BadInput, Evening, Refusal, Words, read_record, result


def replay(
    calls: Annotated[Path, typer.Argument(help="One call to a line, or - for standard input.")],
    preset: Preset = "bavarian",
    settings: Settings = None,
    dealer: Dealer = 0,
    names: Annotated[
        str, typer.Option(metavar="NAME,NAME,...", help="The players, from seat 0 on.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Score a written record, and tell the game."""
    rules = chosen_rules(preset, settings, dealer)
    players = tuple(name.strip() for name in names.split(",")) if names else ()
    if players and len(players) != rules.players:
        raise Failure(f"--names: {rules.players} play, but {len(players)} are named")
    evening, words = Evening.start(rules, dealer), Words(rules, names=players)
    with failing_on(BadInput, at=calls):
        for line in read_record(read_file(calls)):
            try:
                evening = evening.after(line.call)
            except Refusal as refusal:
                raise BadInput(f"line {line.number}: {words.refusal(refusal)}") from None
    if as_json:
        print_json(result(evening))
    else:
        tell(evening, words)
