"""What people can ask of the book, and the entries that each wish takes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never

from kiebitz.engine import Announce, Award, Call, Challenge, Concede, Fold, Hand, Hold, Raise, Rules
from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import Change, Entry, Opening, Question, Verb
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.undo import Step

MOMENT = 0.001  # between two stamps that only have to keep their order


class StaleTap(Exception):
    """The table has moved on since the screen was drawn. Nothing was changed."""


@dataclass(frozen=True, slots=True)
class EnterCall:
    """A new call. `hand` and `stake` are the running hand and its `asked_stake`, as shown."""

    call: Call
    hand: int | None = None
    stake: int | None = None


@dataclass(frozen=True, slots=True)
class ReplaceCall:
    """Replaces the call in a slot of any hand. `None` strikes it out."""

    slot: int
    call: Call | None


@dataclass(frozen=True, slots=True)
class InsertCall:
    """A call that was forgotten: before the one in that slot, or at the hand's end."""

    hand: int
    call: Call
    before: int | None = None


@dataclass(frozen=True, slots=True)
class SetOutcome:
    """The table's word on any hand: that side won so many points."""

    hand: int
    side: int
    points: int


@dataclass(frozen=True, slots=True)
class ChangeSeating:
    """Rules, names and dealer, from the running hand on or for a new game."""

    rules: Rules
    names: tuple[str, ...] = ()
    dealer: int = 0
    new_game: bool = False


@dataclass(frozen=True, slots=True)
class AnswerQuestion:
    """Picks one of the answers to the question in that slot. `None` leaves the referee's guess."""

    slot: int
    choice: int | None


@dataclass(frozen=True, slots=True)
class Undo:
    """`step` is the number of the step that the screen offered to take back."""

    step: int | None = None


@dataclass(frozen=True, slots=True)
class Redo:
    step: int | None = None


Tap: TypeAlias = (
    EnterCall | ReplaceCall | InsertCall | SetOutcome | ChangeSeating | AnswerQuestion | Undo | Redo
)


def asked_stake(hand: Hand) -> int:
    """The stake with any open raise, so that each raise changes it."""
    return hand.bid.to if hand.bid else hand.stake


def apply_tap(book: Book, tap: Tap, time: float, origin: str) -> Book:
    """The book after a wish. Raises `StaleTap`, or the engine's `Refusal`."""
    verb: Verb = "undo" if isinstance(tap, Undo) else "redo" if isinstance(tap, Redo) else "say"
    changes = _changes(book, tap, time)
    after = book.after(changes, origin, verb)
    if isinstance(tap, ReplaceCall | InsertCall | SetOutcome):
        _check_fit(after.hand_log(changes[0].hand), len(book.entries) + 1)
    return after


def _changes(book: Book, tap: Tap, time: float) -> list[Change]:
    match tap:
        case EnterCall():
            return [_entered(book, tap, time)]
        case ReplaceCall(slot, call):
            entry = book.entry(slot)
            if entry is None or not any(e.call for e in book.hand_log(entry.hand).history(slot)):
                raise StaleTap
            return [_vouched(entry, call)]
        case InsertCall(hand, call, before):
            return [Change(hand, _stamp(_log(book, hand), before, time), call)]
        case SetOutcome(hand, side, points):
            log = _log(book, hand)
            award = Award(log.hand.seats_of(side)[0], points)
            earlier = [entry.changed_to(award) for entry in log.standing(Award)]
            return earlier[-1:] or [Change(hand, _stamp(log, None, time), award)]
        case ChangeSeating():
            return [_seated(book, tap, time)]
        case AnswerQuestion():
            return _answered(book, tap)
        case Undo(number):
            return [entry.changed_to(old) for entry, old in _step(book.steps.undo, number).edits]
        case Redo(number):
            return [e.changed_to(e.fact) for e, _ in _step(book.steps.redo, number).edits]
        case _:
            assert_never(tap)


def hand_log_for(book: Book, call: Call) -> HandLog:
    """Where a call goes that names no hand: the deciding trick can still be overruled."""
    last = book.last
    return last if last.hand.outcome and last.hand.belongs(call) else book.running


def _entered(book: Book, tap: EnterCall, time: float) -> Change:
    log = hand_log_for(book, tap.call) if tap.hand is None else book.running
    about_the_stake = isinstance(tap.call, Raise | Hold | Fold | Concede | Challenge)
    if tap.hand not in (None, log.number):
        raise StaleTap
    if about_the_stake and tap.stake not in (None, asked_stake(log.hand)):
        raise StaleTap
    log.hand.after(tap.call)
    return Change(log.number, max([time, *(e.time + MOMENT for e in log.calls[-1:])]), tap.call)


def _log(book: Book, number: int) -> HandLog:
    if not 0 < number <= book.running.number:
        raise StaleTap
    return book.hand_log(number)


def _stamp(log: HandLog, before: int | None, now: float) -> float:
    times = [entry.time for entry in log.calls]
    if before is None:
        return times[-1] + MOMENT if times else now
    slots = [entry.slot for entry in log.calls]
    if before not in slots:
        raise StaleTap
    at = slots.index(before)
    return times[at] - (min(MOMENT, (times[at] - times[at - 1]) / 2) if at else MOMENT)


def _vouched(entry: Entry, call: Call | None) -> Change:
    """A card that people have named is no longer unsure."""
    evidence = entry.evidence and replace(entry.evidence, unsure=False)
    return replace(entry.changed_to(call), evidence=evidence)


def _check_fit(log: HandLog, seq: int) -> None:
    """Refuses a correction that is itself against the rules. What it upsets is only reported."""
    for entry, refusal in log.misfits:
        if entry.seq == seq:
            raise refusal


def _seated(book: Book, tap: ChangeSeating, time: float) -> Change:
    Hand.deal(tap.rules, tap.dealer)
    log = book.running
    new_game = tap.new_game or tap.rules.players != log.opening.rules.players
    if new_game and log.calls:
        log = book.hand_log(log.number + 1)
    for entry in log.standing(Announce):  # the new rules must know its Schlag
        Hand.deal(tap.rules).after(*filter(None, [entry.call]))
    opening = Opening(tap.rules, tap.names, tap.dealer, new_game or log.opening.first)
    written = [entry.changed_to(opening) for entry in log.standing(Opening)]
    return written[-1] if written else Change(log.number, time, opening)


def _answered(book: Book, tap: AnswerQuestion) -> list[Change]:
    asked = book.entry(tap.slot)
    if asked is None or not isinstance(question := asked.fact, Question):
        raise StaleTap
    if tap.choice is None:
        return [asked.changed_to(None)]
    if not 0 <= tap.choice < len(question.answers):
        raise StaleTap
    answer, guess = (
        question.answers[tap.choice],
        book.hand_log(asked.hand).keyed.get(question.about),
    )
    said = _vouched(guess, answer) if guess else Change(asked.hand, asked.time, answer)
    return [said, asked.changed_to(None)]


def _step(step: Step | None, number: int | None) -> Step:
    if step is None or number not in (None, step.number):
        raise StaleTap
    return step
