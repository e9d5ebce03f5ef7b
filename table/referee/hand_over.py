"""Decides when a hand counts as over, from how far the hypotheses agree on its winner."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from kiebitz.table.referee.beam_search import Ranking
from kiebitz.table.referee.blackouts import LONGEST_THINK_SECONDS, any_between, blackouts_among
from kiebitz.table.referee.hand_guess import EarlyEnd, HandGuess
from kiebitz.table.referee.hypothesis import Hypothesis
from kiebitz.table.referee.questions import (
    WORTH_ASKING_CHANCE,
    Doubt,
    doubt_about,
    is_long_quiet,
    is_time_to_ask,
    is_well_under_way,
)
from kiebitz.vision import Sighting

_AGREED_CHANCE = 0.9  # that a side has won, that the hand is over, or that it goes on
_PROBABLY_OVER_CHANCE, _PERHAPS_OVER_CHANCE = 0.5, 0.2
_SHOW_LATEST_CARD_CHANCE = 0.7  # that it was a play


@dataclass(frozen=True)
class Conclusion:
    """What the referee makes of a hand.

    `goes_on` says that it surely is not over. `is_over` says that its ending is to be written,
    with a question if there is any `doubt`. `withheld` is a card that may yet turn out to be no
    play.
    """

    guess: HandGuess
    goes_on: bool
    is_over: bool
    doubt: Doubt = Doubt.NONE
    withheld: str | None = None

    @property
    def winner_is_sure(self) -> bool:
        return self.is_over and Doubt.WINNER not in self.doubt


def conclude(
    ranking: Ranking,
    sightings: Collection[Sighting],
    closed: Collection[int],
    now: float,
    unweighed_doubt: Callable[[HandGuess], Doubt],
    *,
    last: bool,
) -> Iterator[Conclusion]:
    """A conclusion for each hand of the best hypothesis, as far as the first that is not over.

    `closed` are the hands that the book has as over; a passing doubt does not reopen them.
    `unweighed_doubt` is what the hypotheses do not tell.
    `last` says that the camera will see no more.
    """
    best = _with_hands_lost_in_the_dark(ranking) or _furthest_worth_asking(ranking, now, last=last)
    if last or is_long_quiet(best, now):
        best = _ended_if_partly_dark(best, sightings)
    has_stopped = last or best is not ranking[0][1]
    for guess in best.hands:
        endings = list(_endings(ranking, guess.number))
        ended = sum(chance for chance, _ in endings)
        agreed = sum(
            chance
            for chance, hand in endings
            if hand.winner == guess.winner and not hand.ended_unseen
        )
        # People who have entered a call for a later hand will not wait.
        urgent = has_stopped or (guess is not best.hand and best.hand.has_calls)
        # A rival in which it ended in a blackout fades by itself, if no more cards come.
        alike = sum(chance for chance, hand in endings if hand.ended_unseen == guess.ended_unseen)
        due = urgent or is_time_to_ask(best, guess, alike, sightings, now)
        over_in_doubt = ended >= _AGREED_CHANCE and (due or guess.number in closed)
        # Nothing more may ever come, and then only the table can say.
        over_in_doubt |= ended >= _PROBABLY_OVER_CHANCE and is_long_quiet(best, now)
        is_over = guess.winner is not None and (agreed >= _AGREED_CHANCE or urgent or over_in_doubt)
        doubt = Doubt.NONE
        if is_over and due:
            doubt = doubt_about(guess, endings) | unweighed_doubt(guess)
            doubt |= Doubt.WINNER if ended < _AGREED_CHANCE else Doubt.NONE
        yield Conclusion(
            guess,
            goes_on=1 - ended >= _AGREED_CHANCE,
            is_over=is_over,
            doubt=doubt,
            withheld=None if is_over or last else _doubtful_latest_card(ranking, guess),
        )
        if not is_over:
            return


def _with_hands_lost_in_the_dark(ranking: Ranking) -> Hypothesis | None:
    """A rival that is worth asking about, in which more hands came before the running one.

    The dealer tells how many a blackout hid, unless someone has dealt out of turn. Then both go on
    alike, and no later card will decide between them.
    """
    running = ranking[0][1].hand
    if not is_well_under_way(running):
        return None
    rivals = [
        (chance, rival)
        for chance, rival in ranking
        if rival.hand.number > running.number
        and rival.hand.began_at == running.began_at
        and any(hand.is_half_seen or hand.ended_unseen for hand in rival.earlier)
    ]
    return rivals[0][1] if sum(chance for chance, _ in rivals) > WORTH_ASKING_CHANCE else None


def _furthest_worth_asking(ranking: Ranking, now: float, *, last: bool) -> Hypothesis:
    """The best hypothesis, unless play has stopped and more hands may be over than it says.

    Usually the next lead shows how far play got. The evening's last hand is followed by none.
    """
    best = ranking[0][1]
    while last or (best.hand.winner is None and best.hand.tricks and is_long_quiet(best, now)):
        number = best.hand.number + (best.hand.winner is not None)
        further = [
            (chance, hypothesis, hand)
            for chance, hypothesis in ranking
            for hand in hypothesis.hands
            if hand.number == number and hand.winner is not None
        ]
        # Where tricks were missed, the weights say little about how many they were.
        half_seen = sum(chance for chance, _, hand in further if hand.is_half_seen)
        over = sum(chance for chance, _, _ in further)
        if half_seen <= WORTH_ASKING_CHANCE and over < _PERHAPS_OVER_CHANCE:
            break
        best = further[0][1]
    return best


def _ended_if_partly_dark(best: Hypothesis, sightings: Collection[Sighting]) -> Hypothesis:
    """Play has stopped in a hand with a blackout. Whatever the weights, it may well be over."""
    hand = best.hand
    if hand.winner is not None or not hand.tricks:
        return best
    since, until = hand.began_at - LONGEST_THINK_SECONDS, best.waiting_since
    if not any_between(blackouts_among(sightings), max(since, best.hand_ended_at), until):
        return best
    winner = min((0, 1), key=hand.tricks_needed)
    end = EarlyEnd(until, hand.seats.on_side(1 - winner)[0], unseen=True)
    return best._replace(hand=hand._replace(early_end=end, winner=winner, ended_at=until))


def _endings(ranking: Ranking, number: int) -> Iterator[tuple[float, HandGuess]]:
    """That hand, with its chance, in each hypothesis that has it as over."""
    for chance, hypothesis in ranking:
        for hand in hypothesis.hands:
            if hand.number == number and hand.winner is not None:
                yield chance, hand


def _doubtful_latest_card(ranking: Ranking, guess: HandGuess) -> str | None:
    latest = guess.tricks[-1].cards[-1].id if guess.tricks else None
    played = (
        chance
        for chance, hypothesis in ranking
        if any(card.id == latest for trick in hypothesis.hand.tricks[::-1] for card in trick.cards)
    )
    return latest if latest and sum(played) < _SHOW_LATEST_CARD_CHANCE else None
