"""Follows cards and beer mats through a video: what lands, and what leaves."""

from kiebitz.vision.tracking.motion_gate import TICK, Look, MotionGate
from kiebitz.vision.tracking.tracker import Tracker

__all__ = ["TICK", "Look", "MotionGate", "Tracker"]
