"""Decks that people have taught."""

from kiebitz.vision.decks.deck_store import LessonError, Shelf, read_deck

__all__ = ["LessonError", "Shelf", "read_deck"]
