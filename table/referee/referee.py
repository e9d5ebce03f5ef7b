"""Runs the search over the last hand or two, and writes the best hypothesis into the book.

docs/referee.md explains how it reasons.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from kiebitz.engine import Announce, Call
from kiebitz.table.book import CAMERA, Book, Entry, HandLog, Opening, after_changes
from kiebitz.table.referee.beam_search import BeamSearch, Ranking, in_likeliest_hand
from kiebitz.table.referee.blackouts import (
    LONGEST_THINK_SECONDS,
    TimeUnseen,
    blackouts_among,
    lasting_blackout,
)
from kiebitz.table.referee.book_changes import BookChanges
from kiebitz.table.referee.events import CallEntered, events_of
from kiebitz.table.referee.habits import Habits
from kiebitz.table.referee.hand_guess import LONG_AGO, HandGuess
from kiebitz.table.referee.hand_over import Conclusion, conclude
from kiebitz.table.referee.hidden_raises import doubt_about_raises
from kiebitz.table.referee.hidden_tricks import doubt_about_tricks
from kiebitz.table.referee.hypothesis import Hypothesis
from kiebitz.table.referee.questions import Doubt
from kiebitz.table.referee.seat_bearings import SeatBearings, possible_bearings
from kiebitz.table.referee.thin_evidence import doubt_about_ending
from kiebitz.table.referee.transitions import Transitions
from kiebitz.vision import Blackout, Sighting

# Earlier hands are no longer revised once a hand has so surely reached this trick.
_FREEZE_IN_TRICK, _FREEZE_CHANCE = 3, 0.99
_MOST_EARLIER_HANDS = 2
_BEFORE_FIRST_CARD_SECONDS = 1.0  # for which sightings are kept when earlier hands are frozen


@dataclass(frozen=True)
class _Window:
    """What may still be revised: the hands from `first_hand` on, and the sightings that count.

    `ended_at` is when the hand before ended, and `dealt_at` when the deal was over, if known.
    """

    first_hand: int
    ended_at: float = LONG_AGO
    bearings: SeatBearings | None = None
    dealt_at: float = LONG_AGO

    def includes(self, sighting: Sighting) -> bool:
        time = sighting.until if isinstance(sighting, Blackout) else sighting.time
        return time > max(self.ended_at, self.dealt_at)


class Referee:
    def __init__(self, book: Book, habits: Habits, seats: Sequence[float] | None = None) -> None:
        """What is in the book already is fixed, since the sightings behind it are gone."""
        self._habits = habits
        self._measured_bearings, self._entries_at_start = seats, len(book.entries)
        self._window = _Window(book.running.number)
        self._sightings: dict[str, Sighting] = {}
        self._search: BeamSearch | None = None
        self._searched_book: Book | None = None
        self._lasting: Blackout | None = None
        self._stopped_at = LONG_AGO  # when the camera said that it would see no more
        self._written: dict[int, tuple[HandLog, Conclusion]] = {}  # hands that need no change

    def notice(self, sighting: Sighting) -> None:
        """Takes a new or updated sighting, for the next `review`."""
        if self._window.includes(sighting):
            self._sightings[sighting.id] = sighting
            self._searched_book, self._stopped_at = None, LONG_AGO

    def review(self, book: Book, now: float, *, last: bool = False) -> Book:
        """The book as the referee now believes it. `last` says that the camera will see no more."""
        self._follow_book(book)
        if not self._sightings:
            return book
        if last:
            self._stopped_at = now
        # Until play goes on, or the answer to one last question would withdraw the others.
        last = last or _last_tapped_at(book) <= self._stopped_at
        lasting = lasting_blackout(self._sightings.values(), now)
        if self._search is None or book is not self._searched_book or lasting != self._lasting:
            self._search = self._updated_search(book, lasting)
            self._searched_book, self._lasting = book, lasting
        now = lasting.time if lasting else now  # a silence that nobody sees is no evidence
        ranking = self._search.ranking(now)
        conclusions = self._conclude(book, ranking, now, last=last)
        latest = max(conclusions[-1].guess.number, book.last.number)
        book = self._write(book, conclusions, self._search.transitions, latest)
        self._freeze_earlier_hands(ranking, conclusions)
        return book

    def prepare_for_call(self, book: Book, call: Call, now: float) -> tuple[Book, int]:
        """Ends or reopens a hand if the coming call shows that it must. Names the call's hand."""
        self._follow_book(book)
        if not self._sightings:
            return book, 0
        coming = CallEntered(now, call, None, secret=True)
        lasting = lasting_blackout(self._sightings.values(), now)
        self._search, self._searched_book = self._updated_search(book, lasting, coming), None
        number, ranking = in_likeliest_hand(self._search.ranking(now))
        conclusions = self._conclude(book, ranking, now, last=False)
        reopened = number < book.running.number and not conclusions[-1].is_over
        last_hand = book.last.number if reopened else number - 1
        return self._write(book, conclusions, self._search.transitions, last_hand), number

    def _is_fixed(self, entry: Entry) -> bool:
        return entry.by_people or entry.seq <= self._entries_at_start

    def _logs(self, book: Book) -> list[HandLog]:
        first = self._window.first_hand
        return list(map(book.hand_log, range(first, max(first, book.running.number) + 1)))

    # Searching

    def _updated_search(
        self, book: Book, lasting: Blackout | None, *coming: CallEntered
    ) -> BeamSearch:
        logs = self._logs(book)
        fixed = [e for log in logs for e in log.slots.values() if self._is_fixed(e)]
        keyed = [(entry, entry.evidence.key) for entry in fixed if entry.evidence]
        transitions = Transitions(
            logs[0].opening.rules,
            self._habits,
            tight_sides=_tight_sides(logs),
            struck_out=frozenset((entry.hand, key) for entry, key in keyed if entry.fact is None),
        )
        calls = [*(call for log in logs for call in self._fixed_calls(log)), *coming]
        events = events_of(self._sightings.values(), calls, {key for _, key in keyed}, lasting)
        # There is no event if people have struck out all that was seen.
        first = min(
            seen.since if isinstance(seen, TimeUnseen) else seen.time
            for seen in events or self._sightings.values()
        )
        initial, search = self._initial(transitions, logs[0].opening, first), self._search
        if not search or (search.transitions, search.initial) != (transitions, initial):
            search = BeamSearch(transitions, initial)
        search.update(events)
        return search

    def _fixed_calls(self, log: HandLog) -> Iterator[CallEntered]:
        # In Blind nothing that the referee does may depend on the secret, until it is public.
        blind = log.opening.rules.secret and not log.hand.outcome
        for entry in filter(self._is_fixed, log.calls):
            assert entry.call
            secret = blind and isinstance(entry.call, Announce)
            picture = entry.evidence.picture if entry.evidence else None
            tapped = entry.by_people and not entry.evidence
            yield CallEntered(entry.time, entry.call, log.number, picture, secret, tapped)

    def _initial(
        self, transitions: Transitions, opening: Opening, first_event: float
    ) -> list[Hypothesis]:
        """The hypotheses before any event: one for each way in which the players may sit."""
        habits, window, since = self._habits, self._window, self._window.ended_at
        if since == LONG_AGO:  # then the first event is taken to come after a usual deal
            since = first_event - habits.deal_wait.after - habits.deal_wait.median
        hand = transitions.new_hand(window.first_hand, opening.dealer)
        ways = possible_bearings(
            transitions.rules, habits, self._measured_bearings, window.bearings
        )
        return [
            Hypothesis(weight, habits, bearings, hand, since, window.ended_at, habits.deal_wait)
            for bearings, weight in ways.items()
        ]

    # Writing

    def _conclude(
        self, book: Book, ranking: Ranking, now: float, *, last: bool
    ) -> list[Conclusion]:
        closed = {log.number for log in self._logs(book) if log.hand.outcome}
        sightings = self._sightings.values()

        def unweighed(guess: HandGuess) -> Doubt:
            blackouts = blackouts_among(sightings)
            return (
                doubt_about_raises(book, blackouts, guess)
                | doubt_about_tricks(book, blackouts, guess)
                | doubt_about_ending(book, blackouts, guess)
            )

        return list(conclude(ranking, sightings, closed, now, unweighed, last=last))

    def _write(
        self, book: Book, conclusions: list[Conclusion], transitions: Transitions, last_hand: int
    ) -> Book:
        by_number = {conclusion.guess.number: conclusion for conclusion in conclusions}
        for number in range(self._window.first_hand, last_hand + 1):
            conclusion = by_number.get(number) or Conclusion(
                transitions.new_hand(number, 0), goes_on=True, is_over=False
            )
            log = book.hand_log(number)
            if self._written.get(number) == (log, conclusion):
                continue
            hand = BookChanges(log, conclusion, transitions.odds, self._sightings, self._is_fixed)
            if changes := hand.changes():
                book = after_changes(book, changes, CAMERA)
            self._written[number] = book.hand_log(number), conclusion
        return book

    # Moving the window on

    def _freeze_earlier_hands(self, ranking: Ranking, conclusions: list[Conclusion]) -> None:
        """Stops revising the hands before one that is well under way."""
        best = ranking[0][1]
        if not best.earlier or not all(c.is_over for c in conclusions[: len(best.earlier)]):
            return
        agreed = sum(chance for chance, other in ranking if other.hand.number == best.hand.number)
        if len(best.hand.tricks) >= _FREEZE_IN_TRICK and agreed > _FREEZE_CHANCE:
            self._begin_window_with(best.hand, best)
        elif len(best.earlier) > _MOST_EARLIER_HANDS:
            self._begin_window_with(best.earlier[1], best)

    def _begin_window_with(self, guess: HandGuess, hypothesis: Hypothesis) -> None:
        # What fell between the two hands is dropped, or it would need explaining once more.
        ended_at = hypothesis.hands[hypothesis.hands.index(guess) - 1].ended_at
        # But the hand may have begun in a blackout, whatever this hypothesis says.
        blackouts = blackouts_among(self._sightings.values())
        hidden = (b.time for b in blackouts if guess.began_at - b.until < LONGEST_THINK_SECONDS)
        dealt_at = max(ended_at, min([guess.began_at - _BEFORE_FIRST_CARD_SECONDS, *hidden]))
        self._set_window(_Window(guess.number, ended_at, hypothesis.bearings, dealt_at))

    def _follow_book(self, book: Book) -> None:
        """Moves the window past a new seating, a game won by penalty, or struck or unseen hands."""
        if not self._sightings:
            self._window = replace(self._window, first_hand=book.running.number)
        for before, log in pairwise(self._logs(book)):
            seated = [entry.time for entry in log.in_force(Opening) if entry.by_people]
            by_penalty = before.hand.is_over and not before.hand.outcome
            if seated or by_penalty or before.is_struck:
                ended = [entry.time for entry in before.calls[-1:]] or seated
                abandoned = seated if not before.hand.outcome else []
                ended_at = max(ended + abandoned)
                # The cards that ended a struck hand would otherwise end the next one too.
                pause = self._habits.between_hands_seconds if before.is_struck else 0
                self._set_window(_Window(log.number, ended_at, dealt_at=ended_at + pause))

    def _set_window(self, window: _Window) -> None:
        self._window, self._searched_book, self._written = window, None, {}
        self._sightings = {key: s for key, s in self._sightings.items() if window.includes(s)}


def _last_tapped_at(book: Book) -> float:
    return max((entry.time for entry in book.last.calls if entry.by_people), default=0)


def _tight_sides(logs: list[HandLog]) -> dict[int, int | None]:
    """The side that is gespannt, and must hold or fold, from each hand on in which that changes."""
    sides = {log.number: log.dealt.bid.answering_side if log.dealt.bid else None for log in logs}
    return {n: side for n, side in sides.items() if n - 1 not in sides or sides[n - 1] != side}
