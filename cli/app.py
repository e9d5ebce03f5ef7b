"""The `kiebitz` command. Only the command that is run is loaded, and then its heavy libraries."""

import atexit
import gc
import os
import re
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import typer

from kiebitz.cli.output import Failure

_COMMANDS = (
    *("demo", "serve", "hall", "hall-broker", "score", "detect", "replay", "judge", "rules"),
    *("sheet", "learn", "print", "doctor", "owner", "backup", "restore", "record", "fit"),
    *("bench", "train", "tournament"),
)
# A command's function and its module are named like it, but for these.
_FUNCTIONS = {"hall-broker": "hall_broker", "print": "print_mats"}
_MODULES = {"restore": "backup"}


def make_app(commands: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

    @app.callback()
    def kiebitz() -> None:
        """Kiebitz scores Watten at a real card table."""

    for name in commands:
        function = _FUNCTIONS.get(name, name)
        command = getattr(import_module(f"kiebitz.cli.{_MODULES.get(name, function)}"), function)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    """Runs a command. Whatever the user got wrong is told in one line."""
    for pool in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(pool, "1")  # our arrays are small, and idle workers would spin
    atexit.register(gc.freeze)  # or Python would search all modules for garbage as it ends
    arguments = sys.argv[1:] or ["--help"]
    try:
        app = make_app(arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS)
        status = app(arguments, "kiebitz", standalone_mode=False)
        sys.stdout.flush()
    except Failure as failure:
        _fail(str(failure), 1)
    except typer.TyperException as misuse:
        _fail(misuse.format_message(), 2)
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    except BrokenPipeError:  # as in `kiebitz replay evening.jsonl | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    sys.exit(status)


def _fail(message: str, status: int) -> None:
    print("kiebitz:", " ".join(_without_addresses(message).splitlines()), file=sys.stderr)
    sys.exit(status)


def _without_addresses(message: str) -> str:
    """Hides a camera's address that was typed in the wrong place: it may hold a password."""
    for argument in sys.argv[1:]:
        if address := re.search(r"(rtsps?|https?)://.+", argument, re.IGNORECASE):
            for as_shown in address[0], str(Path(address[0])):
                message = message.replace(as_shown, f"{address[1]}://…")
    return message
