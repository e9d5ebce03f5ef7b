"""A table's own rules, in a TOML file."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from kiebitz.engine._rules import BAVARIAN, Contradiction, Rules
from kiebitz.engine._spelling import BadInput, quoted
from kiebitz.engine._switches import read_preset, read_switch, with_switches
from kiebitz.engine._text import decode

_FORMAT = 1
_MOST_BYTES = 1_000_000


def read_house_rules(data: bytes | str) -> Rules:
    """The rules in a TOML file: `preset = "tyrolean"`, then the switches that differ."""
    if len(data) > _MOST_BYTES:
        raise BadInput(f"larger than {_MOST_BYTES // 1_000_000} MB, so it holds no house rules")
    text = decode(data)
    preset, switches = None, {}
    for key, value in _settings(_parsed(text)):
        try:
            match key.lower():
                case "format" if value != _FORMAT:
                    raise BadInput(f"format {quoted(value)} needs a newer Kiebitz")
                case "format" | "name":
                    pass
                case "preset" | "rules":
                    preset = read_preset(value)
                case _:
                    switch = read_switch(key)
                    if switch.name in switches:
                        raise BadInput(f"{switch.name} is set twice")
                    switch._read(value)
                    switches[switch.name] = key, value
        except BadInput as error:
            raise BadInput(f"line {_line_of(key, text)}: {error}") from None
    if not (preset or switches):
        raise BadInput("the file names no preset and no switch")
    try:
        return with_switches(preset or BAVARIAN, dict(switches.values()))
    except Contradiction as error:
        key = next(switches[name][0] for name in (*error.switches, *switches) if name in switches)
        error.args = (f"line {_line_of(key, text)}: {error}",)
        raise


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.search(r"line (\d+)", place)
        number = line[1] if line else len(text.splitlines())
        hint = '; words need quotes, as in tight = "decide"' if cause == "Invalid value" else ""
        raise BadInput(f"line {number}: {cause[0].lower()}{cause[1:]}{hint}") from None
    except (RecursionError, ValueError):
        raise BadInput("this is no file of house rules") from None


def _settings(document: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """Every key with its value. Headings such as `[switches]` only group them for the eye."""
    for key, value in document.items():
        yield from value.items() if isinstance(value, dict) else [(key, value)]


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"""(?m)^[ \t"']*{re.escape(key)}[ \t"']*=""", text)
    return text.count("\n", 0, found.start() if found else 0) + 1
