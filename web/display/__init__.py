"""How a hand is put into words, and how much of it the room may see."""

from kiebitz.web.display.rule_names import VARIANTS, describe_rules, setting_name, switch_name
from kiebitz.web.display.table_words import TableWords, sentence
from kiebitz.web.display.visible_hand import (
    VisibleCard,
    VisibleHand,
    VisibleTrick,
    agreement,
    sides_agreed,
)

__all__ = [
    "VARIANTS",
    "TableWords",
    "VisibleCard",
    "VisibleHand",
    "VisibleTrick",
    "agreement",
    "describe_rules",
    "sentence",
    "setting_name",
    "sides_agreed",
    "switch_name",
]
