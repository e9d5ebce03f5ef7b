"""The entries for taps that correct a hand's calls."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from kiebitz.engine import Award, Call, Deal, HandIsOver, Hold, Raise, Refusal
from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import Change, Entry, Question
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.replay import Replay
from kiebitz.table.book.taps import (
    AddRaise,
    AnswerQuestion,
    InsertCall,
    ReplaceCall,
    SetOutcome,
    StaleTap,
)

MOMENT = 0.001  # seconds between two entries that only have to keep their order


def named_log(book: Book, number: int) -> HandLog:
    """The hand that a tap names, which cannot lie beyond the running one."""
    if not 0 < number <= book.running.number:
        raise StaleTap
    return book.hand_log(number)


def replace_call(book: Book, tap: ReplaceCall) -> list[Change]:
    entry = book.entry(tap.slot)
    if entry is None or not any(e.call for e in named_log(book, entry.hand).history(tap.slot)):
        raise StaleTap
    return [_confirmed(entry, tap.call)]


def insert_call(book: Book, tap: InsertCall, now: float) -> list[Change]:
    log = named_log(book, tap.hand)
    if tap.before is None:
        return [Change(log.number, _time_at_end(log, now), tap.call)]
    slots = [entry.slot for entry in log.calls]
    if tap.before not in slots:
        raise StaleTap
    return [Change(log.number, _times_before(log, slots.index(tap.before), 1)[0], tap.call)]


def set_outcome(book: Book, tap: SetOutcome, now: float) -> list[Change]:
    log = named_log(book, tap.hand)
    award = Award(log.hand.seats_of(tap.side)[0], tap.points)
    earlier = [entry.changed_to(award) for entry in log.in_force(Award)]
    return earlier[-1:] or [Change(log.number, _time_at_end(log, now), award)]


def add_raise(book: Book, tap: AddRaise) -> list[Change]:
    """Nobody remembers when it was made, so it goes in at the first place where it fits."""
    log = named_log(book, tap.hand)
    hand, calls = log.hand, [cast("Call", entry.fact) for entry in log.calls]
    if hand.outcome is None:
        raise StaleTap
    held: list[Call] = [Raise(tap.seat), Hold(hand.seats_of(1 - hand.side_of(tap.seat))[0])]
    deal = max((place for place, call in enumerate(calls) if isinstance(call, Deal)), default=-1)
    refusals: list[Refusal] = []
    for place in range(deal + 1, len(calls)):
        replay = Replay.of(log.dealt, [*calls[:place], *held, *calls[place:]])
        if len(replay.misfits) <= len(log.misfits) and replay.hand.stake > hand.stake:
            times = _times_before(log, place, len(held))
            added = [Change(log.number, t, call) for t, call in zip(times, held, strict=True)]
            return [*added, *map(_one_point_more, log.in_force(Award))]
        refusals += replay.misfits.values()
    raise next(iter(refusals), HandIsOver())


def answer_question(book: Book, tap: AnswerQuestion) -> list[Change]:
    asked = book.entry(tap.slot)
    if asked is None or not isinstance(question := asked.fact, Question):
        raise StaleTap
    if tap.choice is None:
        return [asked.changed_to(None)]
    if not 0 <= tap.choice < len(question.answers):
        raise StaleTap
    answer = question.answers[tap.choice]
    guess = book.hand_log(asked.hand).by_referee_key.get(question.about)
    said = _confirmed(guess, answer) if guess else Change(asked.hand, asked.time, answer)
    return [said, asked.changed_to(None)]


def _one_point_more(entry: Entry) -> Change:
    award = cast("Award", entry.fact)
    return entry.changed_to(replace(award, points=min(award.points + 1, 99)))


def _time_at_end(log: HandLog, now: float) -> float:
    return log.calls[-1].time + MOMENT if log.calls else now


def _times_before(log: HandLog, place: int, count: int) -> list[float]:
    """For so many calls between the one at that place and the one before it."""
    time, gap = log.calls[place].time, MOMENT
    if place:
        gap = min(gap, (time - log.calls[place - 1].time) / (count + 1))
    return [time - gap * steps for steps in range(count, 0, -1)]


def _confirmed(entry: Entry, call: Call | None) -> Change:
    """A card that people have named is no longer unsure."""
    evidence = entry.evidence and replace(entry.evidence, unsure=False)
    return replace(entry.changed_to(call), evidence=evidence)
