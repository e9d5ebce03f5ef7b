"""The tables in docs/rules.md come from the code. Run this file to write them again."""

import re
from pathlib import Path

from kiebitz.engine import BAVARIAN, PRESET_SUMMARIES, PRESETS, SIGNALS, SWITCHES, switches_of

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"


def presets():
    yield "Preset", "In short", "Differs from `bavarian` in"
    usual = switches_of(BAVARIAN)
    for name, rules in PRESETS.items():
        own = [
            f"`{key}={value}`" for key, value in switches_of(rules).items() if value != usual[key]
        ]
        yield f"`{name}`", PRESET_SUMMARIES[name].en, " ".join(own)


def switches():
    yield "Switch", "Values", "In `bavarian`", "Meaning"
    for switch in SWITCHES:
        yield f"`{switch.name}`", switch.values, switch.value_in(BAVARIAN), switch.meaning


def signals():
    yield "Rules", "Sign", "Means"
    for preset, signs in SIGNALS.items():
        for number, signal in enumerate(signs):
            yield "" if number else f"`{preset}`", signal.sign.en, signal.meaning.en


def with_current_tables(page):
    for table in (presets, switches, signals):
        head, *rows = table()
        lines = "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))
        opening = f"<!-- {table.__name__}: written by tests/engine/test_rules_page.py -->\n"
        page, found = re.subn(rf"{opening}(\|.*\n)*", opening + lines, page)
        assert found == 1
    return page


def test_the_tables_on_the_rules_page_are_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == with_current_tables(page), "run: python tests/engine/test_rules_page.py"


if __name__ == "__main__":
    PAGE.write_text(with_current_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
