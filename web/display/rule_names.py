"""The presets as players name them, and which of them a table's rules are nearest to."""

from kiebitz.engine import PRESETS, Language, Phrase, Rules, switches_of
from kiebitz.web.common import said_in, t

VARIANTS = {
    "bavarian": Phrase("Bavarian", "Bayerisch"),
    "tyrolean": Phrase("Tyrolean", "Tirolerisch"),
    "south-tyrolean": Phrase("South Tyrolean", "Südtirolerisch"),
    "kritisch": Phrase("Kritisch", "Kritisch"),
    "blind": Phrase("Blind (Ladinisch)", "Blind (Ladinisch)"),
    "toblach": Phrase("Toblach", "Toblacher"),
}
_SETTINGS = {
    "true": Phrase("yes", "ja"),
    "false": Phrase("no", "nein"),
    "clockwise": Phrase("clockwise", "im Uhrzeigersinn"),
    "anticlockwise": Phrase("anticlockwise", "gegen den Uhrzeigersinn"),
    "none": Phrase("none", "keine"),
    "bell": Phrase("the lowest bell", "kleinste Schelle"),
    "weli=trump": Phrase("the lowest trump", "kleinster Trumpf"),
    "duty=none": Phrase("nobody", "niemand"),
    "demand": Phrase("all, on demand", "alle, auf Verlangen"),
    "duty=trump": Phrase("all, to a trump lead", "alle, auf Trumpf"),
    "announcers": Phrase("the announcers", "die Ansager"),
    "free": Phrase("always", "immer"),
    "strict": Phrase("on a fitting card", "mit passender Karte"),
    "bluff": Phrase("risking “Farbe!”", "auf die Gefahr „Farbe!“"),
    "no-raise": Phrase("may not raise", "darf nicht erhöhen"),
    "decide": Phrase("must choose", "muss wählen"),
    "never": Phrase("never", "nie"),
    "zero": Phrase("against no points", "gegen null Punkte"),
    "lead": Phrase("with a lead of 4", "bei 4 Vorsprung"),
    "loser": Phrase("the losers'", "bei den Verlierern"),
    "winner": Phrase("the winners'", "bei den Gewinnern"),
    "add": Phrase("added for the others", "bekommen die Gegner"),
    "subtract": Phrase("taken off", "werden abgezogen"),
    "two": Phrase("2 points", "2 Punkte"),
    "stake": Phrase("the stake", "so viel, wie es gerade gilt"),
    "redeal": Phrase("only a new deal", "nur neu geben"),
}

# Tables change the target or the direction freely. These say more about what is being played.
_TELLING = ("secret", "pack", "kritische", "guate", "dialect")


def nearest_preset(rules: Rules) -> str:
    def distance(preset: str) -> tuple[int, int]:
        changed = house_rules(rules, preset)
        return sum(name in changed for name in _TELLING), len(changed)

    return min(PRESETS, key=distance)


def house_rules(rules: Rules, preset: str) -> dict[str, str]:
    """The switches that differ from a preset's."""
    usual = switches_of(PRESETS[preset])
    return {name: value for name, value in switches_of(rules).items() if value != usual[name]}


def describe_rules(rules: Rules, language: Language) -> str:
    name = VARIANTS[nearest_preset(rules)].said_in(language)
    return said_in(language, "{name}, to {n}", "{name}, bis {n}", name=name, n=rules.target)


def setting_name(switch: str, value: str) -> str:
    """A switch's value for players, who should not have to read `no-raise`."""
    name = VARIANTS.get(value) or _SETTINGS.get(f"{switch}={value}") or _SETTINGS.get(value)
    return t(*name) if name else value
