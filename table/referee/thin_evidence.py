"""Hands whose line on the sheet hangs on one card, or on none.

One stray or missed card would change such a line, and the weights are too rough to rule that out.
"""

from __future__ import annotations

from collections.abc import Sequence

from kiebitz.table.book import Book
from kiebitz.table.referee.blackouts import any_between
from kiebitz.table.referee.hand_guess import HandGuess
from kiebitz.table.referee.questions import Doubt
from kiebitz.vision import Blackout

_LONGEST_DEAL_SECONDS = 30


def doubt_about_ending(book: Book, blackouts: Sequence[Blackout], guess: HandGuess) -> Doubt:
    """Of a hand that only the camera saw end early."""
    if guess.early_end is None or guess.early_end.entered:
        return Doubt.NONE
    seen = [card.time for _, card in guess.plays() if card.id and not card.unseen]
    # What was thrown in may be left over from a hand that had ended in the dark.
    since = seen[-1] if seen else guess.ended_at - _LONGEST_DEAL_SECONDS
    if any_between(blackouts, since, guess.ended_at):
        return Doubt.WINNER | Doubt.UNSEEN
    # The card that was cut, and the backs that are dealt, look like a lead and a hand given up.
    is_gespannt = book.hand_log(guess.number).dealt.bid is not None
    if len(seen) < 2 and not (guess.has_calls or is_gespannt or (seen and guess.mats)):
        return Doubt.WINNER | Doubt.UNSEEN
    return Doubt.STAKE if _is_held_by_its_last_card(guess) else Doubt.NONE


def _is_held_by_its_last_card(guess: HandGuess) -> bool:
    """That card may as well have been thrown in, to fold."""
    if not guess.mats:
        return False
    mat, seats = guess.mats[-1], guess.seats
    later = [seats.side_of(seat) for seat, card in guess.plays() if card.time > mat.time]
    answering = seats.side_against(mat.seat)
    return guess.winner != answering and later.count(answering) == 1 and later[-1] == answering
