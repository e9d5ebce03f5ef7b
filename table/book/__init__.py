"""An evening's entries as immutable values, and the taps that add to them. No disk, no camera."""

from kiebitz.engine import Opening
from kiebitz.table.book.book import Book
from kiebitz.table.book.call_changes import MOMENT
from kiebitz.table.book.derived import after_changes
from kiebitz.table.book.entries import (
    CAMERA,
    DERIVED,
    Abandoned,
    Change,
    Entry,
    Evidence,
    Fact,
    InGame,
    Present,
    Question,
    Struck,
    Topic,
    compact,
    read_evidence,
    read_fact,
    write_evidence,
    write_fact,
)
from kiebitz.table.book.fouls import penalties_left
from kiebitz.table.book.freshness import check_fresh
from kiebitz.table.book.game_changes import game_to_join
from kiebitz.table.book.game_log import Column, GameLog, Lineup, ScoreLine
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.names import names_in, renamed
from kiebitz.table.book.record import record_of
from kiebitz.table.book.replay import Replay
from kiebitz.table.book.result import public_result, result_of
from kiebitz.table.book.rotation import MOST_PRESENT, Rotation
from kiebitz.table.book.schlag_and_trump import all_announcements, probable_announcement
from kiebitz.table.book.tap_changes import apply_tap, asked_stake, hand_log_for
from kiebitz.table.book.taps import (
    AbandonGame,
    AddRaise,
    AnswerQuestion,
    CarryOver,
    ChangeSeating,
    Correction,
    DenyHand,
    EnterCall,
    GameTap,
    InsertCall,
    PlayOn,
    Redo,
    ReplaceCall,
    RestoreHand,
    SetOutcome,
    SetPresent,
    StaleTap,
    StrikeHands,
    Tap,
    Undo,
)
from kiebitz.table.book.undo import Step

__all__ = [
    "CAMERA",
    "DERIVED",
    "MOMENT",
    "MOST_PRESENT",
    "AbandonGame",
    "Abandoned",
    "AddRaise",
    "AnswerQuestion",
    "Book",
    "CarryOver",
    "Change",
    "ChangeSeating",
    "Column",
    "Correction",
    "DenyHand",
    "EnterCall",
    "Entry",
    "Evidence",
    "Fact",
    "GameLog",
    "GameTap",
    "HandLog",
    "InGame",
    "InsertCall",
    "Lineup",
    "Opening",
    "PlayOn",
    "Present",
    "Question",
    "Redo",
    "ReplaceCall",
    "Replay",
    "RestoreHand",
    "Rotation",
    "ScoreLine",
    "SetOutcome",
    "SetPresent",
    "StaleTap",
    "Step",
    "StrikeHands",
    "Struck",
    "Tap",
    "Topic",
    "Undo",
    "after_changes",
    "all_announcements",
    "apply_tap",
    "asked_stake",
    "check_fresh",
    "compact",
    "game_to_join",
    "hand_log_for",
    "names_in",
    "penalties_left",
    "probable_announcement",
    "public_result",
    "read_evidence",
    "read_fact",
    "record_of",
    "renamed",
    "result_of",
    "write_evidence",
    "write_fact",
]
