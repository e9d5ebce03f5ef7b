"""The `kiebitz` command itself."""

import subprocess
import sys

from typer.main import get_command

from kiebitz.cli.app import make_app


def test_every_command_is_found_under_its_name():
    commands = get_command(make_app()).commands
    assert {"detect", "hall-broker", "print", "restore", "tournament"} < set(commands)
    assert all(command.help for command in commands.values())


def test_a_command_loads_no_other():
    load = "import sys, kiebitz.cli.app as a; a.make_app(['detect']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", load], text=True).split()
    assert "kiebitz.cli.detect" in loaded
    assert not {"kiebitz.cli.serve", "kiebitz.tournament", "numpy"} & set(loaded)
