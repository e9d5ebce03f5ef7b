"""Decks that people have taught, and cards that they have corrected."""

from kiebitz.vision.decks.corrections import Correction
from kiebitz.vision.decks.deck_store import DeckStore, read_deck
from kiebitz.vision.decks.lessons import Lesson, LessonError, lesson_from_pictures
from kiebitz.vision.decks.naming import Naming, lesson_from_spread
from kiebitz.vision.decks.spread import SpreadCard, find_spread_cards, numbered_jpeg
from kiebitz.vision.decks.taught_reader import TaughtReader

__all__ = [
    "Correction",
    "DeckStore",
    "Lesson",
    "LessonError",
    "Naming",
    "SpreadCard",
    "TaughtReader",
    "find_spread_cards",
    "lesson_from_pictures",
    "lesson_from_spread",
    "numbered_jpeg",
    "read_deck",
]
