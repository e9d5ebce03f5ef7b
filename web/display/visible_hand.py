"""What the pages keep to themselves: Blind's secret, and tricks that have been turned over.

Pages learn of a hand only through `OnShow`, so that there is one place to check.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kiebitz.engine import Announce, Breach, Card, HandView, Order, Play, Refusal, Role, room_view
from kiebitz.table.book import Entry, Fact, Opening, Page
from kiebitz.web.common import current_language
from kiebitz.web.display.rule_names import described
from kiebitz.web.display.table_words import Voice, sentence


@dataclass(frozen=True)
class Laid:
    """A card on the table. `card` is `None` if it is unread or lies face down."""

    seat: int
    card: Card | None
    slot: int | None
    unsure: bool
    picture: str | None


@dataclass(frozen=True)
class ShownTrick:
    number: int  # from 1
    cards: tuple[Laid, ...]
    taker: int | None
    reason: str | None
    ruled_taker: int | None  # only where the table gave it to another seat

    def laid_by(self, seat: int) -> Laid | None:
        return next((laid for laid in self.cards if laid.seat == seat), None)


@dataclass(frozen=True)
class OnShow:
    """A hand as the room may see it. `turned_over` hides all but the current and the last trick."""

    page: Page
    turned_over: bool = True

    @cached_property
    def voice(self) -> Voice:
        return Voice.of(self.page.opening, current_language())

    @cached_property
    def view(self) -> HandView:
        return room_view(self.page.hand)

    @cached_property
    def secret(self) -> bool:
        """Whether Schlag and trump must not be told, nor anything that gives them away.

        A slip of the thumb can end a hand, so even then they stay off the scoreboard.
        """
        return self.voice.rules.secret and (self.turned_over or self.view.outcome is None)

    @property
    def order(self) -> Order | None:
        schlag, trump = (None, None) if self.secret else (self.view.schlag, self.view.trump)
        return Order.of(self.voice.rules, schlag, trump) if schlag and trump else None

    @property
    def top_cards(self) -> list[tuple[Card, ...]]:
        """Down to the Linke, who share a tuple. Only the Kritische if the rest is not known."""
        if (order := self.order) is None:
            return [(card,) for card in self.voice.rules.kritische]
        ranks = order.from_the_top()
        return [cards for cards in ranks if order.role(cards[0]) not in (Role.TRUMP, Role.WELI)]

    @cached_property
    def tricks(self) -> dict[int, ShownTrick]:
        """Those that may be looked at, by their number."""
        count = len(self.view.tricks)
        if self.turned_over:
            face_up = {count, count - bool(self.page.hand.open_trick), int(self.voice.rules.secret)}
        else:
            face_up = set(range(count + 1))
        return {n: self._trick(n) for n in sorted(face_up) if 0 < n <= count}

    @property
    def breaches(self) -> tuple[Breach, ...]:
        """Show them only to someone who asks."""
        return () if self.secret else self.page.breaches

    def told(self, entry: Entry, fact: Fact | None) -> str:
        """What stands, or stood, in an entry's slot."""
        say, hand = self.voice.say, self.page.hand
        match fact:
            case None:
                return say("struck out", "gestrichen")
            case Opening():
                names = Voice.of(fact, self.voice.language).names
                return f"{', '.join(names)}: {described(fact.rules, self.voice.language)}"
            case Announce() if self.secret:
                return say("Schlag and trump, in secret", "Schlag und Trumpf, geheim")
            case Play() if self._is_hidden(entry, fact):
                return self.voice.call(hand, replace(fact, card=None))
            case _ if call := replace(entry, fact=fact).call:
                return self.voice.call(hand, call)
            case _:
                return say("the camera's question", "die Frage der Kamera")

    def why_not(self, refusal: Refusal) -> str:
        """A reason may name the Schlag or a card, so it waits until those may be seen."""
        if self.secret or (self.turned_over and len(self.tricks) < len(self.view.tricks)):
            return self.voice.say("The rules do not allow it.", "Das lassen die Regeln nicht zu.")
        return sentence(self.voice.refusal(refusal))

    def _is_hidden(self, entry: Entry, play: Play) -> bool:
        if play.face_down and self.view.bid and self.view.bid.face_down:
            return True
        slots = (laid.slot for trick in self.tricks.values() for laid in trick.cards)
        return self.turned_over and entry.slot not in slots

    def _trick(self, number: int) -> ShownTrick:
        trick, players = self.view.tricks[number - 1], self.voice.rules.players
        cards = tuple(
            self._laid((trick.leader + place) % players, card, (number - 1, place))
            for place, card in enumerate(trick.cards)
        )
        verdict = None if self.secret else trick.verdict
        reason = sentence(self.voice.verdict(verdict)) if verdict else None
        ruled = cards[verdict.position].seat if verdict and trick.overruled else None
        return ShownTrick(number, cards, trick.taker, reason, ruled)

    def _laid(self, seat: int, card: Card | None, place: tuple[int, int]) -> Laid:
        entry = self.page.cards.get(place)
        face_down = card is None and self.page.hand.tricks[place[0]].cards[place[1]] is not None
        picture = entry.evidence.picture if entry and entry.evidence and not face_down else None
        return Laid(seat, card, entry.slot if entry else None, place in self.page.unsure, picture)


def agreement(page: Page, sides: set[int]) -> dict[str, Any]:
    """The note that these sides would look at the earlier tricks. It lapses with the next lead."""
    return {"hand": page.number, "tricks": len(page.hand.tricks), "sides": sorted(sides)}


def sides_agreed(page: Page, notes: dict[str, Any]) -> set[int]:
    sides = set(notes.get("agreed", {}).get("sides", ()))
    holds = notes.get("agreed") == agreement(page, sides) and page.hand.outcome is None
    return sides if holds else set()
