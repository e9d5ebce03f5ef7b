"""Runs the real `kiebitz` command, as a user's shell would."""

import os
import subprocess
import sys

_MAIN = "from kiebitz.cli.app import main; main()"


def kiebitz(*args, stdin=None):
    """The finished process, with its output as text."""
    return subprocess.run(
        [sys.executable, "-P", "-c", _MAIN, *map(str, args)],
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        check=False,
    )


def complaint(done):
    """The one line with which a command refused its input."""
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    return line
