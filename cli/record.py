"""`kiebitz record`: serves a table, and saves one game as a test case."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.networks import Data, Models
from kiebitz.cli.options import Dealer, Preset, Settings, chosen_rules
from kiebitz.cli.output import Failure, failing_on
from kiebitz.cli.serve import (
    EVERY_ADDRESS,
    PORT,
    Host,
    Mains,
    Port,
    Source,
    TableLauncher,
    WithButtons,
    run,
)


def record(
    video: Annotated[Path, typer.Argument(help="GAME.mp4. The calls go into GAME.json.")],
    agreed: Annotated[
        bool, typer.Option("--agreed", help="Every player has agreed to be filmed.")
    ] = False,
    source: Source = "auto",
    host: Host = EVERY_ADDRESS,
    port: Port = PORT,
    data: Data = None,
    preset: Preset = "bavarian",
    settings: Settings = None,
    dealer: Dealer = 0,
    buttons: WithButtons = False,
    mains: Mains = 50,
    models: Models = None,
) -> None:
    """Begin a new evening, and film the play area during its first game."""
    from kiebitz.table.book import Opening
    from kiebitz.table.live import Recording

    rules, json_path = chosen_rules(preset, settings, dealer), _unused_json_path(video)
    if not agreed and not (sys.stdin.isatty() and typer.confirm("Has every player agreed?")):
        raise Failure("every player must agree to be filmed; ask them, then say --agreed")
    launcher = TableLauncher(source, mains, buttons, models)
    with launcher.serving(data, rules, dealer, host, port) as (live, server):
        if live.feed is None:
            raise Failure(f"--source {source}: there is no camera to film with")
        recording = None
        try:
            live.new_evening(Opening(rules, dealer=dealer))
            recording = Recording(live, live.feed, video)
            print("Switch the camera on at the table, and play one game. Then check every card")
            print("on the page, since it will count as the truth, and press Ctrl-C here.")
            run(server)
        finally:
            live.switch_camera(on=False)
            if recording:
                print(
                    f"Saved {video} and {json_path}."
                    if recording.close()
                    else "Nothing was filmed."
                )


def _unused_json_path(video: Path) -> Path:
    if video.suffix.lower() != ".mp4":
        raise Failure(f"{video}: the name must end in .mp4")
    with failing_on(OSError):
        for path in (video, json_path := video.with_suffix(".json")):
            if path.exists():
                raise Failure(f"{path}: is there already")
        if not video.parent.is_dir():
            raise Failure(f"{video.parent}: no such folder")
    return json_path
