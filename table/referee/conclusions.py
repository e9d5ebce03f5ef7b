"""How far the stories agree, and so what is ripe to be written."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from kiebitz.table.referee.hypothesis import Story, Tale
from kiebitz.vision import CardSighting, Sighting

Chances: TypeAlias = list[tuple[float, Story]]

SURE = 0.9

_NOT_WORTH_ASKING = 0.97  # once no more evidence will come
_PLAYED = 0.7  # the chance from which the latest card is shown
# A winner in doubt is asked for once the hand is so surely over, and has been for so many seconds.
_PATIENCE = ((0.99, 6), (0.97, 12))
_LONGEST_PATIENCE = 30


@dataclass(frozen=True)
class Finding:
    """What the referee makes of a hand.

    `open` says that the hand surely goes on, and `sure` that its winner is beyond doubt.
    `final` says that its ending is to be written, sure or not. `withheld` is a card that
    may yet turn out to be no play.
    """

    tale: Tale
    open: bool
    sure: bool
    final: bool
    withheld: str | None = None


def findings_of(
    chances: Chances, seen: Collection[Sighting], ended: Collection[int], now: float, *, last: bool
) -> Iterator[Finding]:
    """The best story's hands, as far as the first whose end is in doubt.

    `ended` are the hands that the book has as over. A passing doubt does not reopen them.
    """
    best = chances[0][1]
    for tale in best.hands:
        winners = [(chance, _winner(story, tale)) for chance, story in chances]
        over = sum(chance for chance, winner in winners if winner is not None)
        agreed = sum(chance for chance, winner in winners if winner == tale.winner)
        waited = now - tale.ended
        later = tale is not best.hand
        # People who have tapped for a later hand will not wait.
        urgent = last or (later and best.hand.heard)
        due = (
            urgent
            or (later and len(best.hand.tricks) > 1)
            or waited >= _LONGEST_PATIENCE
            or (any(over >= o and waited >= w for o, w in _PATIENCE) and _is_tidy(best, tale, seen))
        )
        stays = over >= SURE and (due or tale.number in ended)
        final = tale.winner is not None and (agreed >= SURE or urgent or stays)
        sure = final and (agreed >= _NOT_WORTH_ASKING * over or not due)
        withheld = None if final or last else _doubtful_card(chances, tale)
        yield Finding(tale, 1 - over >= SURE, sure, final, withheld)
        if not final:
            return


def _is_tidy(story: Story, tale: Tale, seen: Collection[Sighting]) -> bool:
    """A face-up card that still lies there unexplained may be a play after all."""
    played = {card.id for hand in story.hands for _, card in hand.plays()}
    lying = (s for s in seen if isinstance(s, CardSighting) and s.candidates and not s.left)
    return all(card.time < tale.ended or card.id in played or card.real < 0.5 for card in lying)


def _winner(story: Story, tale: Tale) -> int | None:
    return next((hand.winner for hand in story.hands if hand.number == tale.number), None)


def _doubtful_card(chances: Chances, tale: Tale) -> str | None:
    latest = tale.tricks[-1].cards[-1].id if tale.tricks else None
    played = (c for c, story in chances if any(card.id == latest for _, card in story.hand.plays()))
    return latest if latest and sum(played) < _PLAYED else None
