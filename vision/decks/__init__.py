"""Decks that people have taught."""

from kiebitz.vision.decks.deck_store import LessonError, Shelf

__all__ = ["LessonError", "Shelf"]
