"""Playing stored calls through the engine. A new call may be refused; a stored one never is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from kiebitz.engine import (
    Announce,
    Award,
    Call,
    Deal,
    Ending,
    Hand,
    NotInPack,
    Outcome,
    Penalty,
    Play,
    PlayedTwice,
    Refusal,
    Take,
    refusal,
)


def points_between(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(now - then for then, now in zip(before, after, strict=True))


@dataclass
class Replay:
    """A hand, and the calls that give it without a refusal.

    `misfits` and `cards` refer to the stored calls by position: why one no longer fits,
    and which one put each card on the table, by its place in the hand. `penalties` holds what
    each penalty brought each column. `outcome` is the hand's, even if a late penalty voids it.
    """

    hand: Hand
    record: list[Call] = field(default_factory=list)
    misfits: dict[int, Refusal] = field(default_factory=dict)
    cards: dict[int, int] = field(default_factory=dict)
    penalties: list[tuple[Penalty, tuple[int, ...]]] = field(default_factory=list)
    outcome: Outcome | None = None
    _earlier: list[Hand] = field(default_factory=list)

    @classmethod
    def of(cls, hand: Hand, calls: Iterable[Call], closed: Outcome | None = None) -> Replay:
        """A hand that was `closed` keeps that outcome, even if the calls now give another."""
        replay, late_penalties = cls(hand), []
        for position, call in enumerate(calls):
            if isinstance(call, Penalty) and replay.hand.outcome:
                late_penalties.append((position, call))
            else:
                replay._try(position, call)
        if closed and closed != replay.hand.outcome and not replay.hand._ended_by_penalty:
            replay._settle(closed)
        replay.outcome = replay.hand.outcome
        for position, penalty in late_penalties:
            replay._try(position, penalty)
        replay._earlier.clear()  # or every step of every hand would stay in memory all evening
        return replay

    def _try(self, position: int, call: Call) -> None:
        try:
            self._enter(position, call)
        except Refusal as refused:
            self.misfits[position] = refused

    def _settle(self, outcome: Outcome) -> None:
        """Ends the hand so, whatever its cards say. They stay on show."""
        hand = replace(self.hand, begun=True, _decided=outcome)
        self._back_to_open()
        self._make(Award(hand.seats_of(outcome.side)[0], outcome.points))
        self.hand = hand

    def _enter(self, position: int, call: Call) -> None:
        match call:
            case Play():
                self._play(position, call)
            case Penalty():
                self._penalise(call)
            case Award(seat, points) if self.hand.outcome:
                self._settle(Outcome(self.hand.side_of(seat), points, Ending.AWARD))
            case Announce() if self.hand.outcome:
                self._slip_in(call)
            case _:
                self._make(call)
                if isinstance(call, Deal):
                    self.cards.clear()

    def _play(self, position: int, play: Play) -> None:
        implied = list(self._implied_by(play))
        refused = refusal(self.hand.after(*implied), play)
        if isinstance(refused, PlayedTwice | NotInPack):  # it still fills its place in the trick
            self.misfits[position], play = refused, replace(play, card=None)
        elif refused:
            raise refused
        self._make(*implied, play)
        *earlier, trick = self.hand.tricks
        self.cards[len(earlier) * self.hand.rules.players + len(trick.cards) - 1] = position

    def _implied_by(self, play: Play) -> Iterator[Call]:
        """The table decides: whoever leads took the trick, and whoever is passed has played."""
        hand, players = self.hand, self.hand.rules.players
        seat = play.seat
        if not hand.tricks or seat == hand.turn or play.out_of_turn:
            return
        trick = hand.tricks[-1]
        if not trick.is_closed(players):
            passed = range(len(trick.cards), (seat - trick.leader) % players)
            yield from (Play((trick.leader + place) % players, None) for place in passed)
        elif trick.taken_by is None and hand.takers[-1] is not None:
            yield Take(seat)

    def _slip_in(self, call: Call) -> None:
        """For an announcement that was entered after the hand's end: it goes in just before."""
        decided, ending = self.hand._decided, self._back_to_open()
        self._make(call)
        for last in ending:
            if refusal(self.hand, last) is None:
                self._make(last)
        if decided and decided != self.hand.outcome:
            self._settle(decided)

    def _back_to_open(self) -> list[Call]:
        """Takes back the calls that ended the hand, since a record ends a hand only once."""
        ending: list[Call] = []
        while self.hand.outcome:
            self.hand = self._earlier.pop()
            ending.insert(0, self.record.pop())
        return ending

    def _penalise(self, penalty: Penalty) -> None:
        before = self.hand.standing
        self._make(replace(penalty, in_last_hand=self.hand.outcome is not None))
        self.penalties.append((penalty, points_between(before, self.hand.standing)))

    def _make(self, *calls: Call) -> None:
        for call in calls:
            before, self.hand = self.hand, self.hand.after(call)
            self._earlier.append(before)
            self.record.append(call)
