"""Scores a simulated game, answering the referee's questions truly, and checks the result."""

from __future__ import annotations

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np

from kiebitz.engine import Award, Call, Hand, Line, Outcome, Play, Raise, Take
from kiebitz.simulator.scripting import Script
from kiebitz.table.book import (
    AnswerQuestion,
    Book,
    DenyHand,
    Entry,
    HandLog,
    Opening,
    Question,
    ReplaceCall,
    Tap,
)
from kiebitz.table.referee import DEFAULT_HABITS, Habits
from kiebitz.table.scoring import Report, Scorer
from kiebitz.vision import Sighting
from kiebitz.vision.tracking import TICK_SECONDS

_ANSWER_AFTER_SECONDS = 3.0
_STILL_MEANT_SECONDS = 10.0  # after a hand's end, a question is still about that hand
_SAME_PLAY_SECONDS = 5  # between an entry and the true play, at most
_LATE_RAISE_SECONDS = 1  # after a hand's end, a raise still belongs to it


@dataclass(frozen=True)
class ScoredGame:
    """What truly happened in a simulated game, beside what the scorer wrote down."""

    script: Script
    book: Book

    @property
    def sheet(self) -> list[tuple[tuple[int, ...], int]]:
        return _sheet(log.hand for log in _counted(self.book))

    @property
    def true_sheet(self) -> list[tuple[tuple[int, ...], int]]:
        return _sheet(self.script.game.hands)

    @property
    def right(self) -> bool:
        """Whether every hand has its true winner and points."""
        return self.sheet == self.true_sheet

    @property
    def right_or_asked(self) -> bool:
        """Whether every hand is right or was asked about, and none is missing from the sheet."""
        true = self.true_sheet
        matched = {0}  # how many of the true hands the sheet so far may stand for
        for log in _counted(self.book):
            line = _sheet([log.hand])
            if log.questions_asked:  # about a true hand, or about one that was never played
                matched |= {count + 1 for count in matched}
            elif line:
                matched = {count + 1 for count in matched if true[count : count + 1] == line}
        return len(true) in matched

    @property
    def questions(self) -> int:
        return self.book.questions_asked

    @property
    def unsure(self) -> int:
        return sum(len(log.unsure) for log in self.book.hand_logs)

    @property
    def cards_right(self) -> int:
        """The plays that stand in the book with their true seat and card, at about their time."""
        entries = [entry for log in self.book.hand_logs for entry in log.cards.values()]
        return sum(
            any(
                abs(entry.time - play.rested) < _SAME_PLAY_SECONDS
                and cast("Play", entry.fact).seat == play.seat
                and cast("Play", entry.fact).card == play.card
                for entry in entries
            )
            for play in self.script.plays
        )

    @property
    def invented_raises(self) -> int:
        """Raises that the camera entered, beyond those of the hand that was then being played."""
        entered = Counter(
            _hand_at(self.script, entry.time - _LATE_RAISE_SECONDS)
            for log in self.book.hand_logs
            for entry in log.calls
            if not entry.by_people
            and (isinstance(entry.fact, Raise) or getattr(entry.fact, "face_down", False))
        )
        hands = self.script.game.hands
        return sum(
            max(0, count - _count_raises(hands[number])) for number, count in entered.items()
        )


def _counted(book: Book) -> list[HandLog]:
    return [log for log in book.hand_logs if not log.is_struck]


def _sheet(hands: Iterable[Hand]) -> list[tuple[tuple[int, ...], int]]:
    won = ((hand, hand.outcome) for hand in hands if hand.outcome)
    return [(hand.columns_of(outcome.side), outcome.points) for hand, outcome in won]


def _count_raises(hand: Hand) -> int:
    return sum(bid.seat is not None for bid in hand.bids)


def score_script(
    script: Script,
    reports: Iterable[Report],
    *,
    answering: bool = True,
    habits: Habits = DEFAULT_HABITS,
) -> ScoredGame:
    """Runs the scorer over a camera's reports of a script, with the script's own taps."""
    lines = (Line(number, call, time) for number, (time, call) in enumerate(script.taps, 1))
    scorer = Scorer(Opening(script.rules, dealer=script.dealer), lines, script.seats, habits)
    now, first_shown = 0.0, dict[int, float]()
    for report in reports:
        scorer.take(report)
        now = report.time
        while answering and (asked := scorer.book.question):
            first_shown.setdefault(asked.slot, now)
            is_read = now >= first_shown[asked.slot] + _ANSWER_AFTER_SECONDS
            if not (answer := is_read and _answer(script, scorer.book, asked, now)):
                break
            scorer.table.tap(answer, now)
    scorer.table.see((), now, last=True)
    while answering and (asked := scorer.book.question):
        scorer.table.tap(cast("Tap", _answer(script, scorer.book, asked, math.inf)), now)
    return ScoredGame(script, scorer.finish())


def _answer(script: Script, book: Book, asked: Entry, now: float) -> Tap | None:
    """What the players tap, or nothing while the hand that is asked about is still going on."""
    finished = bisect(script.hand_ends, now)
    if cast("Question", asked.fact).topic != "unseen":
        meant = _hand_at(script, asked.time - _STILL_MEANT_SECONDS)
        return _true_answer(script, book, asked, meant) if meant < finished else None
    # Its time is only an estimate, so they go by its line on the sheet.
    earlier = sum(bool(log.hand.outcome) for log in _counted(book) if log.number < asked.hand)
    if earlier < finished:
        return _true_answer(script, book, asked, earlier)
    is_under_way = any(play.hand == earlier and play.rested < now for play in script.plays)
    return None if is_under_way and book.last.number == asked.hand else DenyHand(asked.slot)


def _hand_at(script: Script, time: float) -> int:
    return min(bisect(script.hand_ends, time), len(script.hand_ends) - 1)


def _true_answer(script: Script, book: Book, asked: Entry, meant: int) -> Tap:
    question, log = cast("Question", asked.fact), book.hand_log(asked.hand)
    if question.topic == "card":
        entry = log.by_referee_key[question.about]
        play = cast("Play", entry.fact)
        own = (p for p in script.plays if p.seat == play.seat)
        true = Play(play.seat, min(own, key=lambda p: abs(p.rested - entry.time)).card)
        if true in question.answers:
            return AnswerQuestion(asked.slot, question.answers.index(true))
        return (
            AnswerQuestion(asked.slot, None) if entry.by_people else ReplaceCall(entry.slot, true)
        )
    hand = script.game.hands[meant]
    fitting = (choice for choice, answer in enumerate(question.answers) if _is_true(answer, hand))
    return AnswerQuestion(asked.slot, next(fitting, None))


def _is_true(answer: Call, hand: Hand) -> bool:
    outcome = cast("Outcome", hand.outcome)
    names_a_winner = getattr(answer, "seat", None) in hand.seats_of(outcome.side)
    if isinstance(answer, Award):
        return names_a_winner and answer.points == outcome.points
    return names_a_winner == isinstance(answer, Take)


def as_reports(sightings: Iterable[tuple[float, Sighting]], seconds: float) -> list[Report]:
    """Simulated sightings, with the ticks that a camera would give between them."""
    ticks = [Report(time, time) for time in np.arange(0, seconds, TICK_SECONDS).tolist()]
    return sorted([*(Report(t, t, [seen]) for t, seen in sightings), *ticks], key=lambda r: r.time)


def slowed(reports: Iterable[Report], seconds: float) -> Iterator[Report]:
    """Delays reports as if each key frame took so much longer. They queue up, as they do live."""
    free = 0.0
    for report in reports:
        free = max(free, report.ready) + seconds * report.is_key_frame
        yield report._replace(ready=free)
