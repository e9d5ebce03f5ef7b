"""The engine as a library, and the examples in its docs."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from commands import kiebitz

from kiebitz import engine

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return "".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", text))


def test_the_engine_imports_nothing_but_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import kiebitz.engine;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"kiebitz"}


def test_the_example_in_the_engines_docstring_runs():
    failed, tried = doctest.testmod(engine)
    assert failed == 0 < tried


def test_the_examples_in_the_engines_manual_run():
    examples = doctest.DocTestParser().get_doctest(blocks("engine.md", "pycon"), {}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0 < tried


def test_the_manual_mentions_every_public_name():
    words = set(re.findall(r"\w+", (DOCS / "engine.md").read_text(encoding="utf-8")))
    assert set(engine.__all__) - words == set()


@pytest.mark.parametrize("page", ["rules.md", "records.md"])
def test_the_commands_in_the_docs_print_what_the_docs_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = re.findall(r"(?ms)^\$ ([^\n]*)\n(.*?)(?=^\$ |\Z)", blocks(page, "console"))
    assert steps
    for command, shown in steps:
        program, *args = shlex.split(command)
        if program == "cat":  # this is how a page brings in a file
            Path(*args).write_text(shown, encoding="utf-8")
        else:
            done = kiebitz(*args)
            assert done.stdout + done.stderr == shown
