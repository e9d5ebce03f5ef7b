"""`kiebitz rules`: the presets, the switches, and the order of the cards."""

from itertools import groupby

from kiebitz.cli.judge import Schlag, Trump, read_order
from kiebitz.cli.options import AsJson, Preset, Settings, chosen_rules
from kiebitz.cli.output import Failure, failing_on, print_json
from kiebitz.engine import (
    PRESET_SUMMARIES,
    PRESETS,
    SWITCHES,
    BadInput,
    Order,
    Role,
    Rules,
    Words,
    switches_of,
)


def rules(
    schlag: Schlag = None,
    trump: Trump = None,
    preset: Preset = "bavarian",
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """List the presets and switches, or the order of the cards for a Schlag and trump."""
    chosen = chosen_rules(preset, settings)
    if schlag is None and trump is None:
        _list_switches(chosen, preset, as_json)
    elif schlag is None or trump is None:
        raise Failure("name both --schlag and --trump, as in --schlag 9 --trump Herz")
    else:
        with failing_on(BadInput):
            _list_cards(read_order(chosen, schlag, trump), as_json)


def _list_switches(chosen: Rules, name: str, as_json: bool) -> None:
    if as_json:
        presets = {name: switches_of(preset) for name, preset in PRESETS.items()}
        about = {s.name: {"values": s.values, "meaning": s.meaning} for s in SWITCHES}
        print_json({"rules": switches_of(chosen), "presets": presets, "switches": about})
        return
    print("Presets, for --rules:")
    for preset, summary in PRESET_SUMMARIES.items():
        print(f"  {preset:<16}{summary.en}")
    print(f"\nSwitches, for --set, as they stand with {name}:")
    for switch in SWITCHES:
        print(f"  {switch.name}={switch.value_in(chosen)}  ({switch.values})")
        print(f"      {switch.meaning}")


def _list_cards(order: Order, as_json: bool) -> None:
    ranks, words = order.from_the_top(), Words(order.rules)
    if as_json:
        codes = [[str(card) for card in equals] for equals in ranks]
        print_json({"schlag": order.schlag, "trump": order.trump, "order": codes})
        return
    print(f"Schlag {words.rank(order.schlag)}, trump {words.suit(order.trump)}. From the top:")
    for role, cards in groupby((card for equals in ranks for card in equals), order.role):
        named = ", ".join(f"{words.card(card)} ({card})" for card in cards)
        note = "; the first one played wins" if role is Role.LINKE else ""
        print(f"  {role.capitalize():<11}{named}{note}")
    print("Then the suit led, from its highest card down. No other card can win.")
