"""What a screen says aloud, so that nobody has to look up from their cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from kiebitz.engine import Announce, Hold, Outcome, Play, Raise
from kiebitz.table.book import Book, Entry, Question
from kiebitz.web.common import t
from kiebitz.web.display import OnShow
from kiebitz.web.sheets import Sheet

Kind = Literal["word", "raise", "hand", "game", "question", "back"]

_RECENT = 12  # entries; a screen that has missed more was offline, and should not recite them


@dataclass(frozen=True)
class News:
    """A screen tells each `seq` once. static/js/sounds.js has a chime for each `kind`."""

    seq: int
    kind: Kind
    text: str


def latest_news(sheet: Sheet) -> list[News]:
    """The newest of each kind, oldest first."""
    newest: dict[Kind, News] = {}
    for entry in sheet.book.entries[-_RECENT:]:
        if told := _told(sheet, entry):
            newest[told[0]] = News(entry.seq, *told)
    return sorted(newest.values(), key=lambda news: news.seq)


def _told(sheet: Sheet, entry: Entry) -> tuple[Kind, str] | None:
    if entry.verb == "undo" or _strikes_what_was_told(sheet.book, entry):
        return "back", t("Taken back.", "Zurückgenommen.")
    page = sheet.book.page(entry.hand)
    if page.slots.get(entry.slot) != entry:
        return None
    shown, hand = OnShow(page), page.hand
    match entry.fact:
        case Outcome() if hand.outcome:
            return _ended(sheet, shown)
        case Raise(seat) | Play(seat, _, True) if hand.bids and hand.bids[-1].seat == seat:
            bid, voice = hand.bids[-1], shown.voice
            stake = t("For {n}.", "Um {n}.", n=bid.to)
            return "raise", f"{voice.side(hand, bid.side)}: {voice.raising(bid.to)} {stake}"
        case Hold():
            return "word", t("Held. The stake is {n}.", "Gehalten. Es geht um {n}.", n=hand.stake)
        case Announce() if not shown.secret:
            return "word", f"{shown.told(entry, entry.fact)}."
        case Question():
            return "question", t("The camera has a question.", "Die Kamera hat eine Frage.")
        case _:
            return None


def _strikes_what_was_told(book: Book, entry: Entry) -> bool:
    return entry.fact is None and isinstance(book.entries[entry.slot - 1].fact, Raise | Outcome)


def _ended(sheet: Sheet, shown: OnShow) -> tuple[Kind, str]:
    page, hand = shown.page, shown.page.hand
    game = next(game for game in sheet.games if any(p is page for p in game.pages))
    score = t(" to ", " zu ").join(map(str, game.game.score))
    text = f"{shown.voice.outcome(hand, hand.outcome)}. {score}."
    return ("game", f"{text} {game.verdict}") if game.verdict else ("hand", text)
