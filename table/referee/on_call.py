"""What a call that people made does to a story. The table's word holds."""

from __future__ import annotations

from collections.abc import Iterator

from kiebitz.engine import (
    Announce,
    Award,
    Challenge,
    Concede,
    Deal,
    Fold,
    Hold,
    Maschine,
    Penalty,
    Play,
    Raise,
    Take,
)
from kiebitz.table.referee import habits
from kiebitz.table.referee.events import Said
from kiebitz.table.referee.hypothesis import Laid, Round, Story, Surrender
from kiebitz.table.referee.on_landing import hand_ends
from kiebitz.table.referee.transitions import Teller


def after_call(teller: Teller, story: Story, said: Said) -> Iterator[Story]:
    yield story.times(habits.MISFILED_TAP**2)  # so that some story always goes on
    number = story.hand.number
    if said.hand in (None, number):
        over = story.hand.winner is not None
        yield from _too_late(teller, story, said) if over else _in_hand(teller, story, said)
    if said.hand is None or said.hand > number:
        ends = list(hand_ends(teller, story, said.time))
        if said.hand and not ends:
            surrender = Surrender(story.since, story.hand.dealer, tapped=True)
            ends = [teller.surrendered(story.times(habits.MISFILED_TAP), surrender)]
        for ended in ends:
            begun = teller.next_hand(ended, said.time)
            hand = begun.hand._replace(number=said.hand or number + 1)
            yield from _in_hand(teller, begun._replace(hand=hand), said)
    elif said.hand < number:
        yield story.times(habits.MISFILED_TAP)


def _too_late(teller: Teller, story: Story, said: Said) -> Iterator[Story]:
    match said.call:
        case Take(seat) if not story.hand.surrender:
            yield from _taken(teller, story, seat)
        case Award(seat) if said.hand:
            winner = story.hand.side_of(seat)
            loser = story.hand.seats_of(1 - winner)[0]
            yield teller.surrendered(story, Surrender(story.ended, loser, tapped=True))
        case Announce() if said.hand:
            yield _announced(teller, story, said.call, said.sealed).times(0.001)
        case Penalty():
            yield story
        case _:
            yield story.times(habits.MISFILED_TAP)


def _in_hand(teller: Teller, story: Story, said: Said) -> Iterator[Story]:
    before, call = story.hand, said.call
    if isinstance(call, Penalty):
        yield story
        return
    story = story._replace(hand=before._replace(heard=True))
    hand, went_on = story.hand, story.waited(said.time, habits.AFTER_A_WORD)
    match call:
        case Play():
            yield from _played(teller, story, said, call)
        case Take(seat):
            yield from _taken(teller, went_on, seat)
        case Announce() if before.announced or before.tricks:
            late = 0.002 if before.announced else 0.3 ** (1 + len(before.tricks))
            yield _announced(teller, story, call, said.sealed).times(late)
        case Announce():
            timely = story.weight * story.wait.density(said.time - story.since)
            yield _announced(teller, went_on._replace(weight=timely), call, said.sealed)
        case Deal(seat):
            dealt = teller.dealt(hand.number, seat)._replace(heard=True)
            yield went_on._replace(hand=dealt, wait=habits.DEAL, ended=said.time)
        case Raise(seat):
            yield went_on._replace(hand=hand._replace(owing=1 - hand.side_of(seat)))
        case Hold():
            yield went_on._replace(hand=hand._replace(owing=None))
        case Fold(seat) | Concede(seat) | Challenge(seat):
            yield teller.surrendered(went_on, Surrender(said.time, seat, tapped=True))
        case Award(seat) | Maschine(seat):
            loser = hand.seats_of(1 - hand.side_of(seat))[0]
            yield teller.surrendered(went_on, Surrender(said.time, loser, tapped=True))
        case _:
            yield story


def _announced(teller: Teller, story: Story, call: Announce, sealed: bool) -> Story:
    pair = None if sealed else teller.odds.pair(call.schlag, call.trump)
    return teller.retold(story, story.hand._replace(announced=True, pair=pair))


def _played(teller: Teller, story: Story, said: Said, play: Play) -> Iterator[Story]:
    if story.hand.turn == play.seat:
        candidates = ((play.card, 1.0),) if play.card else ()
        yield from teller.laid(story, Laid(said.time, said.id, candidates, tapped=True))
    else:
        for sequel in teller.missed(story, habits.MISSED):
            if sequel.hand.winner is None:
                yield from _played(teller, sequel, said, play)


def _taken(teller: Teller, story: Story, seat: int) -> Iterator[Story]:
    """As in the engine: the last trick, or a new one if that has already been spoken for."""
    hand, unseen = story.hand, Laid(story.since, tapped=True)
    last = hand.tricks[-1] if hand.tricks else None
    earlier, trick = (hand.tricks, Round(hand.turn))
    if last and not last.spoken_for:
        earlier, trick = hand.tricks[:-1], last
    elif hand.winner is not None:
        return
    shown = tuple(card._replace(turned=card.turned or card.time) for card in trick.cards)
    cards = (*shown, *[unseen] * (hand.players - len(shown)))
    yield from teller.with_trick(story, earlier, trick._replace(cards=cards, spoken_for=True), seat)
