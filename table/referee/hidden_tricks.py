"""Whether what looks like a whole hand may be only the rest of one that a blackout has hidden.

The search weighs that too, but it can only guess how far play gets in the dark. And once an answer
has closed the hand before, it can no longer join the two.
"""

from __future__ import annotations

from collections.abc import Sequence

from kiebitz.engine import LAST_TRICK
from kiebitz.table.book import Book, HandLog, Question
from kiebitz.table.referee.blackouts import LONGEST_THINK_SECONDS, any_between
from kiebitz.table.referee.hand_guess import HandGuess
from kiebitz.table.referee.questions import Doubt
from kiebitz.vision import Blackout

_SHORTEST_DEAL_SECONDS = 12  # from the end of one hand to the lead of the next


def doubt_about_tricks(book: Book, blackouts: Sequence[Blackout], guess: HandGuess) -> Doubt:
    room = LAST_TRICK + 1 - len(guess.takers)  # for tricks before those that it has
    if guess.announced or guess.number == 1 or not room:
        return Doubt.NONE
    before = book.hand_log(guess.number - 1)
    ended_at = max((entry.time for entry in before.calls), default=guess.began_at)
    may_go_on = _was_asked_as_unseen(before) and _tricks_seen(before) <= room
    earliest = ended_at if may_go_on else ended_at + _SHORTEST_DEAL_SECONDS
    since = max(earliest, guess.began_at - LONGEST_THINK_SECONDS)
    hidden = since < guess.began_at and any_between(blackouts, since, guess.began_at)
    return Doubt.STAKE | Doubt.UNSEEN if hidden else Doubt.NONE


def _was_asked_as_unseen(log: HandLog) -> bool:
    return any(isinstance(e.fact, Question) and e.fact.topic == "unseen" for e in log.entries)


def _tricks_seen(log: HandLog) -> int:
    seen = [entry for entry in log.cards.values() if entry.evidence and entry.evidence.picture]
    return len(seen) // log.opening.rules.players
