"""The referee keeps a few stories of the last hand or two, and writes the best into the book.

docs/referee.md explains how it reasons.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from kiebitz.engine import Announce, Call
from kiebitz.table.book import CAMERA, Book, Entry, HandLog, Opening
from kiebitz.table.referee.beam_search import BeamSearch
from kiebitz.table.referee.book_changes import BookChanges
from kiebitz.table.referee.events import CallEntered, in_order
from kiebitz.table.referee.habits import DEAL, Seats, seatings
from kiebitz.table.referee.hand_over import Chances, Conclusion, conclusions_of
from kiebitz.table.referee.hypothesis import LONG_AGO, HandGuess, Hypothesis
from kiebitz.table.referee.transitions import Transitions
from kiebitz.vision import Sighting

_A_MOMENT = 1.0  # seconds


@dataclass(frozen=True)
class _Start:
    """The first hand that may still be revised, and when the one before it ended.

    Sightings count from then on, or from after the deal if that is `known`.
    """

    hand: int
    time: float = LONG_AGO
    seats: Seats | None = None
    known: float = LONG_AGO

    def takes(self, sighting: Sighting) -> bool:
        return sighting.time > max(self.time, self.known)


def _deciding(log: HandLog) -> int | None:
    return 1 - log.dealt.bid.side if log.dealt.bid else None


class Referee:
    def __init__(self, book: Book, seats: Sequence[float] | None = None) -> None:
        """What is in the book already stands, since the sightings behind it are gone."""
        self._measured, self._inherited = seats, len(book.entries)
        self._start = _Start(book.running.number)
        self._sightings: dict[str, Sighting] = {}
        self._beam: BeamSearch | None = None
        self._followed: Book | None = None
        self._written: tuple[Book, list[Conclusion]] | None = None

    def notice(self, sighting: Sighting) -> None:
        if self._start.takes(sighting):
            self._sightings[sighting.id] = sighting
            self._followed = None

    def review(self, book: Book, now: float, *, last: bool = False) -> Book:
        """The book as the referee now believes it."""
        self._skip_settled(book)
        if not self._sightings:
            return book
        if self._beam is None or book is not self._followed:
            self._beam, self._followed = self._follow(book), book
        chances = self._beam.chances(now)
        conclusions = self._conclusions(book, chances, now, last)
        if not (self._written and self._written[0] is book and self._written[1] == conclusions):
            latest = max(conclusions[-1].guess.number, book.last.number)
            book = self._write(book, conclusions, self._beam.transitions, latest)
            self._written = book, conclusions
        self._settle(chances, conclusions)
        return book

    def prepare_for_call(self, book: Book, call: Call, now: float) -> tuple[Book, int]:
        """A call may itself show that a hand is over. Ends it if so, and names the call's hand."""
        self._skip_settled(book)
        if not self._sightings:
            return book, 0
        self._beam, self._followed = (
            self._follow(book, CallEntered(now, call, None, sealed=True)),
            None,
        )
        chances = self._beam.chances(now)
        number, conclusions = (
            chances[0][1].hand.number,
            self._conclusions(book, chances, now, False),
        )
        return self._write(book, conclusions, self._beam.transitions, number - 1), number

    def _conclusions(
        self, book: Book, chances: Chances, now: float, last: bool
    ) -> list[Conclusion]:
        ended = {log.number for log in self._logs(book) if log.hand.outcome}
        return list(conclusions_of(chances, self._sightings.values(), ended, now, last=last))

    def _stands(self, entry: Entry) -> bool:
        return entry.by_people or entry.seq <= self._inherited

    def _logs(self, book: Book) -> list[HandLog]:
        numbers = range(self._start.hand, max(self._start.hand, book.running.number) + 1)
        return list(map(book.hand_log, numbers))

    def _follow(self, book: Book, *coming: CallEntered) -> BeamSearch:
        logs = self._logs(book)
        standing = [e for log in logs for e in log.slots.values() if self._stands(e)]
        keyed = [(e, e.evidence.key) for e in standing if e.evidence]
        transitions = Transitions(
            logs[0].opening.rules,
            tight={log.number: _deciding(log) for log in logs},
            vetoes=frozenset((entry.hand, key) for entry, key in keyed if entry.fact is None),
        )
        said = [*(s for log in logs for s in self._said(log)), *coming]
        events = in_order(self._sightings.values(), said, {key for _, key in keyed})
        # There is no event if people have struck out all that was seen.
        first = min(seen.time for seen in events or self._sightings.values())
        openings, beam = self._openings(transitions, logs[0].opening, first), self._beam
        if not beam or (beam.transitions, beam.openings) != (transitions, openings):
            beam = BeamSearch(transitions, openings)
        beam.follow(events)
        return beam

    def _said(self, log: HandLog) -> Iterator[CallEntered]:
        # In Blind nothing that the referee does may depend on the secret, until it is public.
        secret = log.opening.rules.secret and not log.hand.outcome
        for entry in filter(self._stands, log.calls):
            assert entry.call
            sealed = secret and isinstance(entry.call, Announce)
            picture = entry.evidence.picture if entry.evidence else None
            yield CallEntered(entry.time, entry.call, log.number, picture, sealed)

    def _openings(
        self, transitions: Transitions, opening: Opening, first: float
    ) -> list[Hypothesis]:
        start, hand = self._start, transitions.dealt(self._start.hand, opening.dealer)
        ways = seatings(transitions.rules, self._measured)
        if start.seats in ways:
            ways = {seats: 1 if seats == start.seats else 0.001 for seats in ways}
        since = first - DEAL.after - DEAL.median if start.time == LONG_AGO else start.time
        return [
            Hypothesis(weight, seats, hand, since, start.time) for seats, weight in ways.items()
        ]

    def _write(
        self, book: Book, conclusions: list[Conclusion], transitions: Transitions, until: int
    ) -> Book:
        told = {conclusion.guess.number: conclusion for conclusion in conclusions}
        for number in range(self._start.hand, until + 1):
            log = book.hand_log(number)
            blank = Conclusion(transitions.dealt(number, 0), open=True, sure=False, final=False)
            book_changes = BookChanges(
                log, told.get(number, blank), transitions.odds, self._sightings, self._stands
            )
            if changes := book_changes.changes():
                book = book.after(changes, CAMERA)
        return book

    def _settle(self, chances: Chances, conclusions: list[Conclusion]) -> None:
        """Once a hand is well under way, those before it are no longer revised."""
        best = chances[0][1]
        if not best.earlier or not all(
            conclusion.final for conclusion in conclusions[: len(best.earlier)]
        ):
            return
        agreed = sum(
            chance for chance, hypothesis in chances if hypothesis.hand.number == best.hand.number
        )
        if len(best.hand.tricks) > 2 and agreed > 0.99:
            self._restart_with(best.hand, best)
        elif len(best.earlier) > 2:
            self._restart_with(best.earlier[1], best)

    def _restart_with(self, guess: HandGuess, hypothesis: Hypothesis) -> None:
        """What fell between the two hands is dropped, or it would need explaining once more."""
        ended = hypothesis.hands[hypothesis.hands.index(guess) - 1].ended
        self._restart(
            _Start(guess.number, ended, hypothesis.seats, max(ended, guess.began - _A_MOMENT))
        )

    def _skip_settled(self, book: Book) -> None:
        """Begins afresh where people have sat down anew, and while the camera sees nothing."""
        if not self._sightings:
            self._start = replace(self._start, hand=book.running.number)
        logs = self._logs(book)
        for before, log in pairwise(logs):
            seated = [entry.time for entry in log.standing(Opening) if entry.by_people]
            by_penalty = before.after.game.winners and not before.hand.outcome
            if seated or by_penalty:
                ended = [entry.time for entry in before.calls[-1:]] or seated
                abandoned = seated if not before.hand.outcome else []
                self._restart(_Start(log.number, max(ended + abandoned)))

    def _restart(self, start: _Start) -> None:
        self._start, self._followed = start, None
        self._sightings = {key: s for key, s in self._sightings.items() if start.takes(s)}
