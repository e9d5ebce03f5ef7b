"""An evening's entries as immutable values, and the taps that add to them. No disk, no camera."""

from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import (
    CAMERA,
    CLERK,
    Change,
    Entry,
    Evidence,
    Fact,
    Opening,
    Question,
    compact,
    read_evidence,
    read_fact,
    write_evidence,
    write_fact,
)
from kiebitz.table.book.hand_log import Page
from kiebitz.table.book.replay import Replay
from kiebitz.table.book.schlag_and_trump import all_pairs, probable_pair
from kiebitz.table.book.taps import (
    MOMENT,
    Amend,
    Answer,
    Enter,
    Fix,
    Insert,
    Redo,
    Sit,
    Stale,
    Undo,
    Wish,
    asked_stake,
    granted,
    page_for,
)
from kiebitz.table.book.undo import Step

__all__ = [
    "CAMERA",
    "CLERK",
    "MOMENT",
    "Amend",
    "Answer",
    "Book",
    "Change",
    "Enter",
    "Entry",
    "Evidence",
    "Fact",
    "Fix",
    "Insert",
    "Opening",
    "Page",
    "Question",
    "Redo",
    "Replay",
    "Sit",
    "Stale",
    "Step",
    "Undo",
    "Wish",
    "all_pairs",
    "asked_stake",
    "compact",
    "granted",
    "page_for",
    "probable_pair",
    "read_evidence",
    "read_fact",
    "write_evidence",
    "write_fact",
]
