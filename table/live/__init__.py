"""The table while it is served: its threads, its camera, its buttons and its housekeeping."""

from kiebitz.table.live.buttons import Buttons
from kiebitz.table.live.calibration import Calibration, measured_area
from kiebitz.table.live.camera_feed import CameraFeed, CameraState, Report
from kiebitz.table.live.camera_setup import Advice, LessonError, NoPicture, Setup, WrongCards
from kiebitz.table.live.housekeeping import ROUND, Housekeeping
from kiebitz.table.live.live_table import LiveTable, Snapshot
from kiebitz.table.live.photo import PhotoError, cards_in
from kiebitz.table.live.recording import Recording

__all__ = [
    "ROUND",
    "Advice",
    "Buttons",
    "Calibration",
    "CameraFeed",
    "CameraState",
    "Housekeeping",
    "LessonError",
    "LiveTable",
    "NoPicture",
    "PhotoError",
    "Recording",
    "Report",
    "Setup",
    "Snapshot",
    "WrongCards",
    "cards_in",
    "measured_area",
]
