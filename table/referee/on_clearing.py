"""Cards that leave the middle: a trick is gathered, or the next dealer sweeps up."""

from __future__ import annotations

from collections.abc import Iterator

from kiebitz.table.referee import habits
from kiebitz.table.referee.events import Cleared
from kiebitz.table.referee.habits import from_seat
from kiebitz.table.referee.hypothesis import Story
from kiebitz.table.referee.transitions import Teller
from kiebitz.vision import Bearing


def after_clearing(teller: Teller, story: Story, cleared: Cleared) -> Iterator[Story]:
    hand = story.hand
    seen = {laid.id for laid in hand.tricks[-1].cards if laid.id} if hand.tricks else set()
    if not seen & cleared.ids or hand.tricks[-1].gathered:
        yield story if cleared.alone else _swept(story, cleared)
    elif hand.surrender:  # nobody picks a trick out of the cards that were thrown in
        yield _swept(story, cleared).times(0.2 if cleared.picked and hand.open_trick else 1)
    elif all(card.is_hidden for card in hand.tricks[-1].cards if card.id in cleared.ids):
        yield story  # it is being turned over
    elif cleared.alone and len(seen) > 1:
        yield story.times(habits.LEAVES_ITS_TRICK)
    elif not hand.open_trick:
        yield _gathered(story, cleared)
    else:
        yield story.times(habits.FALSE_DEPARTURE)
        for given_up in teller.given_up_unseen(story, story.since):
            yield _swept(given_up, cleared)
        for sequel in teller.completed(story, habits.MISSED, habits.MISSED_TOO):
            yield _gathered(sequel, cleared)


def _swept(story: Story, cleared: Cleared) -> Story:
    """What a finished hand has left goes to the next dealer, once all have let go of theirs."""
    if not story.untidy:
        return story
    fit = 0.25 + 0.75 * from_seat(cleared.towards, story.seats[story.hand.forehand])
    hasty = cleared.time - story.ended < habits.LETTING_GO
    return story.times(0.1 * fit if hasty else fit).tidied(cleared.time)


def _gathered(story: Story, cleared: Cleared) -> Story:
    """Mostly the taker gathers a trick, or their partner. The next dealer sweeps up the last."""
    hand, trick, towards = story.hand, story.hand.tricks[-1], cleared.towards
    assert trick.taker is not None
    side, delay = hand.side_of(trick.taker), cleared.time - max(c.time for c in trick.cards)
    fit = 0.45 * from_seat(towards, story.seats[trick.taker])
    fit += 0.54 * _to_side(story, towards, side) + 0.01 * _to_side(story, towards, 1 - side)
    sweeper = 1 if hand.winner is None else from_seat(towards, story.seats[hand.forehand])
    with_more = len(cleared.ids - {card.id for card in trick.cards}) > 1
    fit += (0.02 if cleared.picked else habits.sweeping(delay + 2 * with_more)) * (sweeper - fit)
    hand = hand._replace(tricks=(*hand.tricks[:-1], trick._replace(gathered=True)))
    return story._replace(weight=story.weight * fit, hand=hand).tidied(cleared.time)


def _to_side(story: Story, bearing: Bearing, side: int) -> float:
    seats = story.hand.seats_of(side)
    return sum(from_seat(bearing, story.seats[seat]) for seat in seats) / len(seats)
