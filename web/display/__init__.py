"""How a hand is put into words, and how much of it the room may see."""

from kiebitz.web.display.rule_names import (
    VARIANTS,
    described,
    house_rules,
    nearest_preset,
    setting_name,
)
from kiebitz.web.display.table_words import Voice, sentence
from kiebitz.web.display.visible_hand import Laid, OnShow, ShownTrick, agreement, sides_agreed

__all__ = [
    "VARIANTS",
    "Laid",
    "OnShow",
    "ShownTrick",
    "Voice",
    "agreement",
    "described",
    "house_rules",
    "nearest_preset",
    "sentence",
    "setting_name",
    "sides_agreed",
]
