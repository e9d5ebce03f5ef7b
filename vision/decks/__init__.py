"""Decks that people have taught."""

from kiebitz.vision.decks.deck_store import DeckStore, read_deck
from kiebitz.vision.decks.lessons import LessonError

__all__ = ["DeckStore", "LessonError", "read_deck"]
