"""`kiebitz demo`: simulated players at a rendered table, scored as a real one would be."""

import tempfile
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.networks import Models, load_networks
from kiebitz.cli.options import Dealer, Preset, Settings, chosen_rules
from kiebitz.cli.output import failing_on
from kiebitz.engine import Language


def demo(
    preset: Preset = "bavarian",
    settings: Settings = None,
    dealer: Dealer = 0,
    seed: Annotated[int, typer.Option(min=0, help="Another number plays another game.")] = 1,
    speed: Annotated[
        float, typer.Option(min=0.1, help="So many times real time, if reading can keep up.")
    ] = 1.5,
    hands: Annotated[int | None, typer.Option(min=1, help="Stop after so many hands.")] = None,
    no_touch: Annotated[
        bool, typer.Option("--no-touch", help="Nobody taps: they raise with beer mats.")
    ] = False,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets phones join.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the scoreboard.")] = True,
    stay: Annotated[bool, typer.Option(help="Keep the pages up after the game.")] = True,
    language: Annotated[
        Language | None, typer.Option(help="The pages' language, if not the browser's.")
    ] = None,
    models: Models = None,
) -> None:
    """Watch a simulated game being scored. Needs no camera."""
    from kiebitz.cli.demo_players import DemoPlayers, report
    from kiebitz.simulator.scripting import NO_TOUCH, PUB, write_script
    from kiebitz.table.storage import DataFolder
    from kiebitz.web import listen

    rules, manners = chosen_rules(preset, settings, dealer), NO_TOUCH if no_touch else PUB
    script = write_script(rules, manners, seed, dealer=dealer, hands=hands)
    with ExitStack() as stack:
        folder = DataFolder(Path(stack.enter_context(tempfile.TemporaryDirectory("-kiebitz"))))
        show = DemoPlayers(script, load_networks(models), folder, speed=speed, seed=seed)
        stack.enter_context(closing(show.live))
        with failing_on(OSError, at=f"{host}:{port}"):
            server = stack.enter_context(
                closing(listen(show.live, host, port, demo=True, language=language))
            )
        serving = threading.Thread(target=server.run, name="web", daemon=True)
        serving.start()
        print(f"The scoreboard: {server.url}\nTo keep score:  {server.join_url}")
        print(f"The game takes at least {script.seconds / speed / 60:.1f} minutes.", flush=True)
        if browser:  # a text browser would not return
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()

        show.run()
        print(report(script, show.live.snapshot.book, show.refused), flush=True)
        if stay:
            with suppress(KeyboardInterrupt):
                print("\nThe pages stay up until you press Ctrl-C.", flush=True)
                serving.join()
