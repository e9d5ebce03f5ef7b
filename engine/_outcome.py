"""How a hand ended."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    """How a hand was won."""

    TRICKS = "tricks"
    FOLD = "fold"
    CONCEDE = "concede"
    CHALLENGE = "challenge"
    MASCHINE = "maschine"
    AWARD = "award"


@dataclass(frozen=True, slots=True)
class Outcome:
    """Which side won how many points, and how."""

    side: int
    points: int
    ending: Ending
