"""Whether a hand may have had a raise that is not in the book, and left no other trace."""

from __future__ import annotations

from collections.abc import Sequence

from kiebitz.engine import LAST_TRICK, Announce, Raise, refusal
from kiebitz.table.book import Book
from kiebitz.table.referee.blackouts import any_between
from kiebitz.table.referee.hand_guess import HandGuess
from kiebitz.table.referee.questions import Doubt
from kiebitz.vision import Blackout

_BEFORE_THE_LEAD_SECONDS = 8  # in which a raise may be made and held
_HANDS_LOOKED_BACK = 12  # to tell how this table raises


def doubt_about_raises(book: Book, blackouts: Sequence[Blackout], guess: HandGuess) -> Doubt:
    if _may_hide_a_raise(book, blackouts, guess):
        return Doubt.STAKE | Doubt.UNSEEN
    # People who raise though a side is gespannt may be playing to another score than the sheet's.
    dealt = book.hand_log(guess.number).dealt
    return Doubt.STAKE if any(refusal(dealt, Raise(m.seat)) for m in guess.mats) else Doubt.NONE


def _may_hide_a_raise(book: Book, blackouts: Sequence[Blackout], guess: HandGuess) -> bool:
    if not any_between(blackouts, guess.began_at - _BEFORE_THE_LEAD_SECONDS, guess.ended_at):
        return False
    dealt = book.hand_log(guess.number).dealt
    if all(refusal(dealt, Raise(seat)) for seat in range(dealt.rules.players)):
        return False
    last_cards = (card for trick in guess.tricks[LAST_TRICK:] for card in trick.cards)
    if dealt.rules.face_down_raise and (guess.ended_unseen or any(c.unseen for c in last_cards)):
        return True
    return not _raises_are_tapped(book, guess.number)


def _raises_are_tapped(book: Book, number: int) -> bool:
    """They are at a table that taps its announcements or raises, and has not raised with a mat."""
    logs = book.all_logs[max(number - _HANDS_LOOKED_BACK, 0) : number]
    entries = [entry for log in logs for entry in log.in_force(Announce | Raise)]
    return bool(entries) and all(entry.by_people for entry in entries)
