"""Joins book, journal and referee without threads: for the live table, and for a video."""

from kiebitz.table.scoring.table import Table, Tap
from kiebitz.table.scoring.video import Report, Scorer, watched

__all__ = ["Report", "Scorer", "Table", "Tap", "watched"]
