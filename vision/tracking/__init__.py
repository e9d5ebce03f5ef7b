"""Follows cards and beer mats through a video: what lands, and what leaves."""

from kiebitz.vision.tracking.motion_gate import TICK, Gate, Look
from kiebitz.vision.tracking.tracker import Tracker

__all__ = ["TICK", "Gate", "Look", "Tracker"]
