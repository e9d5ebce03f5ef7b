"""Sides, calls and results in the table's words. What may be told at all is for _discretion.py."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from kiebitz.engine import (
    Announce,
    Award,
    Call,
    Challenge,
    Concede,
    Deal,
    Demand,
    Ending,
    Fold,
    Foul,
    Hand,
    Hold,
    Language,
    Maschine,
    Outcome,
    Penalty,
    Phrase,
    Play,
    Raise,
    Rank,
    Suit,
    Take,
    Words,
)
from kiebitz.table.book import Opening
from kiebitz.web.common import player_names, said_in

_ENDINGS = {
    Ending.TRICKS: Phrase("three tricks", "drei Stiche"),
    Ending.FOLD: Phrase("the raise was not held", "nicht gehalten"),
    Ending.CONCEDE: Phrase("given up", "geschenkt"),
    Ending.CHALLENGE: Phrase("“Farbe!”", "„Farbe!“"),
    Ending.MASCHINE: Phrase("Maschine", "Maschine"),
    Ending.AWARD: Phrase("the table's word", "laut Tisch"),
}
_FOULS = {
    Foul.RENEGE: Phrase("Renege", "Verleugnet"),
    Foul.MISDEAL: Phrase("Misdeal", "Vergeben"),
    Foul.LOOKING_EARLY: Phrase("Looked too early", "Zu früh geschaut"),
    Foul.RAISING_WHILE_TIGHT: Phrase("Raised while {tight}", "Erhöht, obwohl {tight}"),
    Foul.UNQUALIFIED_RAISE: Phrase("Raised on a wrong last card", "Mit falscher Letzter erhöht"),
    Foul.WRONG_CUT: Phrase("Kept a wrong card at the cut", "Falsch abgehoben"),
}


class TableWords(Words):
    """The engine's words, and those that only the pages need."""

    @classmethod
    def of(cls, opening: Opening, language: Language) -> TableWords:
        return cls(opening.rules, language, player_names(opening, language))

    def say(self, en: str, de: str, **values: object) -> str:
        return said_in(self.language, en, de, **values)

    def listing(self, names: Iterable[str]) -> str:
        *most, last = names
        return f"{', '.join(most)} {self.say('and', 'und')} {last}" if most else last

    def side(self, hand: Hand, side: int) -> str:
        return self.listing(map(self.seat, hand.seats_of(side)))

    def points_for(self, hand: Hand, side: int, points: int) -> str:
        return self.say("{n} for {who}", "{n} für {who}", n=points, who=self.side(hand, side))

    def outcome(self, hand: Hand, outcome: Outcome | None) -> str:
        if outcome is None:
            return self.say("not decided", "nicht entschieden")
        return self.points_for(hand, outcome.side, outcome.points)

    def ending(self, ending: Ending) -> str:
        return _ENDINGS[ending].said_in(self.language)

    def foul(self, foul: Foul) -> str:
        return self.say(*_FOULS[foul], tight=self.tight)

    def penalty(self, hand: Hand, penalty: Penalty) -> str:
        side = hand.side_of(penalty.seat)
        if self.rules.penalty == "add":
            return self.points_for(hand, 1 - side, penalty.points)
        who = self.side(hand, side)
        return self.say("{n} off {who}", "{n} Abzug für {who}", n=penalty.points, who=who)

    def pair(self, schlag: Rank, trump: Suit) -> str:
        values = {"schlag": self.rank(schlag), "trump": self.suit(trump)}
        return self.say(
            "Schlag {schlag}, trump {trump}", "Schlag {schlag}, Trumpf {trump}", **values
        )

    def call(self, hand: Hand, call: Call) -> str:
        """With nothing left out."""
        if isinstance(call, Announce):
            return self.pair(call.schlag, call.trump)
        who, side = self.seat(call.seat), hand.side_of(call.seat)
        both = self.side(hand, side)
        match call:
            case Play(_, card, face_down):
                name = self.card(card) if card else self.say("a card", "eine Karte")
                return f"{who}: {name}" + self.say(", face down", ", verdeckt") * face_down
            case Raise(_, to):
                return f"{both}: {self.raising(to) if to else self.say('raised', 'erhöht')}"
            case Hold():
                return f"{both}: {self.say('held', 'gehalten')}"
            case Fold():
                return f"{both}: {self.say('did not hold', 'nicht gehalten')}"
            case Concede():
                return f"{both}: {self.say('gave up', 'geschenkt')}"
            case Challenge(_, card):
                return f"{both}: Farbe! ({self.card(card)})"
            case Demand():
                return f"{who}: Trumpf oder Kritisch"
            case Maschine():
                return f"{who}: Maschine"
            case Take():
                return self.say("Trick to {who}", "Stich an {who}", who=who)
            case Deal():
                return self.say("{who} deals", "{who} gibt", who=who)
            case Award(_, points):
                return self.points_for(hand, side, points)
            case Penalty():
                return f"{self.say('Penalty', 'Strafe')}: {self.penalty(hand, call)}"
            case _:
                assert_never(call)


def sentence(words: str) -> str:
    """The engine's reasons begin in lower case, to fit into other sentences."""
    return f"{words[:1].upper()}{words[1:]}."
