"""Teaching a deck that lies spread under the camera."""

from __future__ import annotations

import secrets
import threading
from typing import NamedTuple

import cv2

from kiebitz.engine import Card
from kiebitz.hardware import Picture
from kiebitz.table.live.live_table import LiveTable
from kiebitz.vision.decks import DeckStore, LessonError, Naming, SpreadCard, find_spread_cards

__all__ = ["DeckLessons", "LessonError"]

_MOST_KEPT_CARDS = 35  # the last picture must still have one to add


class WaitingLesson(NamedTuple):
    """One that is stored once the owner has named its doubtful cards."""

    name: str
    naming: Naming
    token: str  # so that a page of an earlier lesson names no card of this one


class DeckLessons:
    """The taught decks, and the lesson that is being given. Methods may raise `LessonError`.

    Of a picture only its cards are kept, so parts may wait for as long as the server runs.
    """

    def __init__(self, live: LiveTable) -> None:
        assert live.feed
        self._live, self._feed, self._store = live, live.feed, DeckStore(live.folder.path)
        self._parts: list[list[SpreadCard]] = []
        self._lock = threading.Lock()
        self.waiting: WaitingLesson | None = None

    @property
    def decks(self) -> list[str]:
        return self._store.names()

    @property
    def kept_card_count(self) -> int:
        return sum(map(len, self._parts))

    def add_part(self, picture: Picture) -> None:
        """Keeps the cards in a picture, for a deck that does not fit under the camera at once."""
        with self._lock:
            if not (cards := find_spread_cards(self._feed.networks, picture)):
                raise LessonError("empty", "no card lies there")
            if self.kept_card_count + len(cards) > _MOST_KEPT_CARDS:
                raise LessonError("surplus", "that is more than a part of a deck")
            self._parts = [*self._parts, cards]

    def begin_again(self) -> None:
        self._parts, self.waiting = [], None

    def learn(self, picture: Picture, name: str) -> bool:
        """Learns a new deck from the kept parts and this picture, or else leaves it `waiting`."""
        with self._lock:
            name = self._unused_name(name)
            last = find_spread_cards(self._feed.networks, picture)
            naming = Naming.of(self._feed.reader, [*self._parts, last])
            return self._go_on(WaitingLesson(name, naming, secrets.token_hex(4)))

    def answer(self, token: str, index: int, card: Card) -> bool:
        """Names a card of the waiting lesson. Returns whether the deck is learnt with that."""
        with self._lock:
            if not (waiting := self._waiting_with(token)):
                return False
            return self._go_on(waiting._replace(naming=waiting.naming.answered(index, card)))

    def undo_answer(self, token: str) -> None:
        with self._lock:
            if waiting := self._waiting_with(token):
                self.waiting = waiting._replace(naming=waiting.naming.undone())

    def card_jpeg(self, token: str, index: int) -> bytes | None:
        cards = waiting.naming.cards if (waiting := self._waiting_with(token)) else ()
        return cv2.imencode(".jpg", cards[index].crop)[1].tobytes() if index < len(cards) else None

    def forget(self, name: str) -> None:
        self._store.forget(name)
        self._store.teach(self._feed.reader)

    def _waiting_with(self, token: str) -> WaitingLesson | None:
        return waiting if (waiting := self.waiting) and waiting.token == token else None

    def _go_on(self, lesson: WaitingLesson) -> bool:
        """Stores the lesson unless a card is in doubt. The very next card is read with it."""
        if lesson.naming.doubtful:
            self.waiting = lesson
            return False
        self._store.save(self._unused_name(lesson.name), lesson.naming.lesson())
        self.begin_again()
        self._store.teach(self._feed.reader)
        self._live.set_notice("deck", holds=False)
        return True

    def _unused_name(self, name: str) -> str:
        if (name := self._store.valid_name(name)) in self.decks:
            raise LessonError("taken", f"there is a deck {name!r} already")
        return name
