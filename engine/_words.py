"""Cards, verdicts, breaches and refusals in the table's own words."""

from dataclasses import dataclass

from kiebitz.engine._cards import WELI, Card, Rank, Suit
from kiebitz.engine._catalog import N_, Language, translate
from kiebitz.engine._fouls import Breach
from kiebitz.engine._order import Role, Verdict
from kiebitz.engine._phrases import (
    BREACHES,
    CALLED_NUMBERS,
    COUNTS,
    DIALECTS,
    NEEDED_RULES,
    NICKNAMED,
    PLAIN,
    REFUSALS,
    ROLES,
    VERDICTS,
    Dialect,
)
from kiebitz.engine._refusals import SEAT_FIELDS, Refusal
from kiebitz.engine._rules import Rules

_COURT_RANKS = {Rank.KING: N_("König"), Rank.OBER: "Ober", Rank.UNTER: "Unter"}
_WELI = "Weli"
_CARD = N_("{suit}-{rank}")
_SEAT = N_("seat {number}")


@dataclass(frozen=True)
class Words:
    """Puts things into one language, in the rules' dialect, with the players' names if given."""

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
        return self._text(self._dialect.holding)

    @property
    def folding(self) -> str:
        """`Aufgeben`, or `Gehen` in Tyrol, where that word does not raise."""
        return self._text(self._dialect.folding)

    def raising(self, to: int) -> str:
        """`Gehen?` in Bavaria, and in Tyrol the new stake: `Drei!`."""
        return self._text(self._dialect.raising, number=self._text(CALLED_NUMBERS.get(to, str(to))))

    def seat(self, seat: int) -> str:
        named = seat < len(self.names) and self.names[seat]
        return named or self._text(_SEAT, number=seat)

    def suit(self, suit: Suit) -> str:
        return self._text(self._dialect.suits[list(Suit).index(suit)])

    def rank(self, rank: Rank) -> str:
        if self.rules.schlag_meant_by(rank) is Rank.WELI:
            return _WELI
        return self._text(
            self._dialect.ace if rank is Rank.ACE else _COURT_RANKS.get(rank, str(rank))
        )

    def card(self, card: Card) -> str:
        """`Gras-Sau`, or the nickname that the card has at this table."""
        rank = "6" if card.rank is Rank.SIX else self.rank(card.rank)
        return self._nickname(card) or self._text(_CARD, suit=self.suit(card.suit), rank=rank)

    def verdict(self, verdict: Verdict) -> str:
        """Why the card won, such as "the Belli beats the Rechte"."""
        loser, role = verdict.beaten, verdict.beaten_role
        return self._text(
            VERDICTS[verdict.why],
            card=self.card(verdict.card),
            winner=self._in_role(verdict.card, verdict.role, beaten=False),
            beaten=self._in_role(loser, role, beaten=True) if loser and role else "",
            count=self._text(COUNTS.get(verdict.linke, COUNTS[2])),
        )

    def breach(self, breach: Breach) -> str:
        """What the two cards prove."""
        return self._text(
            BREACHES[breach.kind],
            seat=self.seat(breach.seat),
            trick=breach.trick + 1,
            played=self.card(breach.card),
            proof=self.card(breach.proof),
        )

    def refusal(self, refusal: Refusal) -> str:
        """Why a call was not allowed."""
        details = {name: self._detail(name, value) for name, value in vars(refusal).items()}
        return self._text(REFUSALS[refusal.kind], **details, tight=self.tight)

    @property
    def _speaks_to_programmers(self) -> bool:
        """The commands and the API speak English, and name a rule as `--set` takes it."""
        return self.language == "en"

    def _text(self, message: str, /, **values: object) -> str:
        return translate(self.language, message).format_map(values)

    def _detail(self, name: str, value: object) -> object:
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Rank):
            return self.rank(value)
        if isinstance(value, str) and value in NEEDED_RULES and not self._speaks_to_programmers:
            return self._text(NEEDED_RULES[value])
        return self.seat(value) if name in SEAT_FIELDS and isinstance(value, int) else value

    def _nickname(self, card: Card) -> str | None:
        if card == WELI:
            return _WELI
        return self._dialect.nicknames.get(str(card)) if card in self.rules.kritische else None

    def _in_role(self, card: Card, role: Role, *, beaten: bool) -> str:
        forms = ROLES.get(role) or NICKNAMED.get(self._nickname(card) or "", PLAIN)
        return self._text(forms[beaten], card=self.card(card))
