"""Simulated players, and the script of what they do at the table."""

from kiebitz.simulator.scripting.manners import NO_TOUCH, PUB
from kiebitz.simulator.scripting.players import play_game
from kiebitz.simulator.scripting.rests import Rest, rests_of, shown, size_of
from kiebitz.simulator.scripting.script import (
    CARD_WIDTH,
    Glass,
    Mat,
    Pose,
    Room,
    Script,
    Spell,
    Thing,
    eased,
)
from kiebitz.simulator.scripting.script_writer import write_script

__all__ = [
    "CARD_WIDTH",
    "NO_TOUCH",
    "PUB",
    "Glass",
    "Mat",
    "Pose",
    "Rest",
    "Room",
    "Script",
    "Spell",
    "Thing",
    "eased",
    "play_game",
    "rests_of",
    "shown",
    "size_of",
    "write_script",
]
