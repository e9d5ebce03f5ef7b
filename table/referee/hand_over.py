"""Decides when a hand counts as over, from how far the hypotheses agree on its winner."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from kiebitz.table.referee.beam_search import Ranking
from kiebitz.table.referee.hand_guess import HandGuess
from kiebitz.table.referee.hypothesis import Hypothesis
from kiebitz.table.referee.questions import is_time_to_ask, is_worth_asking
from kiebitz.vision import Sighting

_AGREED_CHANCE = 0.9  # that a side has won, that the hand is over, or that it goes on
_SHOW_LATEST_CARD_CHANCE = 0.7  # that it was a play


@dataclass(frozen=True)
class Conclusion:
    """What the referee makes of a hand.

    `goes_on` says that it surely is not over. `is_over` says that its ending is to be written: with
    a question, unless `winner_is_sure`. `withheld` is a card that may yet turn out to be no play.
    """

    guess: HandGuess
    goes_on: bool
    is_over: bool
    winner_is_sure: bool
    withheld: str | None = None


def conclude(
    ranking: Ranking,
    sightings: Collection[Sighting],
    closed: Collection[int],
    now: float,
    *,
    last: bool,
) -> Iterator[Conclusion]:
    """A conclusion for each hand of the best hypothesis, as far as the first that is not over.

    `closed` are the hands that the book has as over; a passing doubt does not reopen them.
    `last` says that the camera will see no more.
    """
    best = ranking[0][1]
    for guess in best.hands:
        winners = [(chance, _winner(hypothesis, guess.number)) for chance, hypothesis in ranking]
        ended = sum(chance for chance, winner in winners if winner is not None)
        agreed = sum(chance for chance, winner in winners if winner == guess.winner)
        # People who have entered a call for a later hand will not wait.
        urgent = last or (guess is not best.hand and best.hand.has_calls)
        due = urgent or is_time_to_ask(best, guess, ended, sightings, now)
        over_in_doubt = ended >= _AGREED_CHANCE and (due or guess.number in closed)
        is_over = guess.winner is not None and (agreed >= _AGREED_CHANCE or urgent or over_in_doubt)
        yield Conclusion(
            guess,
            goes_on=1 - ended >= _AGREED_CHANCE,
            is_over=is_over,
            winner_is_sure=is_over and not (due and is_worth_asking(agreed, ended)),
            withheld=None if is_over or last else _doubtful_latest_card(ranking, guess),
        )
        if not is_over:
            return


def _winner(hypothesis: Hypothesis, number: int) -> int | None:
    return next((hand.winner for hand in hypothesis.hands if hand.number == number), None)


def _doubtful_latest_card(ranking: Ranking, guess: HandGuess) -> str | None:
    latest = guess.tricks[-1].cards[-1].id if guess.tricks else None
    played = (
        chance
        for chance, hypothesis in ranking
        if any(card.id == latest for _, card in hypothesis.hand.plays())
    )
    return latest if latest and sum(played) < _SHOW_LATEST_CARD_CHANCE else None
