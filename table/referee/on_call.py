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
from kiebitz.table.referee.events import CallEntered
from kiebitz.table.referee.hypothesis import CardGuess, Hypothesis, Surrender, TrickGuess
from kiebitz.table.referee.on_landing import hand_ends
from kiebitz.table.referee.transitions import Transitions


def after_call(
    transitions: Transitions, hypothesis: Hypothesis, said: CallEntered
) -> Iterator[Hypothesis]:
    yield hypothesis.times(habits.MISFILED_TAP**2)  # so that some story always goes on
    number = hypothesis.hand.number
    if said.hand in (None, number):
        over = hypothesis.hand.winner is not None
        yield from (
            _too_late(transitions, hypothesis, said)
            if over
            else _in_hand(transitions, hypothesis, said)
        )
    if said.hand is None or said.hand > number:
        ends = list(hand_ends(transitions, hypothesis, said.time))
        if said.hand and not ends:
            surrender = Surrender(hypothesis.since, hypothesis.hand.dealer, tapped=True)
            ends = [transitions.surrendered(hypothesis.times(habits.MISFILED_TAP), surrender)]
        for ended in ends:
            begun = transitions.next_hand(ended, said.time)
            hand = begun.hand._replace(number=said.hand or number + 1)
            yield from _in_hand(transitions, begun._replace(hand=hand), said)
    elif said.hand < number:
        yield hypothesis.times(habits.MISFILED_TAP)


def _too_late(
    transitions: Transitions, hypothesis: Hypothesis, said: CallEntered
) -> Iterator[Hypothesis]:
    match said.call:
        case Take(seat) if not hypothesis.hand.surrender:
            yield from _taken(transitions, hypothesis, seat)
        case Award(seat) if said.hand:
            winner = hypothesis.hand.side_of(seat)
            loser = hypothesis.hand.seats_of(1 - winner)[0]
            yield transitions.surrendered(
                hypothesis, Surrender(hypothesis.ended, loser, tapped=True)
            )
        case Announce() if said.hand:
            yield _announced(transitions, hypothesis, said.call, said.sealed).times(0.001)
        case Penalty():
            yield hypothesis
        case _:
            yield hypothesis.times(habits.MISFILED_TAP)


def _in_hand(
    transitions: Transitions, hypothesis: Hypothesis, said: CallEntered
) -> Iterator[Hypothesis]:
    before, call = hypothesis.hand, said.call
    if isinstance(call, Penalty):
        yield hypothesis
        return
    hypothesis = hypothesis._replace(hand=before._replace(heard=True))
    hand, went_on = hypothesis.hand, hypothesis.waited(said.time, habits.AFTER_A_WORD)
    match call:
        case Play():
            yield from _played(transitions, hypothesis, said, call)
        case Take(seat):
            yield from _taken(transitions, went_on, seat)
        case Announce() if before.announced or before.tricks:
            late = 0.002 if before.announced else 0.3 ** (1 + len(before.tricks))
            yield _announced(transitions, hypothesis, call, said.sealed).times(late)
        case Announce():
            timely = hypothesis.weight * hypothesis.wait.density(said.time - hypothesis.since)
            yield _announced(transitions, went_on._replace(weight=timely), call, said.sealed)
        case Deal(seat):
            dealt = transitions.dealt(hand.number, seat)._replace(heard=True)
            yield went_on._replace(hand=dealt, wait=habits.DEAL, ended=said.time)
        case Raise(seat):
            yield went_on._replace(hand=hand._replace(owing=1 - hand.side_of(seat)))
        case Hold():
            yield went_on._replace(hand=hand._replace(owing=None))
        case Fold(seat) | Concede(seat) | Challenge(seat):
            yield transitions.surrendered(went_on, Surrender(said.time, seat, tapped=True))
        case Award(seat) | Maschine(seat):
            loser = hand.seats_of(1 - hand.side_of(seat))[0]
            yield transitions.surrendered(went_on, Surrender(said.time, loser, tapped=True))
        case _:
            yield hypothesis


def _announced(
    transitions: Transitions, hypothesis: Hypothesis, call: Announce, sealed: bool
) -> Hypothesis:
    pair = None if sealed else transitions.odds.pair(call.schlag, call.trump)
    return transitions.retold(hypothesis, hypothesis.hand._replace(announced=True, pair=pair))


def _played(
    transitions: Transitions, hypothesis: Hypothesis, said: CallEntered, play: Play
) -> Iterator[Hypothesis]:
    if hypothesis.hand.turn == play.seat:
        candidates = ((play.card, 1.0),) if play.card else ()
        yield from transitions.laid(
            hypothesis, CardGuess(said.time, said.id, candidates, tapped=True)
        )
    else:
        for sequel in transitions.missed(hypothesis, habits.MISSED):
            if sequel.hand.winner is None:
                yield from _played(transitions, sequel, said, play)


def _taken(transitions: Transitions, hypothesis: Hypothesis, seat: int) -> Iterator[Hypothesis]:
    """As in the engine: the last trick, or a new one if that has already been spoken for."""
    hand, unseen = hypothesis.hand, CardGuess(hypothesis.since, tapped=True)
    last = hand.tricks[-1] if hand.tricks else None
    earlier, trick = (hand.tricks, TrickGuess(hand.turn))
    if last and not last.spoken_for:
        earlier, trick = hand.tricks[:-1], last
    elif hand.winner is not None:
        return
    shown = tuple(card._replace(turned=card.turned or card.time) for card in trick.cards)
    cards = (*shown, *[unseen] * (hand.players - len(shown)))
    yield from transitions.with_trick(
        hypothesis, earlier, trick._replace(cards=cards, spoken_for=True), seat
    )
