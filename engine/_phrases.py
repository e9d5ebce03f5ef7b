"""What the engine can say, in English and in German."""

from typing import Literal, NamedTuple, TypeAlias

Language: TypeAlias = Literal["en", "de"]


class Phrase(NamedTuple):
    """The same words in both languages."""

    en: str
    de: str

    def said_in(self, language: Language) -> str:
        return self.de if language == "de" else self.en


REFUSALS = {
    "no-such-seat": Phrase(
        "there is no seat {number}: the seats are 0 to {last}",
        "Platz {number} gibt es nicht: die Plätze sind 0 bis {last}",
    ),
    "no-such-schlag": Phrase(
        "{schlag} cannot be the Schlag at this table",
        "{schlag} kann an diesem Tisch nicht Schlag sein",
    ),
    "not-in-pack": Phrase(
        "{card} is not in a pack of {pack}",
        "{card} ist bei {pack} Karten nicht dabei",
    ),
    "played-twice": Phrase(
        "{card} has already been played in this hand",
        "{card} ist in diesem Spiel schon gefallen",
    ),
    "out-of-turn": Phrase(
        "{seat} plays out of turn: {turn} is next",
        "{seat} ist nicht dran, sondern {turn}",
    ),
    "taker-unknown": Phrase(
        "the last trick may have ended the hand: announce, or say who took it",
        "der letzte Stich kann das Spiel entschieden haben: erst ansagen oder sagen, wer ihn hat",
    ),
    "not-at-this-table": Phrase(
        "this table does not play with {switch}",
        "an diesem Tisch gilt {switch} nicht",
    ),
    "raised-twice": Phrase(
        "the other side must raise next",
        "als Nächstes darf nur die andere Seite erhöhen",
    ),
    "raised-while-tight": Phrase(
        "{seat} is {tight} and may not raise",
        "{seat} ist {tight} und darf nicht erhöhen",
    ),
    "stake-is-fixed": Phrase(
        "nobody raises while a side is {tight}",
        "solange eine Seite {tight} ist, wird nicht erhöht",
    ),
    "wrong-raise": Phrase(
        "the next raise is to {allowed}, not to {asked}",
        "als Nächstes geht es auf {allowed}, nicht auf {asked}",
    ),
    "no-quick-four": Phrase(
        "a quick four needs a side 4 or more behind, before the first lead",
        "gleich auf vier darf nur, wer 4 oder mehr hinten liegt, und nur vor der ersten Karte",
    ),
    "nothing-to-answer": Phrase(
        "{seat} has no raise to answer",
        "{seat} ist nicht gefragt worden",
    ),
    "nothing-to-challenge": Phrase(
        '"Farbe!" answers only a raise made after the lead to the fifth trick',
        "„Farbe!“ geht nur, wenn nach dem Ausspiel zum fünften Stich erhöht wurde",
    ),
    "wrong-card-shown": Phrase(
        "the raiser's last card already lies there: it is {card}",
        "die letzte Karte liegt schon: {card}",
    ),
    "challenge-undecided": Phrase(
        'the card shown for "Farbe!" cannot be judged yet: announce, or say who won',
        "die gezeigte Karte lässt sich noch nicht werten: erst ansagen oder sagen, wer gewinnt",
    ),
    "cannot-demand": Phrase(
        'only forehand may ask "Trumpf oder Kritisch", with the Rechte led to the first trick',
        "„Trumpf oder Kritisch“ darf nur die Vorhand verlangen, mit dem Rechten im ersten Stich",
    ),
    "maschine-too-late": Phrase(
        "a Maschine must be shown before the first card",
        "die Maschine muss vor der ersten Karte gezeigt werden",
    ),
    "no-points": Phrase("that must be at least 1 point", "es muss mindestens 1 Punkt sein"),
    "hand-is-over": Phrase("the hand is over", "das Spiel ist schon entschieden"),
    "game-is-over": Phrase("the game is over", "das Bummerl ist schon entschieden"),
}

VERDICTS = {
    "outranks": Phrase("{winner} beats {beaten}", "{winner} sticht {beaten}"),
    "first-linke": Phrase("the first of {count} Linke wins", "der erste von {count} Linken sticht"),
    "higher-trump": Phrase("{card} is the highest trump", "{card} ist der höchste Trumpf"),
    "only-trump": Phrase("{card} is the only trump", "{card} ist der einzige Trumpf"),
    "higher-in-suit": Phrase(
        "{card} is the highest card of the suit led",
        "{card} ist die höchste Karte der ausgespielten Farbe",
    ),
    "unanswered": Phrase(
        "nobody followed or trumped {card}",
        "auf {card} hat niemand Farbe zugegeben oder gestochen",
    ),
}

BREACHES = {
    "renege": Phrase(
        "{seat} played {played} to trick {trick} while holding {proof}, which had to be played",
        "{seat} hat im {trick}. Stich {played} gespielt, hätte aber {proof} zugeben müssen",
    ),
    "unqualified-raise": Phrase(
        "{seat} raised in the last trick with {proof}, which neither follows {played} nor trumps",
        "{seat} hat im letzten Stich mit {proof} erhöht: weder Farbe zu {played} noch Trumpf",
    ),
}

COUNTS = {2: Phrase("two", "zwei"), 3: Phrase("three", "drei")}
CALLED_NUMBERS = {3: "Drei", 4: "Vier", 5: "Fünf", 6: "Sechs", 7: "Sieben", 8: "Acht", 9: "Neun"}

# A card that has a role: in English, then in German as the one that beats and the one beaten.
ROLES = {
    "guate": ("the Guate", "der Guate", "den Guaten"),
    "rechte": ("the Rechte", "der Rechte", "den Rechten"),
    "linke": ("a Linke", "ein Linker", "einen Linken"),
    "trump": ("the trump {card}", "der Trumpf {card}", "den Trumpf {card}"),
    "nickname": ("the {card}", "der {card}", "den {card}"),
    "plain": ("{card}", "{card}", "{card}"),
}


class Dialect(NamedTuple):
    """A region's words. They are the same in both languages, as the players would say them."""

    suits: tuple[str, ...]
    ace: str
    nicknames: dict[str, str]
    tight: str
    raising: str
    holding: str
    folding: str


_TYROLEAN = Dialect(
    suits=("Eichel", "Laub", "Herz", "Schell"),
    ace="Sau",
    nicknames={"HK": "Martl", "S7": "Belli", "E7": "Spitz"},
    tight="gestrichen",
    raising="{number}!",
    holding="Halten",
    folding="Gehen",
)
DIALECTS = {
    "bavarian": Dialect(
        suits=("Eichel", "Gras", "Herz", "Schellen"),
        ace="Sau",
        nicknames={"HK": "Maxi", "S7": "Belli", "E7": "Spitz"},
        tight="gespannt",
        raising="Gehen?",
        holding="Schauen",
        folding="Aufgeben",
    ),
    "tyrolean": _TYROLEAN,
    "south-tyrolean": _TYROLEAN._replace(ace="Ass"),
}
