"""An evening's entries as immutable values, and the taps that add to them. No disk, no camera."""

from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import (
    CAMERA,
    DERIVED,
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
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.replay import Replay
from kiebitz.table.book.schlag_and_trump import all_pairs, probable_pair
from kiebitz.table.book.taps import (
    MOMENT,
    AnswerQuestion,
    ChangeSeating,
    EnterCall,
    InsertCall,
    Redo,
    ReplaceCall,
    SetOutcome,
    StaleTap,
    Tap,
    Undo,
    apply_tap,
    asked_stake,
    hand_log_for,
)
from kiebitz.table.book.undo import Step

__all__ = [
    "CAMERA",
    "DERIVED",
    "MOMENT",
    "AnswerQuestion",
    "Book",
    "Change",
    "ChangeSeating",
    "EnterCall",
    "Entry",
    "Evidence",
    "Fact",
    "HandLog",
    "InsertCall",
    "Opening",
    "Question",
    "Redo",
    "ReplaceCall",
    "Replay",
    "SetOutcome",
    "StaleTap",
    "Step",
    "Tap",
    "Undo",
    "all_pairs",
    "apply_tap",
    "asked_stake",
    "compact",
    "hand_log_for",
    "probable_pair",
    "read_evidence",
    "read_fact",
    "write_evidence",
    "write_fact",
]
