"""How far the stories agree, and so what is ripe to be written."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from kiebitz.table.referee.hypothesis import HandGuess, Hypothesis
from kiebitz.vision import CardSighting, Sighting

Chances: TypeAlias = list[tuple[float, Hypothesis]]

SURE = 0.9

_NOT_WORTH_ASKING = 0.97  # once no more evidence will come
_PLAYED = 0.7  # the chance from which the latest card is shown
# A winner in doubt is asked for once the hand is so surely over, and has been for so many seconds.
_PATIENCE = ((0.99, 6), (0.97, 12))
_LONGEST_PATIENCE = 30


@dataclass(frozen=True)
class Conclusion:
    """What the referee makes of a hand.

    `open` says that the hand surely goes on, and `sure` that its winner is beyond doubt.
    `final` says that its ending is to be written, sure or not. `withheld` is a card that
    may yet turn out to be no play.
    """

    guess: HandGuess
    open: bool
    sure: bool
    final: bool
    withheld: str | None = None


def conclusions_of(
    chances: Chances, seen: Collection[Sighting], ended: Collection[int], now: float, *, last: bool
) -> Iterator[Conclusion]:
    """The best story's hands, as far as the first whose end is in doubt.

    `ended` are the hands that the book has as over. A passing doubt does not reopen them.
    """
    best = chances[0][1]
    for guess in best.hands:
        winners = [(chance, _winner(hypothesis, guess)) for chance, hypothesis in chances]
        over = sum(chance for chance, winner in winners if winner is not None)
        agreed = sum(chance for chance, winner in winners if winner == guess.winner)
        waited = now - guess.ended
        later = guess is not best.hand
        # People who have tapped for a later hand will not wait.
        urgent = last or (later and best.hand.heard)
        due = (
            urgent
            or (later and len(best.hand.tricks) > 1)
            or waited >= _LONGEST_PATIENCE
            or (
                any(over >= o and waited >= w for o, w in _PATIENCE) and _is_tidy(best, guess, seen)
            )
        )
        stays = over >= SURE and (due or guess.number in ended)
        final = guess.winner is not None and (agreed >= SURE or urgent or stays)
        sure = final and (agreed >= _NOT_WORTH_ASKING * over or not due)
        withheld = None if final or last else _doubtful_card(chances, guess)
        yield Conclusion(guess, 1 - over >= SURE, sure, final, withheld)
        if not final:
            return


def _is_tidy(hypothesis: Hypothesis, guess: HandGuess, seen: Collection[Sighting]) -> bool:
    """A face-up card that still lies there unexplained may be a play after all."""
    played = {card.id for hand in hypothesis.hands for _, card in hand.plays()}
    lying = (s for s in seen if isinstance(s, CardSighting) and s.candidates and not s.left)
    return all(card.time < guess.ended or card.id in played or card.real < 0.5 for card in lying)


def _winner(hypothesis: Hypothesis, guess: HandGuess) -> int | None:
    return next((hand.winner for hand in hypothesis.hands if hand.number == guess.number), None)


def _doubtful_card(chances: Chances, guess: HandGuess) -> str | None:
    latest = guess.tricks[-1].cards[-1].id if guess.tricks else None
    played = (
        c
        for c, hypothesis in chances
        if any(card.id == latest for _, card in hypothesis.hand.plays())
    )
    return latest if latest and sum(played) < _PLAYED else None
