"""The English messages of `Words`, and each region's own words. locale/ translates them."""

from typing import NamedTuple

from kiebitz.engine._catalog import N_, NC_

REFUSALS = {
    "no-such-seat": N_("there is no seat {number}: the seats are 0 to {last}"),
    "no-such-schlag": N_("{schlag} cannot be the Schlag at this table"),
    "not-in-pack": N_("{card} is not in a pack of {pack}"),
    "played-twice": N_("{card} has already been played in this hand"),
    "out-of-turn": N_("{seat} plays out of turn: {turn} is next"),
    "taker-unknown": N_("the last trick may have ended the hand: announce, or say who took it"),
    "not-at-this-table": N_("this table does not play with {switch}"),
    "raised-twice": N_("the other side must raise next"),
    "raised-while-tight": N_("{seat} is {tight} and may not raise"),
    "stake-is-fixed": N_("nobody raises while a side is {tight}"),
    "wrong-raise": N_("the next raise is to {allowed}, not to {asked}"),
    "no-quick-four": N_("a quick four needs a side 4 or more behind, before the first lead"),
    "nothing-to-answer": N_("{seat} has no raise to answer"),
    "nothing-to-challenge": N_(
        '"Farbe!" answers only a raise made after the lead to the fifth trick'
    ),
    "wrong-card-shown": N_("the raiser's last card already lies there: it is {card}"),
    "challenge-undecided": N_(
        'the card shown for "Farbe!" cannot be judged yet: announce, or say who won'
    ),
    "cannot-demand": N_(
        'only forehand may ask "Trumpf oder Kritisch", with the Rechte led to the first trick'
    ),
    "maschine-too-late": N_("a Maschine must be shown before the first card"),
    "no-points": N_("that must be at least 1 point"),
    "already-punished": N_("that foul has already been punished"),
    "too-many-calls": N_("a hand may have {most} calls: end it, or strike some out"),
    "hand-is-over": N_("the hand is over"),
    "game-is-over": N_("the game is over"),
}

# What a refused call would need, by the setting that `NotAtThisTable` holds.
NEEDED_RULES = {
    "swap=true": N_("the Schlagwechsel"),
    "maschine=true": N_("the Maschine"),
    "duty=demand": N_("“Trumpf oder Kritisch”"),
    "last-trick=bluff": N_("“Farbe!”"),
    "quick-four=true": N_("the quick four"),
}

VERDICTS = {
    "outranks": N_("{winner} beats {beaten}"),
    "first-linke": N_("the first of {count} Linke wins"),
    "higher-trump": N_("{card} is the highest trump"),
    "only-trump": N_("{card} is the only trump"),
    "higher-in-suit": N_("{card} is the highest card of the suit led"),
    "unanswered": N_("nobody followed or trumped {card}"),
}

BREACHES = {
    "renege": N_(
        "{seat} played {played} to trick {trick} while holding {proof}, which had to be played"
    ),
    "unqualified-raise": N_(
        "{seat} raised in the last trick with {proof}, which neither follows {played} nor trumps"
    ),
}

COUNTS = {2: N_("two"), 3: N_("three")}
CALLED_NUMBERS = {
    3: N_("Drei"),
    4: N_("Vier"),
    5: N_("Fünf"),
    6: N_("Sechs"),
    7: N_("Sieben"),
    8: N_("Acht"),
    9: N_("Neun"),
}

# A card in a verdict, by its role or nickname: as the one that beats, and as the one beaten.
ROLES = {
    "guate": (N_("the Guate"), NC_("beaten", "the Guate")),
    "rechte": (N_("the Rechte"), NC_("beaten", "the Rechte")),
    "linke": (N_("a Linke"), NC_("beaten", "a Linke")),
    "trump": (N_("the trump {card}"), NC_("beaten", "the trump {card}")),
}
PLAIN = (NC_("winning", "{card}"), NC_("beaten", "{card}"))
NICKNAMED = {
    "Maxi": (N_("the Maxi"), NC_("beaten", "the Maxi")),
    "Martl": (N_("the Martl"), NC_("beaten", "the Martl")),
    "Belli": (N_("the Belli"), NC_("beaten", "the Belli")),
    "Spitz": (N_("the Spitz"), NC_("beaten", "the Spitz")),
    "Weli": (N_("the Weli"), NC_("beaten", "the Weli")),
}


class Dialect(NamedTuple):
    """A region's words. English keeps them as the players say them, and Italian has its own."""

    suits: tuple[str, ...]
    ace: str
    nicknames: dict[str, str]
    tight: str
    raising: str
    holding: str
    folding: str


_TYROLEAN = Dialect(
    suits=(N_("Eichel"), N_("Laub"), N_("Herz"), N_("Schell")),
    ace=N_("Sau"),
    nicknames={"HK": "Martl", "S7": "Belli", "E7": "Spitz"},
    tight="gestrichen",
    raising="{number}!",
    holding=N_("Halten"),
    folding=N_("Gehen"),
)
DIALECTS = {
    "bavarian": Dialect(
        suits=(N_("Eichel"), N_("Gras"), N_("Herz"), N_("Schellen")),
        ace=N_("Sau"),
        nicknames={"HK": "Maxi", "S7": "Belli", "E7": "Spitz"},
        tight="gespannt",
        raising=N_("Gehen?"),
        holding=N_("Schauen"),
        folding=N_("Aufgeben"),
    ),
    "tyrolean": _TYROLEAN,
    "south-tyrolean": _TYROLEAN._replace(ace=N_("Ass")),
}
