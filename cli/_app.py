"""The `kiebitz` command. Heavy libraries load only inside the commands that need them."""

import os
import sys

import typer

from kiebitz.cli._judge import judge
from kiebitz.cli._output import Failure
from kiebitz.cli._replay import replay
from kiebitz.cli._rules import rules

app = typer.Typer(
    help="Kiebitz scores Watten at a real card table.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(replay)
app.command()(judge)
app.command()(rules)


def main() -> None:
    """Runs a command. Whatever the user got wrong is told in one line."""
    try:
        status = app(sys.argv[1:] or ["--help"], "kiebitz", standalone_mode=False)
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
    print("kiebitz:", " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(status)
