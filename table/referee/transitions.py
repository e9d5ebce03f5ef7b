"""The steps by which a story goes on, whatever brought them about. Each may fork it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from kiebitz.engine import TRICKS_TO_WIN, Rules
from kiebitz.table.referee import habits
from kiebitz.table.referee.card_odds import CardOdds
from kiebitz.table.referee.hypothesis import (
    FAINT,
    CardGuess,
    HandGuess,
    Hypothesis,
    Surrender,
    TrickGuess,
)


@dataclass(frozen=True)
class Transitions:
    """By the hand's number: the side that is `tight` and must decide, and people's `vetoes`."""

    rules: Rules
    tight: Mapping[int, int | None]
    vetoes: frozenset[tuple[int, str]]

    @cached_property
    def odds(self) -> CardOdds:
        return CardOdds.of(self.rules)

    def dealt(self, number: int, dealer: int) -> HandGuess:
        players = self.rules.players
        return HandGuess(number, dealer % players, players, self.deciding(number))

    def deciding(self, number: int) -> int | None:
        """Beyond the book's last hand, a side that is gespannt is taken to stay so."""
        return self.tight.get(min(number, max(self.tight)))

    def next_hand(self, hypothesis: Hypothesis, now: float) -> Hypothesis:
        hand = self.dealt(hypothesis.hand.number + 1, hypothesis.hand.dealer + 1)
        return hypothesis.dealt_again(hand, now)

    def retold(self, hypothesis: Hypothesis, hand: HandGuess) -> Hypothesis:
        """With other tricks or another pair, and weighed by how well the two go together."""
        fit = self.odds.fit(hand.taken, hand.pair)
        weight = hypothesis.weight * fit / hypothesis.hand.fit
        return hypothesis._replace(hand=hand._replace(fit=fit), weight=weight)

    def laid(self, hypothesis: Hypothesis, card: CardGuess) -> Iterator[Hypothesis]:
        """The next player's card. A full trick that is still open has one lying face down."""
        hand, trick = hypothesis.hand, hypothesis.hand.open_trick
        if hypothesis.weight < FAINT or (trick and len(trick.cards) == hand.players):
            return
        if trick and any(earlier.is_hidden for earlier in trick.cards):
            hypothesis = hypothesis.times(habits.LEFT_FACE_DOWN)
        side = hand.side_of(hand.turn)
        if card.face_down or hand.owing == side:
            hypothesis = hypothesis._replace(
                hand=hand._replace(owing=1 - side if card.face_down else None)
            )
        earlier, trick = (
            (hand.tricks[:-1], trick) if trick else (hand.tricks, TrickGuess(hand.turn))
        )
        hypothesis = hypothesis._replace(since=max(card.time, hypothesis.since), wait=habits.FOLLOW)
        yield from self.with_trick(
            hypothesis, earlier, TrickGuess(trick.leader, (*trick.cards, card))
        )

    def with_trick(
        self,
        hypothesis: Hypothesis,
        earlier: tuple[TrickGuess, ...],
        trick: TrickGuess,
        taker: int | None = None,
    ) -> Iterator[Hypothesis]:
        """A full trick forks the story, once for each seat that may have taken it."""
        hand, hypothesis = (
            hypothesis.hand._replace(winner=None, surrender=None),
            hypothesis._replace(untidy=False, holding=frozenset()),
        )
        if len(trick.cards) < hand.players or any(card.is_hidden for card in trick.cards):
            yield hypothesis._replace(hand=hand._replace(tricks=(*earlier, trick)))
            return
        for seat in range(hand.players) if taker is None else [taker]:
            taken = hand._replace(tricks=(*earlier, trick._replace(taker=seat)))
            sequel, side = self.retold(hypothesis, taken), hand.side_of(seat)
            if taken.won_by(side) == TRICKS_TO_WIN:
                yield self._over(sequel, side, hypothesis.since)
            else:
                yield sequel._replace(wait=habits.LEAD)

    def missed(self, hypothesis: Hypothesis, chance: float) -> Iterator[Hypothesis]:
        """The next player's card has not been seen."""
        wait = habits.AFTER_A_GAP if hypothesis.hand.tricks else hypothesis.wait
        for sequel in self.laid(hypothesis.times(chance), CardGuess(hypothesis.since)):
            yield sequel if sequel.hand.winner is not None else sequel._replace(wait=wait)

    def completed(
        self, hypothesis: Hypothesis, chance: float, further: float
    ) -> Iterator[Hypothesis]:
        """The rest of the open trick has not been seen."""
        for sequel in self.missed(hypothesis, chance):
            if sequel.hand.open_trick:
                yield from self.completed(sequel, further, further)
            else:
                yield sequel

    def surrendered(self, hypothesis: Hypothesis, surrender: Surrender) -> Hypothesis:
        hypothesis = hypothesis._replace(hand=hypothesis.hand._replace(surrender=surrender))
        return self._over(hypothesis, 1 - hypothesis.hand.side_of(surrender.seat), surrender.time)

    def readiness(self, hand: HandGuess, side: int) -> float:
        """How much sooner than a side that is level this one gives up."""
        behind = hand.won_by(1 - side) - hand.won_by(side)
        veto = 0.01 if (hand.number, "end") in self.vetoes else 1
        return veto * (0.1 if hand.owing == 1 - side else 1.3**behind)

    def given_up_unseen(self, hypothesis: Hypothesis, time: float) -> Iterator[Hypothesis]:
        hand = hypothesis.hand
        if hand.winner is not None or not (hand.begun or hand.owing is not None):
            return
        for side in (0, 1):
            chance = habits.GIVEN_UP_UNSEEN / 2
            if hand.owing == side:
                chance = habits.FOLDED_UNSEEN / (10 if hand.tricks else 1)
            surrender = Surrender(time, hand.seats_of(side)[0])
            yield self.surrendered(hypothesis.times(chance * self.readiness(hand, side)), surrender)

    def _over(self, hypothesis: Hypothesis, side: int, time: float) -> Hypothesis:
        hand = hypothesis.hand._replace(winner=side, ended=time)
        holding = frozenset(seat for seat in range(hand.players) if hand.held(seat))
        untidy = any(not t.gathered and any(c.id for c in t.cards) for t in hand.tricks[-1:])
        return hypothesis._replace(
            hand=hand, since=time, ended=time, wait=habits.DEAL, holding=holding, untidy=untidy
        )
