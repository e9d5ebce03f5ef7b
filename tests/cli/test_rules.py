import json

import pytest
from commands import complaint, kiebitz

from kiebitz.engine import PRESETS, SWITCHES


def test_every_preset_and_switch_is_listed():
    listed = kiebitz("rules", "--rules", "toblach").stdout
    assert all(f"  {preset} " in listed for preset in PRESETS)
    assert all(switch.meaning in listed for switch in SWITCHES)
    assert "  pack=36 " in listed


def test_the_order_of_the_cards_keeps_the_linke_together():
    done = kiebitz("rules", "--schlag", "König", "--trump", "Herz", "--json")
    order = json.loads(done.stdout)["order"]
    assert order[:5] == [["HK"], ["S7"], ["E7"], ["EK", "LK", "SK"], ["HA"]]


def test_a_flag_overrides_the_house_rules(tmp_path):
    path = tmp_path / "stammtisch.toml"
    path.write_text('preset = "blind"\npack = 36\ntarget = 18\n')
    done = kiebitz("rules", "--rules", path, "--set", "target=5", "--json")
    chosen = json.loads(done.stdout)["rules"]
    assert (chosen["secret"], chosen["pack"], chosen["target"]) == ("true", "36", "5")


def test_a_fault_in_house_rules_is_named_with_its_file_and_line(tmp_path):
    path = tmp_path / "stammtisch.toml"
    path.write_text("target = 15\nmachine = true\n")
    assert complaint(kiebitz("rules", "--rules", path)) == (
        f"kiebitz: {path}: line 2: unknown switch 'machine'; did you mean 'maschine'?"
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--rules", "tirolean"), "unknown preset 'tirolean'; did you mean 'tyrolean'?"),
        (("--rules", "missing.toml"), "missing.toml: "),
        (("--set", "guate"), "write it as SWITCH=VALUE"),
        (("--set", "weli=trump"), "weli=trump contradicts pack=32"),
        (("--trump", "H"), "name both --schlag and --trump"),
    ],
)
def test_bad_flags_get_one_line(flags, cause):
    assert cause in complaint(kiebitz("rules", *flags))
