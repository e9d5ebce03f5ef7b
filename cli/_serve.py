"""`kiebitz serve`: the live table."""

import os
from contextlib import closing
from typing import Annotated

import typer

from kiebitz.cli._eyes import Data, Models, data_path, load_eyes
from kiebitz.cli._options import Dealer, Preset, Settings, chosen_rules
from kiebitz.cli._output import failing_on


def serve(
    source: Annotated[str, typer.Option(help="none, to score without a camera.")] = "none",
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    data: Data = None,
    preset: Preset = "bavarian",
    settings: Settings = None,
    dealer: Dealer = 0,
    models: Models = None,
) -> None:
    """Keep score at a real table."""
    from kiebitz.table._entries import Opening
    from kiebitz.table._folder import DataFolder
    from kiebitz.table._journal import StorageError
    from kiebitz.table._live import LiveTable
    from kiebitz.web._server import listen

    opening = Opening(chosen_rules(preset, settings, dealer), dealer=dealer)
    folder = DataFolder(data_path(data))
    with failing_on(StorageError):
        live = LiveTable(folder, opening, load_eyes=lambda: load_eyes(models, folder.path))
    with closing(live):
        with failing_on(OSError, at=f"{host}:{port}"):
            server = listen(live, host, port, key=os.environ.get("KIEBITZ_TABLE_KEY") or None)
        with closing(server):
            print(f"The scoreboard: {server.url}\nTo keep score:  {server.join_url}", flush=True)
            server.run()
