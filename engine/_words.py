"""Cards, verdicts, breaches and refusals in the table's own words."""

from dataclasses import dataclass

from kiebitz.engine._cards import WELI, Card, Rank, Suit
from kiebitz.engine._fouls import Breach
from kiebitz.engine._order import Role, Verdict
from kiebitz.engine._phrases import (
    BREACHES,
    CALLED_NUMBERS,
    COUNTS,
    DIALECTS,
    REFUSALS,
    ROLES,
    VERDICTS,
    Dialect,
    Language,
    Phrase,
)
from kiebitz.engine._refusals import SEAT_FIELDS, Refusal
from kiebitz.engine._rules import Rules

_RANKS = {Rank.KING: "König", Rank.OBER: "Ober", Rank.UNTER: "Unter", Rank.WELI: "Weli"}
_SEAT = Phrase("seat {}", "Platz {}")


@dataclass(frozen=True)
class Words:
    """Speaks English or German, in the dialect of the rules, with the players' names if given."""

    rules: Rules
    language: Language = "en"
    names: tuple[str, ...] = ()

    @property
    def _dialect(self) -> Dialect:
        return DIALECTS[self.rules.dialect]

    @property
    def tight(self) -> str:
        """`gespannt` or `gestrichen`."""
        return self._dialect.tight

    @property
    def holding(self) -> str:
        """`Schauen` or `Halten`."""
        return self._dialect.holding

    @property
    def folding(self) -> str:
        """`Aufgeben`, or `Gehen` in Tyrol, where that word does not raise."""
        return self._dialect.folding

    def raising(self, to: int) -> str:
        """`Gehen?` in Bavaria, and in Tyrol the new stake: `Drei!`."""
        return self._dialect.raising.format(number=CALLED_NUMBERS.get(to, to))

    def seat(self, seat: int) -> str:
        named = seat < len(self.names) and self.names[seat]
        return named or _SEAT.said_in(self.language).format(seat)

    def suit(self, suit: Suit) -> str:
        return self._dialect.suits[list(Suit).index(suit)]

    def rank(self, rank: Rank) -> str:
        if self.rules.schlag_meant_by(rank) is Rank.WELI:
            return _RANKS[Rank.WELI]
        return self._dialect.ace if rank is Rank.ACE else _RANKS.get(rank, str(rank))

    def card(self, card: Card) -> str:
        """`Gras-Sau`, or the nickname that the card has at this table."""
        rank = "6" if card.rank is Rank.SIX else self.rank(card.rank)
        return self._nickname(card) or f"{self.suit(card.suit)}-{rank}"

    def verdict(self, verdict: Verdict) -> str:
        """Why the card won, such as "the Belli beats the Rechte"."""
        beaten = verdict.beaten, verdict.beaten_role
        return (VERDICTS[verdict.why].said_in(self.language)).format(
            card=self.card(verdict.card),
            winner=self._in_role(verdict.card, verdict.role, case=1),
            beaten=self._in_role(beaten[0], beaten[1], case=2) if beaten[0] and beaten[1] else "",
            count=COUNTS.get(verdict.linke, COUNTS[2]).said_in(self.language),
        )

    def breach(self, breach: Breach) -> str:
        """What the two cards prove."""
        return (BREACHES[breach.kind].said_in(self.language)).format(
            seat=self.seat(breach.seat),
            trick=breach.trick + 1,
            played=self.card(breach.card),
            proof=self.card(breach.proof),
        )

    def refusal(self, refusal: Refusal) -> str:
        """Why a call was not allowed."""
        details = {name: self._detail(name, value) for name, value in vars(refusal).items()}
        phrase = REFUSALS[refusal.kind].said_in(self.language)
        return phrase.format_map(details | {"tight": self.tight})

    def _detail(self, name: str, value: object) -> object:
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Rank):
            return self.rank(value)
        return self.seat(value) if name in SEAT_FIELDS and isinstance(value, int) else value

    def _nickname(self, card: Card) -> str | None:
        if card == WELI:
            return _RANKS[Rank.WELI]
        return self._dialect.nicknames.get(str(card)) if card in self.rules.kritische else None

    def _in_role(self, card: Card, role: Role, case: int) -> str:
        forms = ROLES["nickname" if self._nickname(card) else "plain"]
        if role not in (Role.KRITISCHE, Role.WELI, Role.PLAIN):
            forms = ROLES[role]
        return forms[case if self.language == "de" else 0].format(card=self.card(card))
