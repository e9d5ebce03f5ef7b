"""Cards that leave the middle: a trick is gathered, or the next dealer sweeps up."""

from __future__ import annotations

from collections.abc import Iterator

from kiebitz.table.referee import habits
from kiebitz.table.referee.events import CardsCleared
from kiebitz.table.referee.habits import from_seat
from kiebitz.table.referee.hypothesis import Hypothesis
from kiebitz.table.referee.transitions import Transitions
from kiebitz.vision import Bearing


def after_clearing(
    transitions: Transitions, hypothesis: Hypothesis, cleared: CardsCleared
) -> Iterator[Hypothesis]:
    hand = hypothesis.hand
    seen = {laid.id for laid in hand.tricks[-1].cards if laid.id} if hand.tricks else set()
    if not seen & cleared.ids or hand.tricks[-1].gathered:
        yield hypothesis if cleared.alone else _swept(hypothesis, cleared)
    elif hand.surrender:  # nobody picks a trick out of the cards that were thrown in
        yield _swept(hypothesis, cleared).times(0.2 if cleared.picked and hand.open_trick else 1)
    elif all(card.is_hidden for card in hand.tricks[-1].cards if card.id in cleared.ids):
        yield hypothesis  # it is being turned over
    elif cleared.alone and len(seen) > 1:
        yield hypothesis.times(habits.LEAVES_ITS_TRICK)
    elif not hand.open_trick:
        yield _gathered(hypothesis, cleared)
    else:
        yield hypothesis.times(habits.FALSE_DEPARTURE)
        for given_up in transitions.given_up_unseen(hypothesis, hypothesis.since):
            yield _swept(given_up, cleared)
        for sequel in transitions.completed(hypothesis, habits.MISSED, habits.MISSED_TOO):
            yield _gathered(sequel, cleared)


def _swept(hypothesis: Hypothesis, cleared: CardsCleared) -> Hypothesis:
    """What a finished hand has left goes to the next dealer, once all have let go of theirs."""
    if not hypothesis.untidy:
        return hypothesis
    fit = 0.25 + 0.75 * from_seat(cleared.towards, hypothesis.seats[hypothesis.hand.forehand])
    hasty = cleared.time - hypothesis.ended < habits.LETTING_GO
    return hypothesis.times(0.1 * fit if hasty else fit).tidied(cleared.time)


def _gathered(hypothesis: Hypothesis, cleared: CardsCleared) -> Hypothesis:
    """Mostly the taker gathers a trick, or their partner. The next dealer sweeps up the last."""
    hand, trick, towards = hypothesis.hand, hypothesis.hand.tricks[-1], cleared.towards
    assert trick.taker is not None
    side, delay = hand.side_of(trick.taker), cleared.time - max(c.time for c in trick.cards)
    fit = 0.45 * from_seat(towards, hypothesis.seats[trick.taker])
    fit += 0.54 * _to_side(hypothesis, towards, side) + 0.01 * _to_side(
        hypothesis, towards, 1 - side
    )
    sweeper = 1 if hand.winner is None else from_seat(towards, hypothesis.seats[hand.forehand])
    with_more = len(cleared.ids - {card.id for card in trick.cards}) > 1
    fit += (0.02 if cleared.picked else habits.sweeping(delay + 2 * with_more)) * (sweeper - fit)
    hand = hand._replace(tricks=(*hand.tricks[:-1], trick._replace(gathered=True)))
    return hypothesis._replace(weight=hypothesis.weight * fit, hand=hand).tidied(cleared.time)


def _to_side(hypothesis: Hypothesis, bearing: Bearing, side: int) -> float:
    seats = hypothesis.hand.seats_of(side)
    return sum(from_seat(bearing, hypothesis.seats[seat]) for seat in seats) / len(seats)
