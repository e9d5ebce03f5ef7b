"""Which preset a table's rules are nearest to, and how they differ from it."""

from functools import lru_cache

from kiebitz.engine._rules import PRESETS, Rules
from kiebitz.engine._switches import switches_of

# Tables change the target or the direction freely. These say more about what is being played.
_TELLING = ("secret", "pack", "kritische", "guate", "dialect")


@lru_cache(maxsize=64)
def nearest_preset(rules: Rules) -> str:
    def distance(preset: str) -> tuple[int, int]:
        changed = changed_switches(rules, preset)
        return sum(name in changed for name in _TELLING), len(changed)

    return min(PRESETS, key=distance)


def changed_switches(rules: Rules, preset: str) -> dict[str, str]:
    """The switches that differ from a preset's, with their settings."""
    usual = switches_of(PRESETS[preset])
    return {name: value for name, value in switches_of(rules).items() if value != usual[name]}
