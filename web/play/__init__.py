"""The pages for playing: the scoreboard with its keys, seating, and fouls."""

from kiebitz.web.play import fouls, scoreboard, seating, taps
from kiebitz.web.play.card_picker import pack_keys, schlags_of
from kiebitz.web.play.keys import Key, wish
from kiebitz.web.play.notices import recording_sign
from kiebitz.web.play.taps import as_seen, form_fields, number, read_wish, refusals

BLUEPRINTS = (scoreboard.blueprint, taps.blueprint, seating.blueprint, fouls.blueprint)

__all__ = [
    "BLUEPRINTS",
    "Key",
    "as_seen",
    "form_fields",
    "number",
    "pack_keys",
    "read_wish",
    "recording_sign",
    "refusals",
    "schlags_of",
    "wish",
]
