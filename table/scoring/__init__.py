"""Joins book, journal and referee without threads: for the live table, and for a video."""

from kiebitz.table.scoring.table import Table
from kiebitz.table.scoring.video import Report, Scorer, track_frames

__all__ = ["Report", "Scorer", "Table", "track_frames"]
