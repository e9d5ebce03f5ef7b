"""Cards that land and are no play: thrown in, shown, dealt, cut, taken back or seen twice."""

from __future__ import annotations

import math
from collections.abc import Iterator

from kiebitz.engine import TRICKS_TO_WIN
from kiebitz.table.referee import habits
from kiebitz.table.referee.events import ONE_THROW, CardLanded
from kiebitz.table.referee.habits import from_seat
from kiebitz.table.referee.hypothesis import FAINT, HandGuess, Hypothesis, Surrender
from kiebitz.table.referee.transitions import Transitions


def littered(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded, repeat: float
) -> Hypothesis:
    """It changes nothing. `repeat` is the chance that it is a card of this hand, seen again."""
    rate, thrower, holding = _stray(hypothesis, card, repeat), None, hypothesis.holding
    if (
        card.follows
        and hypothesis.thrower is not None
        and card.time - hypothesis.littered < ONE_THROW
    ):
        thrower = hypothesis.thrower
        rate += habits.IN_A_PACKET * _with_the_first(transitions, hypothesis, card)
    elif holding:
        rates = {seat: _leftovers(hypothesis, card, seat) for seat in holding}
        if sum(rates.values()) > rate:
            thrower = max(rates, key=rates.__getitem__)
            holding -= {thrower}
        rate += sum(rates.values())
    hypothesis = hypothesis._replace(
        weight=hypothesis.weight * (card.real * rate + habits.GHOSTS * (1 - card.real)),
        littered=card.time,
        thrower=thrower,
        holding=holding,
        untidy=hypothesis.untidy or thrower is not None,
    )
    dithering = card.withdrawn and hypothesis.hand.winner is None and hypothesis.hand.tricks
    return hypothesis.waited(card.time, habits.AFTER_A_GAP) if dithering else hypothesis


def _stray(hypothesis: Hypothesis, card: CardLanded, repeat: float) -> float:
    """The rate of cards that nobody has thrown in."""
    hand, burst = hypothesis.hand, math.exp(-max(0, card.time - hypothesis.littered) / 0.7)
    if hand.winner is None and hand.tricks:
        rate = 0.0015 + 0.02 * burst
        if not card.candidates:  # a trick that has been won is turned over
            hidden = any(laid.is_hidden for laid in hand.tricks[-1].cards)  # or it is seen twice
            rate = 0.2 * burst + (0.002 if hand.open_trick and not hidden else 0.02)
    elif card.candidates:
        rate = 0.015 + 0.05 * burst
    elif (hand.winner is None and hand.begun) or card.time - hypothesis.ended < habits.SHUFFLING:
        rate = 0.04 + 0.3 * burst
    else:
        rate = 0.3 + 1.5 * burst
    again = repeat * (0.1 if card.came_from.clarity else 0.3)
    return rate + again + 0.05 * card.withdrawn + 0.05 * card.follows


def _leftovers(hypothesis: Hypothesis, card: CardLanded, seat: int) -> float:
    """The rate at which that player's last cards land so. Winners hold on to theirs for longer."""
    hand, ending, waited = hypothesis.hand, hypothesis.hand.surrender, card.time - hypothesis.ended
    if ending and ending.claim:
        waited -= habits.LOOKING_AT_A_CLAIM
    wait = habits.DROPPING
    if ending and not ending.tapped:
        wait = habits.WINNERS_DROP if hand.side_of(seat) == hand.winner else habits.LOSERS_DROP
    face = habits.LEFTOVERS_FACE_UP if card.candidates else 1 - habits.LEFTOVERS_FACE_UP
    rate = habits.LEFTOVERS_SEEN * wait.density(waited) * face
    rate *= habits.showing(card.packet, hand.held(seat))
    return rate * from_seat(card.came_from, hypothesis.seats[seat])


def thrown_in(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded
) -> Iterator[Hypothesis]:
    """It ends the hand: a loser throws their cards in, or a winner shows theirs."""
    hand = hypothesis.hand
    if hand.winner is not None or not (hand.begun or hand.owing is not None):
        return
    slower = habits.GIVING_UP_IS_SLOWER if hand.begun else 1
    weight = (
        hypothesis.weight
        * hypothesis.wait.density((card.time - hypothesis.since) / slower)
        / slower
    )
    weight *= (0.3 if card.withdrawn else 1) * (0.2 if card.follows else 1)
    for seat in range(hand.players):
        from_there = weight * from_seat(card.came_from, hypothesis.seats[seat])
        if from_there < FAINT or not hand.held(seat):
            continue
        side = hand.side_of(seat)
        for claim, chance in enumerate((_giving_up(hand, card, seat), _claiming(hand, card, seat))):
            chance *= from_there * transitions.readiness(hand, side ^ claim)
            if chance > FAINT:
                loser = hand.seats_of(1 - side)[0] if claim else seat
                sequel = hypothesis._replace(
                    weight=chance * _fits(transitions, hand, card, bool(claim))
                )
                sequel = transitions.surrendered(
                    sequel, Surrender(card.time, loser, claim=bool(claim))
                )
                holding = sequel.holding - {seat}
                yield sequel._replace(
                    littered=card.time, thrower=seat, holding=holding, untidy=True
                )


def _giving_up(hand: HandGuess, card: CardLanded, seat: int) -> float:
    side = hand.side_of(seat)
    if hand.owing == side:
        chance = habits.FOLDING / len(hand.seats_of(side))
    else:
        chance = habits.GIVING_UP * (1 if seat == hand.turn else habits.OUT_OF_TURN)
    face = habits.GIVEN_UP_FACE_UP if card.candidates else 1 - habits.GIVEN_UP_FACE_UP
    return chance * face * habits.showing(card.packet, hand.held(seat))


def _claiming(hand: HandGuess, card: CardLanded, seat: int) -> float:
    """As a rule between two tricks, with as many cards as tricks are needed."""
    needed = TRICKS_TO_WIN - hand.won_by(hand.side_of(seat))
    if not card.candidates or needed > hand.held(seat):
        return 0
    chance = habits.CLAIMING * (1 if seat == hand.turn else 0.5)
    chance *= 0.03 if hand.open_trick else 1
    return chance * (0.85 if card.packet == needed else 0.1)


def _fits(transitions: Transitions, hand: HandGuess, card: CardLanded, claim: bool) -> float:
    """Cards that claim a hand are strong, and those that give it up are not."""
    if not card.candidates:
        return 1
    strength = transitions.odds.strength(
        card.candidates, transitions.odds.pairs(hand.taken, hand.pair)
    )
    return 0.05 + 3 * strength if claim else 1.4 - 1.3 * strength


def _with_the_first(transitions: Transitions, hypothesis: Hypothesis, card: CardLanded) -> float:
    """The other cards of the packet that ended the hand have to fit as well."""
    ending = hypothesis.hand.surrender
    if not ending or ending.tapped or card.time - ending.time > ONE_THROW:
        return 1
    return _fits(transitions, hypothesis.hand, card, ending.claim)
