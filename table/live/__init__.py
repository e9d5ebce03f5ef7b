"""The table while it is served: its threads, its camera, its buttons and its housekeeping."""

from kiebitz.hardware import BadFrame, Installation, PhoneFrame, PowerError
from kiebitz.table.live.buttons import Buttons
from kiebitz.table.live.calibration import Calibration, measured_area
from kiebitz.table.live.camera_feed import CameraFeed, CameraState, SightingListener
from kiebitz.table.live.camera_setup import Advice, CameraSetup, NoPicture, SetupEnded, WrongCards
from kiebitz.table.live.checkup import Finding, check_computer, check_frames, check_live_table
from kiebitz.table.live.deck_lessons import DeckLessons, LessonError
from kiebitz.table.live.housekeeping import CHECK_INTERVAL_SECONDS, Housekeeping
from kiebitz.table.live.live_restore import LiveRestore, NoRoom, Superseded
from kiebitz.table.live.live_table import LiveTable
from kiebitz.table.live.phone_link import Order, PhoneLink, PhoneMessage
from kiebitz.table.live.photo import PhotoError, cards_in
from kiebitz.table.live.recording import Recording
from kiebitz.table.live.snapshot import PhoneRole, PhoneTrouble, Seen, Snapshot, Versioned

__all__ = [
    "CHECK_INTERVAL_SECONDS",
    "Advice",
    "BadFrame",
    "Buttons",
    "Calibration",
    "CameraFeed",
    "CameraSetup",
    "CameraState",
    "DeckLessons",
    "Finding",
    "Housekeeping",
    "Installation",
    "LessonError",
    "LiveRestore",
    "LiveTable",
    "NoPicture",
    "NoRoom",
    "Order",
    "PhoneFrame",
    "PhoneLink",
    "PhoneMessage",
    "PhoneRole",
    "PhoneTrouble",
    "PhotoError",
    "PowerError",
    "Recording",
    "Seen",
    "SetupEnded",
    "SightingListener",
    "Snapshot",
    "Superseded",
    "Versioned",
    "WrongCards",
    "cards_in",
    "check_computer",
    "check_frames",
    "check_live_table",
    "measured_area",
]
