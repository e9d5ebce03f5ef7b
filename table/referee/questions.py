"""When the referee asks the table how a hand has ended, and what it asks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from enum import Flag, auto

from kiebitz.engine import PLAIN_STAKE, Award, Call, Concede, Fold, Hand, Play, Take
from kiebitz.table.book import Question, asked_stake
from kiebitz.table.referee.card_names import CardNames
from kiebitz.table.referee.hand_guess import HandGuess
from kiebitz.table.referee.hypothesis import Hypothesis
from kiebitz.vision import CardSighting, Sighting

WORTH_ASKING_CHANCE = 0.03  # of another outcome, once no more evidence will come

# By the chance that the hand is over: the seconds to wait for more evidence, at a tidy table.
_ASK_AFTER_SECONDS = {0.99: 6, 0.97: 12}
_ASK_AT_THE_LATEST_SECONDS = 30
_ASK_AT_THE_LATEST_IN_TRICK = 2  # of a later hand
_PROBABLY_A_CARD_CHANCE = 0.5
_CARDS_OFFERED, _STAKES_OFFERED = 3, 3


class Doubt(Flag):
    """What is not known of a hand that is over. `UNSEEN` says that too little of it was seen."""

    NONE = 0
    WINNER = auto()
    STAKE = auto()
    UNSEEN = auto()


def doubt_about(guess: HandGuess, endings: Sequence[tuple[float, HandGuess]]) -> Doubt:
    """Compares a hand with its `endings` in all hypotheses, each with its chance."""
    bearable = WORTH_ASKING_CHANCE * sum(chance for chance, _ in endings)
    doubt = Doubt.NONE
    unseen = sum(chance for chance, hand in endings if hand.ended_unseen)
    seen = [(chance, hand) for chance, hand in endings if not hand.ended_unseen]
    if unseen + sum(chance for chance, hand in seen if hand.winner != guess.winner) > bearable:
        doubt |= Doubt.WINNER
    if sum(chance for chance, hand in seen if hand.raises_held != guess.raises_held) > bearable:
        doubt |= Doubt.STAKE
    return doubt | Doubt.UNSEEN if unseen > bearable or guess.ended_unseen else doubt


def is_time_to_ask(
    best: Hypothesis,
    guess: HandGuess,
    ended_chance: float,
    sightings: Collection[Sighting],
    now: float,
) -> bool:
    """Whether to stop waiting for evidence on who won `guess`, a hand of the best hypothesis."""
    waited = now - guess.ended_at
    played_on = best.hand.number > guess.number + (0 if is_well_under_way(best.hand) else 1)
    if played_on or waited >= _ASK_AT_THE_LATEST_SECONDS:
        return True
    waits = (seconds for chance, seconds in _ASK_AFTER_SECONDS.items() if ended_chance >= chance)
    return any(waited >= seconds for seconds in waits) and _is_tidy(best, guess, sightings)


def is_well_under_way(hand: HandGuess) -> bool:
    return len(hand.tricks) >= _ASK_AT_THE_LATEST_IN_TRICK


def is_long_quiet(best: Hypothesis, now: float) -> bool:
    return now - best.waiting_since >= _ASK_AT_THE_LATEST_SECONDS


def _is_tidy(best: Hypothesis, guess: HandGuess, sightings: Collection[Sighting]) -> bool:
    """Whether no face-up card lies there unexplained, which might be a play after all."""
    played = {card.id for hand in best.hands for _, card in hand.plays()}
    lying = (s for s in sightings if isinstance(s, CardSighting) and s.candidates and not s.left)
    return all(
        card.time < guess.ended_at
        or card.found
        or card.id in played
        or card.card_probability < _PROBABLY_A_CARD_CHANCE
        for card in lying
    )


def endings_by_winner(guess: HandGuess, hand: Hand) -> tuple[Call, ...]:
    """For each side, the call that ends the hand in its favour: the answers to "Who won?"."""
    assert guess.winner is not None
    seats = guess.seats
    if guess.ended_unseen:
        points = asked_stake(hand)
        return tuple(Award(seats.on_side(side)[0], points) for side in (0, 1))
    if guess.early_end:
        losers = [seats.on_side(1 - side)[0] for side in (0, 1)]
        losers[guess.winner] = guess.early_end.loser
        asked = hand.bid.answering_side if hand.bid else None
        return tuple(Fold(s) if seats.side_of(s) == asked else Concede(s) for s in losers)
    taker, losing_side = guess.takers[-1], 1 - guess.winner
    trick_would_win = guess.tricks_needed(losing_side) == 1
    reversal = Take(seats.opponent_of(taker)) if trick_would_win else Concede(taker)
    return (Take(taker), reversal) if guess.winner == 0 else (reversal, Take(taker))


def outcomes_offered(hand: Hand, doubt: Doubt) -> tuple[Call, ...]:
    """For each side, each number of points that it may have won."""
    stakes = {hand.stake, asked_stake(hand)}
    if Doubt.STAKE in doubt and hand.bids and hand.bids[0].seat is None:
        stakes = {PLAIN_STAKE, hand.bids[0].to}  # a side is gespannt, so nobody may raise
    elif Doubt.STAKE in doubt:
        lowest = max(hand.stake - 1, PLAIN_STAKE)
        stakes = set(range(lowest, lowest + _STAKES_OFFERED))
    return tuple(Award(hand.seats_of(side)[0], n) for side in (0, 1) for n in sorted(stakes))


def card_question(guess: HandGuess, names: CardNames) -> Question | None:
    """Asks for a card in place of the winner, if one card of the last trick is all the doubt."""
    if guess.early_end or guess.announcement is None:
        return None
    plays = list(guess.plays())
    last_trick = range(len(plays) - guess.seats.players, len(plays))
    doubtful = [place for place in last_trick if not names.is_sure(place)]
    if len(doubtful) != 1:
        return None
    seat, card = plays[doubtful[0]]
    if not card.candidates or not card.id or card.entered:
        return None
    offered = names.likeliest(doubtful[0], _CARDS_OFFERED)
    return Question("card", tuple(Play(seat, name, card.face_down) for name in offered), card.id)
