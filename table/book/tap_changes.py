"""Applies a tap to the book: the checks, and the entries that it makes."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from kiebitz.engine import (
    AlreadyPunished,
    Award,
    Call,
    Challenge,
    Concede,
    Fold,
    Hand,
    Hold,
    Penalty,
    Play,
    Raise,
    TooManyCalls,
)
from kiebitz.table.book.book import Book
from kiebitz.table.book.call_changes import (
    MOMENT,
    add_raise,
    answer_question,
    insert_call,
    replace_call,
    set_outcome,
)
from kiebitz.table.book.derived import after_changes
from kiebitz.table.book.entries import Change, Present, Verb
from kiebitz.table.book.fouls import penalties_left
from kiebitz.table.book.game_changes import deny_hand, game_changes
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.seating_changes import change_seating
from kiebitz.table.book.taps import (
    AddRaise,
    AnswerQuestion,
    ChangeSeating,
    Correction,
    DenyHand,
    EnterCall,
    GameTap,
    InsertCall,
    Redo,
    ReplaceCall,
    SetOutcome,
    SetPresent,
    StaleTap,
    Tap,
    Undo,
)
from kiebitz.table.book.undo import Step

MOST_CALLS = 150  # in a hand, which takes about 25. The call that ends it is always let in.


def asked_stake(hand: Hand) -> int:
    """The stake with any open raise, so that each raise changes it."""
    return hand.bid.to if hand.bid else hand.stake


def hand_log_for(book: Book, call: Call) -> HandLog:
    """Where a call goes that names no hand: the last hand may still take it, though it is over."""
    last = book.last
    return last if not last.is_struck and last.hand.belongs(call) else book.running


def apply_tap(book: Book, tap: Tap, time: float, origin: str) -> Book:
    """The book after a tap. Raises `StaleTap`, or the engine's `Refusal`."""
    verb: Verb = "undo" if isinstance(tap, Undo) else "redo" if isinstance(tap, Redo) else "say"
    changes = _changes(book, tap, time)
    after = after_changes(book, changes, origin, verb)
    if isinstance(tap, EnterCall | Correction):
        _check_calls(book.hand_log(changes[0].hand), after.hand_log(changes[0].hand), changes)
    return after


def _changes(book: Book, tap: Tap, time: float) -> list[Change]:
    if isinstance(tap, GameTap):
        return game_changes(book, tap, time)
    match tap:
        case EnterCall():
            return _enter_call(book, tap, time)
        case ReplaceCall():
            return replace_call(book, tap)
        case InsertCall():
            return insert_call(book, tap, time)
        case AddRaise():
            return add_raise(book, tap)
        case SetOutcome():
            return set_outcome(book, tap, time)
        case ChangeSeating():
            return change_seating(book, tap, time)
        case SetPresent(names):
            return [Change(book.running.number, time, Present(names))]
        case AnswerQuestion():
            return answer_question(book, tap)
        case DenyHand():
            return deny_hand(book, tap, time)
        case Undo(number):
            return [entry.changed_to(old) for entry, old in _step(book.steps.undo, number).edits]
        case Redo(number):
            return [e.changed_to(e.fact) for e, _ in _step(book.steps.redo, number).edits]
        case _:
            assert_never(tap)


def _enter_call(book: Book, tap: EnterCall, time: float) -> list[Change]:
    log = hand_log_for(book, tap.call) if tap.hand is None else book.running
    about_the_stake = isinstance(tap.call, Raise | Hold | Fold | Concede | Challenge)
    if tap.hand not in (None, log.number):
        raise StaleTap
    if about_the_stake and tap.stake not in (None, asked_stake(log.hand)):
        raise StaleTap
    calls = [tap.call, *filter(None, [tap.then])]
    if isinstance(tap.call, Play) and tap.call.seat == log.hand.turn:
        calls[0] = replace(tap.call, out_of_turn=False)
    log.hand.after(*calls)
    time = max([time, *(entry.time + MOMENT for entry in log.calls[-1:])])
    return [Change(log.number, time + place * MOMENT, call) for place, call in enumerate(calls)]


def _check_calls(before: HandLog, after: HandLog, changes: list[Change]) -> None:
    """Refuses a call that is itself against the rules. What it upsets is only reported."""
    new = after.entries[len(before.entries) :]
    for entry, refusal in after.misfits:
        if entry in new:
            raise refusal
    ends_the_hand = after.hand.is_over and not before.hand.is_over
    if len(after.calls) > max(MOST_CALLS, len(before.calls)) and not ends_the_hand:
        raise TooManyCalls(MOST_CALLS)
    for change in changes:
        if isinstance(call := change.fact, Penalty | Award) and call.for_foul and not change.slot:
            side = before.hand.side_of(call.seat) ^ isinstance(call, Award)
            if penalties_left(before, call.for_foul, before.hand.seats_of(side)[0]) < 1:
                raise AlreadyPunished


def _step(step: Step | None, number: int | None) -> Step:
    if step is None or number not in (None, step.number):
        raise StaleTap
    return step
