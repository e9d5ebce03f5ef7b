"""What people can ask of the book, and the entries that each wish takes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never

from kiebitz.engine import Announce, Award, Call, Challenge, Concede, Fold, Hand, Hold, Raise, Rules
from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import Change, Entry, Opening, Question, Verb
from kiebitz.table.book.hand_log import Page
from kiebitz.table.book.undo import Step

MOMENT = 0.001  # between two stamps that only have to keep their order


class Stale(Exception):
    """The table has moved on since the screen was drawn. Nothing was changed."""


@dataclass(frozen=True, slots=True)
class Enter:
    """A new call. `hand` and `stake` are the running hand and its `asked_stake`, as shown."""

    call: Call
    hand: int | None = None
    stake: int | None = None


@dataclass(frozen=True, slots=True)
class Fix:
    """Replaces the call in a slot of any hand. `None` strikes it out."""

    slot: int
    call: Call | None


@dataclass(frozen=True, slots=True)
class Insert:
    """A call that was forgotten: before the one in that slot, or at the hand's end."""

    hand: int
    call: Call
    before: int | None = None


@dataclass(frozen=True, slots=True)
class Amend:
    """The table's word on any hand: that side won so many points."""

    hand: int
    side: int
    points: int


@dataclass(frozen=True, slots=True)
class Sit:
    """Rules, names and dealer, from the running hand on or for a new game."""

    rules: Rules
    names: tuple[str, ...] = ()
    dealer: int = 0
    new_game: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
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


Wish: TypeAlias = Enter | Fix | Insert | Amend | Sit | Answer | Undo | Redo


def asked_stake(hand: Hand) -> int:
    """The stake with any open raise, so that each raise changes it."""
    return hand.bid.to if hand.bid else hand.stake


def granted(book: Book, wish: Wish, time: float, origin: str) -> Book:
    """The book after a wish. Raises `Stale`, or the engine's `Refusal`."""
    verb: Verb = "undo" if isinstance(wish, Undo) else "redo" if isinstance(wish, Redo) else "say"
    changes = _changes(book, wish, time)
    after = book.after(changes, origin, verb)
    if isinstance(wish, Fix | Insert | Amend):
        _check_fit(after.page(changes[0].hand), len(book.entries) + 1)
    return after


def _changes(book: Book, wish: Wish, time: float) -> list[Change]:
    match wish:
        case Enter():
            return [_entered(book, wish, time)]
        case Fix(slot, call):
            entry = book.entry(slot)
            if entry is None or not any(e.call for e in book.page(entry.hand).history(slot)):
                raise Stale
            return [_vouched(entry, call)]
        case Insert(hand, call, before):
            return [Change(hand, _stamp(_page(book, hand), before, time), call)]
        case Amend(hand, side, points):
            page = _page(book, hand)
            award = Award(page.hand.seats_of(side)[0], points)
            earlier = [entry.changed_to(award) for entry in page.standing(Award)]
            return earlier[-1:] or [Change(hand, _stamp(page, None, time), award)]
        case Sit():
            return [_seated(book, wish, time)]
        case Answer():
            return _answered(book, wish)
        case Undo(number):
            return [entry.changed_to(old) for entry, old in _step(book.steps.undo, number).edits]
        case Redo(number):
            return [e.changed_to(e.fact) for e, _ in _step(book.steps.redo, number).edits]
        case _:
            assert_never(wish)


def page_for(book: Book, call: Call) -> Page:
    """Where a call goes that names no hand: the deciding trick can still be overruled."""
    last = book.last
    return last if last.hand.outcome and last.hand.belongs(call) else book.running


def _entered(book: Book, wish: Enter, time: float) -> Change:
    page = page_for(book, wish.call) if wish.hand is None else book.running
    about_the_stake = isinstance(wish.call, Raise | Hold | Fold | Concede | Challenge)
    if wish.hand not in (None, page.number):
        raise Stale
    if about_the_stake and wish.stake not in (None, asked_stake(page.hand)):
        raise Stale
    page.hand.after(wish.call)
    return Change(page.number, max([time, *(e.time + MOMENT for e in page.calls[-1:])]), wish.call)


def _page(book: Book, number: int) -> Page:
    if not 0 < number <= book.running.number:
        raise Stale
    return book.page(number)


def _stamp(page: Page, before: int | None, now: float) -> float:
    times = [entry.time for entry in page.calls]
    if before is None:
        return times[-1] + MOMENT if times else now
    slots = [entry.slot for entry in page.calls]
    if before not in slots:
        raise Stale
    at = slots.index(before)
    return times[at] - (min(MOMENT, (times[at] - times[at - 1]) / 2) if at else MOMENT)


def _vouched(entry: Entry, call: Call | None) -> Change:
    """A card that people have named is no longer unsure."""
    evidence = entry.evidence and replace(entry.evidence, unsure=False)
    return replace(entry.changed_to(call), evidence=evidence)


def _check_fit(page: Page, seq: int) -> None:
    """Refuses a correction that is itself against the rules. What it upsets is only reported."""
    for entry, refusal in page.misfits:
        if entry.seq == seq:
            raise refusal


def _seated(book: Book, wish: Sit, time: float) -> Change:
    Hand.deal(wish.rules, wish.dealer)
    page = book.running
    new_game = wish.new_game or wish.rules.players != page.opening.rules.players
    if new_game and page.calls:
        page = book.page(page.number + 1)
    for entry in page.standing(Announce):  # the new rules must know its Schlag
        Hand.deal(wish.rules).after(*filter(None, [entry.call]))
    opening = Opening(wish.rules, wish.names, wish.dealer, new_game or page.opening.first)
    written = [entry.changed_to(opening) for entry in page.standing(Opening)]
    return written[-1] if written else Change(page.number, time, opening)


def _answered(book: Book, wish: Answer) -> list[Change]:
    asked = book.entry(wish.slot)
    if asked is None or not isinstance(question := asked.fact, Question):
        raise Stale
    if wish.choice is None:
        return [asked.changed_to(None)]
    if not 0 <= wish.choice < len(question.answers):
        raise Stale
    answer, guess = question.answers[wish.choice], book.page(asked.hand).keyed.get(question.about)
    said = _vouched(guess, answer) if guess else Change(asked.hand, asked.time, answer)
    return [said, asked.changed_to(None)]


def _step(step: Step | None, number: int | None) -> Step:
    if step is None or number not in (None, step.number):
        raise Stale
    return step
