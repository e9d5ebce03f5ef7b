"""The pages for playing: the scoreboard with its keys, seating, and fouls."""

from kiebitz.web.play import fouls, scoreboard, seating, taps
from kiebitz.web.play.card_picker import pack_keys, schlags_of
from kiebitz.web.play.keys import Key, tap_json
from kiebitz.web.play.notices import recording_sign
from kiebitz.web.play.taps import (
    explaining_refusals,
    form_fields,
    freshness_fields,
    read_int,
    read_tap,
)

BLUEPRINTS = (scoreboard.blueprint, taps.blueprint, seating.blueprint, fouls.blueprint)

__all__ = [
    "BLUEPRINTS",
    "Key",
    "explaining_refusals",
    "form_fields",
    "freshness_fields",
    "pack_keys",
    "read_int",
    "read_tap",
    "recording_sign",
    "schlags_of",
    "tap_json",
]
