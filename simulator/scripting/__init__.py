"""Simulated players, and the script of what they do at the table.

Distances are in heights of the picture, and times in seconds. `_P_…` is a probability.
"""

from kiebitz.simulator.scripting.manners import NO_TOUCH, PUB
from kiebitz.simulator.scripting.players import play_game
from kiebitz.simulator.scripting.rests import Rest, rests_of, size_of, visible_share
from kiebitz.simulator.scripting.script import (
    CARD_WIDTH,
    BadLight,
    Glass,
    Mat,
    Pose,
    Room,
    Script,
    Thing,
    eased,
)
from kiebitz.simulator.scripting.script_writer import write_script

__all__ = [
    "CARD_WIDTH",
    "NO_TOUCH",
    "PUB",
    "BadLight",
    "Glass",
    "Mat",
    "Pose",
    "Rest",
    "Room",
    "Script",
    "Thing",
    "eased",
    "play_game",
    "rests_of",
    "size_of",
    "visible_share",
    "write_script",
]
