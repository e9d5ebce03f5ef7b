"""What a screen says aloud, so that nobody has to look up from their cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from kiebitz.engine import Announce, Hold, Outcome, Penalty, Play, Raise
from kiebitz.table.book import Book, Entry, HandLog, Question
from kiebitz.web.common import _
from kiebitz.web.display import VisibleHand
from kiebitz.web.sheets import Sheet

Kind = Literal["word", "raise", "hand", "game", "question", "back"]

_RECENT = 12  # entries; a screen that has missed more was offline, and should not recite them


@dataclass(frozen=True)
class SpokenLine:
    """A line to speak once, by its `seq`. static/js/sounds.js has a chime for each `kind`."""

    seq: int
    kind: Kind
    text: str


def lines_to_speak(sheet: Sheet) -> list[SpokenLine]:
    """The newest of each kind, oldest first."""
    newest: dict[Kind, SpokenLine] = {}
    for entry in sheet.book.entries[-_RECENT:]:
        if spoken := _line_for(sheet, entry):
            newest[spoken[0]] = SpokenLine(entry.seq, *spoken)
    return sorted(newest.values(), key=lambda line: line.seq)


def _line_for(sheet: Sheet, entry: Entry) -> tuple[Kind, str] | None:
    if entry.verb == "undo" or _strikes_spoken_line(sheet.book, entry):
        return "back", _("Taken back.")
    log = sheet.book.hand_log(entry.hand)
    if log.slots.get(entry.slot) != entry:
        return None
    visible, hand = VisibleHand(log), log.hand
    match entry.fact:
        case Outcome() if hand.outcome:
            return _scored(sheet, visible.log, visible.words.outcome(hand, hand.outcome))
        case Penalty():
            return _scored(sheet, visible.log, visible.describe_entry(entry, entry.fact))
        case Raise(seat) | Play(seat, face_down=True) if hand.bids and hand.bids[-1].seat == seat:
            bid, words = hand.bids[-1], visible.words
            stake = _("For {n}.", n=bid.to)
            return "raise", f"{words.side(hand, bid.side)}: {words.raising(bid.to)} {stake}"
        case Hold():
            return "word", _("Held. The stake is {n}.", n=hand.stake)
        case Announce() if not visible.secret:
            return "word", f"{visible.describe_entry(entry, entry.fact)}."
        case Question():
            return "question", _("The camera has a question.")
        case _:
            return None


def _strikes_spoken_line(book: Book, entry: Entry) -> bool:
    return entry.fact is None and isinstance(book.entries[entry.slot - 1].fact, Raise | Outcome)


def _scored(sheet: Sheet, log: HandLog, points: str) -> tuple[Kind, str] | None:
    if (game := sheet.game_counting(log)) is None:
        return None
    text = f"{points}. {_spoken_score(game.game.score)}"
    return ("game", f"{text} {game.verdict}") if game.verdict else ("hand", text)


def _spoken_score(score: tuple[int, ...]) -> str:
    if len(score) == 3:
        return _("{a} to {b} to {c}.", a=score[0], b=score[1], c=score[2])
    return _("{a} to {b}.", a=score[0], b=score[1])
