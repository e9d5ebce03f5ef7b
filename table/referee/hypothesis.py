"""One way in which the play may have gone. Cards stay unnamed in it: only its shape is told."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from kiebitz.engine import LAST_TRICK, TRICKS_TO_WIN
from kiebitz.table.referee.card_odds import Candidates, Taken
from kiebitz.table.referee.habits import DEAL, LEFTOVERS_SEEN, TIDYING, WINNERS_DROP, Seats, Wait

LONG_AGO = -1e9
FAINT = 5e-6  # beside the best story: what is fainter is not worth telling


class CardGuess(NamedTuple):
    """A card in a trick. With no `id` it was not seen, unless it was `tapped` in."""

    time: float
    id: str | None = None
    candidates: Candidates = ()
    tapped: bool = False
    face_down: bool = False
    turned: float | None = None

    @property
    def is_gap(self) -> bool:
        return self.id is None and not self.tapped

    @property
    def is_hidden(self) -> bool:
        return self.face_down and self.turned is None


class TrickGuess(NamedTuple):
    """A trick. It has its `taker` as soon as it is full, and is `spoken_for` if people said so."""

    leader: int
    cards: tuple[CardGuess, ...] = ()
    taker: int | None = None
    gathered: bool = False
    spoken_for: bool = False


class Surrender(NamedTuple):
    """A hand ended before its third trick was won. `seat` is on the losing side."""

    time: float
    seat: int
    tapped: bool = False
    claim: bool = False


class HandGuess(NamedTuple):
    """One hand. `owing` is the side that has to answer a bid. `fit` is that of its tricks."""

    number: int
    dealer: int
    players: int
    owing: int | None = None
    tricks: tuple[TrickGuess, ...] = ()
    announced: bool = False
    pair: int | None = None
    heard: bool = False
    mats: tuple[tuple[str, float, int], ...] = ()
    surrender: Surrender | None = None
    winner: int | None = None
    ended: float = LONG_AGO
    fit: float = 1

    @property
    def forehand(self) -> int:
        return (self.dealer + 1) % self.players

    def side_of(self, seat: int) -> int:
        return int(seat != self.forehand) if self.players == 3 else seat % 2

    def seats_of(self, side: int) -> list[int]:
        return [seat for seat in range(self.players) if self.side_of(seat) == side]

    def won_by(self, side: int) -> int:
        return sum(t.taker is not None and self.side_of(t.taker) == side for t in self.tricks)

    def held(self, seat: int) -> int:
        """How many cards that player still has."""
        trick = self.open_trick
        to_play = trick is not None and (seat - trick.leader) % self.players >= len(trick.cards)
        return LAST_TRICK + 1 - len(self.tricks) + to_play

    @property
    def is_near_its_end(self) -> bool:
        return max(self.won_by(0), self.won_by(1)) >= TRICKS_TO_WIN - 1

    @property
    def is_in_its_last_trick(self) -> bool:
        return self.winner is None and self.won_by(0) + self.won_by(1) == LAST_TRICK

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.heard or self.mats)

    @property
    def began(self) -> float:
        """When its first card or mat was seen."""
        cards = (card.time for _, card in self.plays() if card.id)
        return min([*cards, *(time for _, time, _ in self.mats)], default=self.ended)

    @property
    def open_trick(self) -> TrickGuess | None:
        return self.tricks[-1] if self.tricks and self.tricks[-1].taker is None else None

    @property
    def turn(self) -> int:
        if not self.tricks:
            return self.forehand
        last = self.tricks[-1]
        return (last.leader + len(last.cards)) % self.players if last.taker is None else last.taker

    @property
    def taken(self) -> tuple[Taken, ...]:
        return tuple(
            (tuple(card.candidates for card in t.cards), (t.taker - t.leader) % self.players)
            for t in self.tricks
            if t.taker is not None
        )

    def plays(self) -> Iterator[tuple[int, CardGuess]]:
        for trick in self.tricks:
            yield from (((trick.leader + i) % self.players, c) for i, c in enumerate(trick.cards))


class Hypothesis(NamedTuple):
    """`weight` is its chance up to `since`, from when on the next card has been waited for.

    `littered` is when the last card fell that was no play, and `thrower` who threw it in, if
    anyone did. When a hand has `ended`, some seats are still `holding` cards of it, and others
    lie in the middle while it is `untidy`.
    """

    weight: float
    seats: Seats
    hand: HandGuess
    since: float
    ended: float
    wait: Wait = DEAL
    earlier: tuple[HandGuess, ...] = ()
    littered: float = LONG_AGO
    thrower: int | None = None
    holding: frozenset[int] = frozenset()
    untidy: bool = False

    def times(self, factor: float) -> Hypothesis:
        return Hypothesis(self.weight * factor, *self[1:])

    def chance(self, now: float) -> float:
        chance = self.weight * self.wait.survival(now - self.since)
        return chance * self._untidiness(now) * self._unthrown(now)

    def dealt_again(self, hand: HandGuess, now: float) -> Hypothesis:
        weight = self.weight * self._untidiness(now) * self._unthrown(now)
        return Hypothesis(weight, self.seats, hand, self.since, self.ended, self.wait, self.hands)

    def _unthrown(self, now: float) -> float:
        """The chance that those who still hold cards have not been seen to drop them."""
        if not self.holding:
            return 1
        seen = LEFTOVERS_SEEN * (1 - WINNERS_DROP.survival(now - self.ended))
        return (1 - seen) ** len(self.holding)

    def tidied(self, now: float) -> Hypothesis:
        if not self.untidy:
            return self
        return self._replace(weight=self.weight * self._untidiness(now), untidy=False)

    def _untidiness(self, now: float) -> float:
        return max(0.03, TIDYING.survival(now - self.ended)) if self.untidy else 1

    def waited(self, until: float, wait: Wait) -> Hypothesis:
        """Something other than a card has ended the wait, and a new one begins."""
        weight = self.weight * self.wait.survival(until - self.since)
        return self._replace(weight=weight, since=max(until, self.since), wait=wait)

    @property
    def hands(self) -> tuple[HandGuess, ...]:
        return (*self.earlier, self.hand)

    @property
    def gist(self) -> Hashable:
        """Of stories with one gist only the best is kept, since they would go on alike."""
        hand, winners = self.hand, tuple(guess.winner for guess in self.hands)
        last = hand.tricks[-1].cards if hand.tricks else ()
        takers, cards = tuple(t.taker for t in hand.tricks), tuple(card.id for card in last)
        return self.seats, winners, hand.dealer, takers, cards, len(hand.mats), hand.announced
