"""Measures how right and how quick the scorer is."""

from kiebitz.models.evaluation.simulated_games import Trial, as_reports, slowed, tried
from kiebitz.models.evaluation.simulated_tracker import hearsay
from kiebitz.models.evaluation.timing import decoding_alone, peak_megabytes, stock_yolo, timed_run

__all__ = [
    "Trial",
    "as_reports",
    "decoding_alone",
    "hearsay",
    "peak_megabytes",
    "slowed",
    "stock_yolo",
    "timed_run",
    "tried",
]
