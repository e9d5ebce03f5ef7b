"""Switches by name: what they mean, and how they are written in flags and house rules."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Final, Literal, get_args, get_origin, get_type_hints

from kiebitz.engine._rules import BAVARIAN, PRESETS, Rules
from kiebitz.engine._spelling import (
    BadInput,
    Vocabulary,
    decode,
    quoted,
    read_card,
    read_flag,
    read_number,
)

_HOUSE_RULES_FORMAT = 1

_MEANINGS = {
    "players": "How many play. Of three, forehand plays alone against the other two.",
    "direction": "Which way round the table the seats count, and so play and deal go.",
    "pack": "32 cards have no sixes, 33 add the Weli, 36 have all four.",
    "kritische": "The cards above all others, highest first.",
    "guate": "The trump one rank above the Schlag beats the Rechte.",
    "weli": "Whether the Weli is the lowest bell, or always the lowest trump.",
    "secret": "Blind Watten: only forehand and the dealer know Schlag and trump.",
    "swap": "Schlagwechsel: by agreement the dealer names the Schlag and forehand the suit.",
    "maschine": "All three Kritische in one hand score 2 without play.",
    "duty": "Who must follow: nobody, all on demand, all to a trump lead, or just the announcers.",
    "auto-demand": 'Leading the Rechte to the first trick means "Trumpf oder Kritisch" unsaid.',
    "partner-keeps-kritische": "A demand cannot draw a Kritische from the leader's partner.",
    "exempt": "Cards that a trump lead cannot force out.",
    "quick-four": "Before the first lead, a side 4 or more behind may raise straight to 4.",
    "last-trick": 'Raising in trick five: always, only on a fitting card, or risking "Farbe!".',
    "face-down-raise": "A card played face down is a raise.",
    "target": "The score that wins a game.",
    "tight-from": "The score from which a side is gespannt; auto is 2 below the target.",
    "tight": "A side that is gespannt just may not raise, or must choose to fold or play.",
    "tight-stake": "What a gespannt side plays for when it chooses to play.",
    "four-when": "That stake is 4 if the others have no points, or trail by 4 or more.",
    "schneider": "Losing with no points is two Bummerl; losing from gespannt against none is four.",
    "bummerl-to": "Above whose column the Bummerl is drawn.",
    "penalty": "Whether a penalty goes to the opponents or comes off the offender.",
    "renege-penalty": "The penalty on offer for a renege.",
    "misdeal-penalty": "The penalty on offer for a misdeal.",
    "dialect": "Whose words are used for cards and calls.",
}
_RANGES = {"target": (3, 99), "tight-from": (1, 99), "tight-stake": (2, 9)}


@dataclass(frozen=True)
class Switch:
    """One switch: its name, the values that it takes, and what it means."""

    name: str
    values: str
    meaning: str
    _read: Callable[[object], object]

    def value_in(self, rules: Rules) -> str:
        """Its setting, written as `--set` takes it."""
        value = getattr(rules, self.name.replace("-", "_"))
        if isinstance(value, tuple):
            return ",".join(map(str, value)) or "none"
        return "auto" if value is None else str(value).lower()


def _choice(name: str, choices: tuple[Any, ...]) -> Callable[[object], object]:
    words = {str(choice): choice for choice in choices}
    if "two" in words:
        words["2"] = "two"
    if off := {"none", "never"} & words.keys():
        words |= dict.fromkeys(("off", "false", "none"), off.pop())
    vocabulary = Vocabulary(name, words)

    def read(value: object) -> object:
        if (choice := vocabulary.get(str(value))) is None:
            listed = ", ".join(map(str, choices))
            raise BadInput(f"{name} must be one of {listed}, not {quoted(value)}")
        return choice

    return read


def _several(name: str, read_one: Callable[[object], object]) -> Callable[[object], object]:
    def read(value: object) -> object:
        if str(value).strip().lower() in ("", "none", "false", "off"):
            return ()
        words = value if isinstance(value, list | tuple) else re.split("[,;]", str(value))
        things = tuple(read_one(str(word)) for word in words)
        if len(set(things)) < len(things):
            raise BadInput(f"{name} names the same thing twice")
        return things

    return read


def _number(name: str) -> Callable[[object], object]:
    def read(value: object) -> object:
        if name == "tight-from" and value in (None, "auto"):
            return None
        return read_number(value, name, *_RANGES[name])

    return read


def _switch(name: str, kind: Any) -> Switch:
    def taking(values: str, read: Callable[[object], object]) -> Switch:
        return Switch(name, values, _MEANINGS[name], read)

    if kind is bool:
        return taking("true, false", lambda value: read_flag(value, name))
    if get_origin(kind) is Literal:
        return taking(", ".join(map(str, get_args(kind))), _choice(name, get_args(kind)))
    if name == "kritische":
        return taking("none, or a list of cards", _several(name, read_card))
    if name == "exempt":
        cards = _choice(name, ("rechte", "guate"))
        return taking("none, or a list of rechte, guate", _several(name, cards))
    return taking("{} to {}".format(*_RANGES[name]), _number(name))


_KINDS = get_type_hints(Rules)
SWITCHES: Final = tuple(_switch(f.name.replace("_", "-"), _KINDS[f.name]) for f in fields(Rules))
_SWITCH_WORDS = Vocabulary("switch", {switch.name: switch for switch in SWITCHES})
_PRESET_WORDS = Vocabulary("preset", PRESETS)


def read_preset(name: object) -> Rules:
    """The preset of that name."""
    return _PRESET_WORDS.read(name)


def with_switches(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """The rules with some switches set by name, as in `{"target": 15, "tight": "decide"}`."""
    changes: dict[str, Any] = {}
    for name, value in settings.items():
        switch = _SWITCH_WORDS.read(name)
        changes[switch.name.replace("-", "_")] = switch._read(value)
    if changes.get("pack") == 32:  # taking the Weli out also drops the role that it had
        changes.setdefault("weli", "bell")
    return replace(rules, **changes)


def switches_of(rules: Rules) -> dict[str, str]:
    """Every switch with its setting. `with_switches` reads this back."""
    return {switch.name: switch.value_in(rules) for switch in SWITCHES}


def read_house_rules(data: bytes | str) -> Rules:
    """The rules in a TOML file: `preset = "tyrolean"`, then the switches that differ."""
    text = decode(data)
    try:
        settings = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.search(r"line (\d+)", place)
        number = line[1] if line else len(text.splitlines())
        hint = '; words need quotes, as in tight = "decide"' if cause == "Invalid value" else ""
        raise BadInput(f"line {number}: {cause[0].lower()}{cause[1:]}{hint}") from None
    except (RecursionError, ValueError):
        raise BadInput("this is no file of house rules") from None
    if not settings:
        raise BadInput("the file names no preset and no switch")

    base, switches = BAVARIAN, {}
    for key, value in settings.items():
        try:
            if key.lower() == "format":
                if value != _HOUSE_RULES_FORMAT:
                    raise BadInput(f"format {quoted(value)} needs a newer Kiebitz")
            elif key.lower() in ("preset", "rules"):
                base = read_preset(value)
            else:
                _SWITCH_WORDS.read(key)._read(value)
                switches[key] = value
        except BadInput as error:
            found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", text)
            number = text.count("\n", 0, found.start() if found else 0) + 1
            raise BadInput(f"line {number}: {error}") from None
    return with_switches(base, switches)
