"""What a card or a mat that lands may have meant, and how likely each meaning is."""

from __future__ import annotations

from collections.abc import Iterator

from kiebitz.table.referee import habits
from kiebitz.table.referee.events import CardLanded
from kiebitz.table.referee.habits import from_seat
from kiebitz.table.referee.hypothesis import FAINT, CardGuess, Hypothesis
from kiebitz.table.referee.on_unplayed_card import littered, thrown_in
from kiebitz.table.referee.transitions import Transitions
from kiebitz.vision import MatSighting

_BETWEEN_HANDS = 5.0  # seconds, at the very least


def after_landing(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded
) -> Iterator[Hypothesis]:
    repeat = _repeat(hypothesis, card)
    yield littered(transitions, hypothesis, card, repeat)
    if card.time - hypothesis.since > habits.FOLLOW.median:
        for ended in _ended_on_a_gap(transitions, hypothesis):
            yield littered(transitions, ended, card, repeat)
    new = hypothesis.times(card.real * (1.01 - repeat))
    yield from thrown_in(transitions, new, card)
    if (
        hypothesis.hand.winner is not None
        and transitions.deciding(hypothesis.hand.number + 1) is not None
    ):
        yield from thrown_in(
            transitions, transitions.next_hand(hypothesis.times(card.real), card.time), card
        )
    if not card.candidates:
        if transitions.rules.face_down_raise and hypothesis.hand.is_in_its_last_trick:
            placed = habits.FACE_DOWN_RAISE * habits.on_the_heap(card.offset)
            yield from _played(transitions, new.times(placed), card)
        return
    placed = habits.on_the_heap(card.offset) * (0.1 if card.withdrawn else 1)
    yield from _made_up_for(transitions, new.times(placed), card)
    if hypothesis.hand.winner is None:
        yield from _played(transitions, new.times(placed), card)
    # In the next hand the same card may fall again.
    for ended in hand_ends(transitions, hypothesis.times(card.real * placed), card.time):
        yield from _played(transitions, transitions.next_hand(ended, card.time), card)


def hand_ends(
    transitions: Transitions, hypothesis: Hypothesis, time: float
) -> Iterator[Hypothesis]:
    """The ways in which the hand may be over by then."""
    if hypothesis.hand.winner is not None:
        yield hypothesis
    elif time - hypothesis.since > _BETWEEN_HANDS:
        yield from transitions.given_up_unseen(hypothesis, hypothesis.since)
        yield from _ended_on_a_gap(transitions, hypothesis)


def _ended_on_a_gap(transitions: Transitions, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """The cards that decided the hand have not been seen."""
    hand = hypothesis.hand
    if hand.winner is None and hand.open_trick and hand.is_near_its_end:
        filled = transitions.completed(hypothesis, habits.MISSED, habits.MISSED_TOO)
        yield from (sequel for sequel in filled if sequel.hand.winner is not None)


def _repeat(hypothesis: Hypothesis, card: CardLanded) -> float:
    """The chance that it is a card of this hand, seen once more."""
    if not card.candidates:
        return 0
    names = dict(card.candidates)
    lying = (laid.candidates for _, laid in hypothesis.hand.plays())
    return min(1, sum(names.get(name, 0) * odds for cards in lying for name, odds in cards))


def _played(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded, missed: int = 0
) -> Iterator[Hypothesis]:
    hand, laid = (
        hypothesis.hand,
        CardGuess(card.time, card.id, card.candidates, face_down=not card.candidates),
    )
    timed = hypothesis.times(hypothesis.wait.density(card.time - hypothesis.since))
    if hand.tricks and not hand.open_trick and not hand.tricks[-1].gathered and not missed:
        timed = timed.times(habits.EARLY_LEAD)
    if timed.weight * habits.BEST_BEARING > FAINT:
        yield from transitions.laid(
            timed.times(from_seat(card.came_from, hypothesis.seats[hand.turn])), laid
        )
        if not hand.tricks and (hand.number, "deal") not in transitions.vetoes:
            for step in range(1, hand.players):
                misdealt = hand._replace(dealer=(hand.dealer + step) % hand.players)
                fit = habits.WRONG_DEALER * from_seat(
                    card.came_from, hypothesis.seats[misdealt.turn]
                )
                yield from transitions.laid(timed._replace(hand=misdealt).times(fit), laid)
    if not hand.begun and hand.owing is not None and hypothesis.earlier:
        for folded in transitions.given_up_unseen(hypothesis, hypothesis.since):
            yield from _led(transitions, transitions.next_hand(folded, card.time), card)
    if missed < hand.players and hypothesis.weight * habits.MISSED > FAINT:
        for sequel in transitions.missed(
            hypothesis, habits.MISSED_TOO if missed else habits.MISSED
        ):
            if sequel.hand.winner is None:
                yield from _played(transitions, sequel, card, missed + 1)


def _led(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded
) -> Iterator[Hypothesis]:
    """The first card after two deals in a row."""
    fit = hypothesis.wait.density((card.time - hypothesis.since) / 2) / 2
    fit *= from_seat(card.came_from, hypothesis.seats[hypothesis.hand.turn])
    return transitions.laid(hypothesis.times(fit), CardGuess(card.time, card.id, card.candidates))


def _made_up_for(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded
) -> Iterator[Hypothesis]:
    """It fills a place in the last trick: its player was passed, or it is now turned over."""
    hand = hypothesis.hand
    if not hand.tricks or hand.surrender or hand.tricks[-1].gathered:
        return
    trick, waited = hand.tricks[-1], card.time - hypothesis.since
    for place, laid in enumerate(trick.cards):
        if laid.is_hidden:
            fit = habits.AFTER_A_WORD.density(waited) * (1 if card.came_from.clarity else 5)
            laid = laid._replace(id=card.id, candidates=card.candidates, turned=card.time)
        elif laid.is_gap:
            seat = hypothesis.seats[(trick.leader + place) % hand.players]
            fit = 0.5 * habits.FOLLOW.density(max(1, waited)) * from_seat(card.came_from, seat)
            laid = CardGuess(card.time, card.id, card.candidates)
        else:
            continue
        cards = (*trick.cards[:place], laid, *trick.cards[place + 1 :])
        sequel = hypothesis._replace(
            weight=hypothesis.weight * fit, since=card.time, wait=habits.FOLLOW
        )
        if laid.turned:
            sequel = sequel._replace(hand=hand._replace(owing=None))
        yield from transitions.with_trick(sequel, hand.tricks[:-1], trick._replace(cards=cards))


def after_mat(
    transitions: Transitions, hypothesis: Hypothesis, mat: MatSighting
) -> Iterator[Hypothesis]:
    """A mat raises, unless it is only in the way while the table is cleared."""
    clearing = (
        hypothesis.hand.winner is not None and mat.time - hypothesis.ended < _BETWEEN_HANDS + 2
    )
    yield hypothesis.times(habits.MAT_IN_THE_WAY if clearing else habits.FALSE_MAT)
    hypotheses = [
        transitions.next_hand(ended, mat.time)
        for ended in hand_ends(transitions, hypothesis, mat.time)
    ]
    if hypothesis.hand.winner is None:
        hypotheses.append(hypothesis)
    for sequel in () if clearing else hypotheses:
        hand = sequel.hand
        seats = range(mat.column, hand.players, transitions.rules.columns)
        if mat.column < transitions.rules.columns and hand.owing != 1 - hand.side_of(mat.column):
            seat = max(seats, key=lambda seat: from_seat(mat.came_from, hypothesis.seats[seat]))
            mats = (*hand.mats, (mat.id, mat.time, seat))
            raised = sequel._replace(hand=hand._replace(mats=mats, owing=1 - hand.side_of(seat)))
            yield raised.waited(mat.time, habits.AFTER_A_WORD)
