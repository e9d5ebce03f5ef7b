"""Updates a hypothesis for a card that is no play: thrown in, shown, dealt, cut or seen twice."""

from __future__ import annotations

import math
from collections.abc import Iterator

from kiebitz.table.referee import habits
from kiebitz.table.referee.events import PACKET_SECONDS, CardLanded
from kiebitz.table.referee.hand_guess import EarlyEnd, HandGuess
from kiebitz.table.referee.hypothesis import NEGLIGIBLE_WEIGHT, Hypothesis
from kiebitz.table.referee.transitions import Transitions


def as_no_play(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded, seen_before: float
) -> Hypothesis:
    """The card leaves the hand as it is. `seen_before` is the chance that it has fallen in it."""
    rate, thrown_by, holding = _stray_rate(hypothesis, card, seen_before), None, hypothesis.holding
    same_packet = card.later_in_packet and card.time - hypothesis.unplayed_at < PACKET_SECONDS
    if same_packet and hypothesis.thrown_by is not None:
        thrown_by = hypothesis.thrown_by
        rate += habits.REST_OF_PACKET_RATE * _rest_of_packet_fit(transitions, hypothesis, card)
    elif holding:
        rates = {seat: _leftovers_rate(hypothesis, card, seat) for seat in holding}
        if sum(rates.values()) > rate:
            thrown_by = max(rates, key=rates.__getitem__)
            holding -= {thrown_by}
        rate += sum(rates.values())
    hypothesis = hypothesis._replace(
        weight=hypothesis.weight
        * (card.card_probability * rate + habits.NOT_A_CARD_RATE * (1 - card.card_probability)),
        unplayed_at=card.time,
        thrown_by=thrown_by,
        holding=holding,
        unswept=hypothesis.unswept or thrown_by is not None,
    )
    if card.taken_back and hypothesis.hand.winner is None and hypothesis.hand.tricks:
        return hypothesis.with_new_wait(habits.AFTER_GAP_WAIT, card.time)
    return hypothesis


def _stray_rate(hypothesis: Hypothesis, card: CardLanded, seen_before: float) -> float:
    """The rate of such cards that nobody has thrown in."""
    steady, burst = _usual_stray_rate(hypothesis, card)
    burst *= math.exp(-max(0, card.time - hypothesis.unplayed_at) / habits.BURST_DECAY_SECONDS)
    moved = card.came_from.clarity
    again = habits.SEEN_AGAIN_MOVED_RATE if moved else habits.SEEN_AGAIN_IN_PLACE_RATE
    rate = steady + burst + seen_before * again + habits.TAKEN_BACK_RATE * card.taken_back
    return rate + habits.LATER_IN_PACKET_RATE * card.later_in_packet


def _usual_stray_rate(hypothesis: Hypothesis, card: CardLanded) -> habits.StrayRate:
    hand, running = hypothesis.hand, hypothesis.hand.winner is None
    if running and hand.tricks:
        if card.candidates:
            return habits.FACE_IN_PLAY_RATE
        # A card that lies face down may be seen twice.
        if hand.open_trick and not any(played.is_hidden for played in hand.open_trick.cards):
            return habits.BACK_IN_MID_TRICK_RATE
        return habits.BACK_BETWEEN_TRICKS_RATE
    if card.candidates:
        return habits.FACE_BETWEEN_HANDS_RATE
    if (running and hand.begun) or card.time - hypothesis.hand_ended_at < habits.SHUFFLING_SECONDS:
        return habits.BACK_OUTSIDE_THE_DEAL_RATE
    return habits.BACK_IN_THE_DEAL_RATE


def _leftovers_rate(hypothesis: Hypothesis, card: CardLanded, seat: int) -> float:
    """The rate at which that player's last cards land so. Winners hold on to theirs for longer."""
    hand, end = hypothesis.hand, hypothesis.hand.early_end
    wait, waited = habits.DROP_LEFTOVERS_WAIT, card.time - hypothesis.hand_ended_at
    if end and end.claimed:
        waited -= habits.LOOKING_AT_A_CLAIM_SECONDS
    if end and not end.entered:
        won = hand.seats.side_of(seat) == hand.winner
        wait = habits.WINNERS_DROP_WAIT if won else habits.LOSERS_DROP_WAIT
    face = _facing_chance(card, habits.LEFTOVERS_FACE_UP_CHANCE)
    rate = habits.LEFTOVERS_SEEN_CHANCE * wait.density(waited) * face
    rate *= habits.packet_chance(card.packet_size, hand.cards_held(seat))
    return rate * hypothesis.seat_fit(card.came_from, seat)


def as_early_end(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded
) -> Iterator[Hypothesis]:
    """The card ends the hand: a loser throws their cards in, or a winner shows theirs."""
    hand = hypothesis.hand
    if not hand.can_be_given_up:
        return
    slower = habits.GIVE_UP_DELAY_FACTOR if hand.begun else 1
    waited = (card.time - hypothesis.waiting_since) / slower
    weight = hypothesis.weight * hypothesis.wait.density(waited) / slower
    weight *= habits.TAKEN_BACK_THROW_FACTOR if card.taken_back else 1
    weight *= habits.LATER_IN_PACKET_THROW_FACTOR if card.later_in_packet else 1
    for seat in range(hand.seats.players):
        from_seat = weight * hypothesis.seat_fit(card.came_from, seat)
        if from_seat < NEGLIGIBLE_WEIGHT or not hand.cards_held(seat):
            continue
        for loser, claimed, chance in (
            (seat, False, _give_up_chance(hand, card, seat)),
            (hand.seats.opponent_of(seat), True, _claim_chance(hand, card, seat)),
        ):
            chance *= from_seat * transitions.give_up_factor(hand, hand.seats.side_of(loser))
            if chance > NEGLIGIBLE_WEIGHT:
                chance *= _strength_fit(transitions, hand, card, claimed)
                end = EarlyEnd(card.time, loser, claimed=claimed)
                ended = transitions.end_early(hypothesis._replace(weight=chance), end)
                yield ended._replace(
                    unplayed_at=card.time,
                    thrown_by=seat,
                    holding=ended.holding - {seat},
                    unswept=True,
                )


def _give_up_chance(hand: HandGuess, card: CardLanded, seat: int) -> float:
    side = hand.seats.side_of(seat)
    if hand.answering_side == side:
        chance = habits.FOLD_CHANCE / len(hand.seats.on_side(side))
    else:
        chance = habits.GIVE_UP_CHANCE
        chance *= 1 if seat == hand.turn else habits.GIVE_UP_OUT_OF_TURN_FACTOR
    chance *= _facing_chance(card, habits.GIVE_UP_FACE_UP_CHANCE)
    return chance * habits.packet_chance(card.packet_size, hand.cards_held(seat))


def _claim_chance(hand: HandGuess, card: CardLanded, seat: int) -> float:
    """A claim mostly comes between two tricks, with as many cards as tricks are needed."""
    needed = hand.tricks_needed(hand.seats.side_of(seat))
    if not card.candidates or needed > hand.cards_held(seat):
        return 0
    chance = habits.CLAIM_CHANCE * (1 if seat == hand.turn else habits.CLAIM_OUT_OF_TURN_FACTOR)
    chance *= habits.CLAIM_IN_MID_TRICK_FACTOR if hand.open_trick else 1
    if card.packet_size == needed:
        return chance * habits.CLAIM_WITH_CARDS_NEEDED_CHANCE
    return chance * habits.CLAIM_WITH_OTHER_COUNT_CHANCE


def _facing_chance(card: CardLanded, face_up_chance: float) -> float:
    return face_up_chance if card.candidates else 1 - face_up_chance


def _strength_fit(
    transitions: Transitions, hand: HandGuess, card: CardLanded, claimed: bool
) -> float:
    """Cards that claim a hand are strong, and those that give it up are not."""
    if not card.candidates:
        return 1
    strength = transitions.odds.strength(card.candidates, hand.taken_tricks, hand.announcement)
    if claimed:
        return habits.CLAIM_WITH_PLAIN_CARD_FACTOR + habits.CLAIM_PER_STRENGTH_FACTOR * strength
    return habits.GIVE_UP_WITH_PLAIN_CARD_FACTOR + habits.GIVE_UP_PER_STRENGTH_FACTOR * strength


def _rest_of_packet_fit(
    transitions: Transitions, hypothesis: Hypothesis, card: CardLanded
) -> float:
    """The other cards of the packet that ended the hand must be as strong or as weak."""
    end = hypothesis.hand.early_end
    if not end or end.entered or card.time - end.time > PACKET_SECONDS:
        return 1
    return _strength_fit(transitions, hypothesis.hand, card, end.claimed)
