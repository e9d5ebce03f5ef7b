"""The `kiebitz` command. Heavy libraries load only inside the commands that need them."""

import os
import sys
from collections.abc import Callable

import typer

from kiebitz.cli._backup import backup, restore
from kiebitz.cli._bench import bench
from kiebitz.cli._demo import demo
from kiebitz.cli._detect import detect
from kiebitz.cli._doctor import doctor
from kiebitz.cli._judge import judge
from kiebitz.cli._learn import learn
from kiebitz.cli._output import Failure
from kiebitz.cli._owner import owner
from kiebitz.cli._print import print_mats
from kiebitz.cli._record import record
from kiebitz.cli._replay import replay
from kiebitz.cli._rules import rules
from kiebitz.cli._score import score
from kiebitz.cli._serve import serve
from kiebitz.cli._sheet import sheet
from kiebitz.cli._train import train

app = typer.Typer(
    help="Kiebitz scores Watten at a real card table.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
_COMMANDS: tuple[Callable[..., None], ...] = (
    *(demo, serve, score, detect, replay, judge, rules, sheet, learn, print_mats),
    *(doctor, owner, backup, restore, record, bench, train),
)
for command in _COMMANDS:
    app.command("print" if command is print_mats else None)(command)


def main() -> None:
    """Runs a command. Whatever the user got wrong is told in one line."""
    for pool in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(pool, "1")  # our arrays are small, and idle workers would spin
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
