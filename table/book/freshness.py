"""Whether a tap still means what its screen showed. The writer asks this, and nobody else."""

from kiebitz.engine import Deal, Outcome, Play, Raise, Take
from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import Entry, Present
from kiebitz.table.book.taps import (
    AnswerQuestion,
    DenyHand,
    EnterCall,
    Redo,
    SetPresent,
    StaleTap,
    Tap,
    Undo,
)


def check_fresh(book: Book, tap: Tap | None, seen: int) -> None:
    """Raises `StaleTap` if an entry after the first `seen` ones may have changed the tap's meaning.

    With no tap it checks for something that bears on the whole evening, such as closing it.
    """
    if seen > len(book.entries) or any(_outdates(book, e, tap) for e in book.entries[seen:]):
        raise StaleTap


def _outdates(book: Book, entry: Entry, tap: Tap | None) -> bool:
    """The camera writes all the time, so its cards outdate only taps about the trick itself."""
    match tap:
        case AnswerQuestion() | DenyHand() | Undo() | Redo():
            return False  # these name the question or the step that they mean
        case SetPresent():
            return isinstance(entry.fact, Present)
        case EnterCall(call=Play() | Take()):
            return entry.by_people or entry.hand == tap.hand
        case EnterCall():
            return entry.by_people
        case _:
            first_in_slot = book.entries[entry.slot - 1]
            return entry.by_people or isinstance(first_in_slot.fact, Outcome | Deal | Raise)
