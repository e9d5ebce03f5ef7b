"""The two networks, and the search for cards in a photo."""

import os

# ONNX Runtime reports to its makers unless it finds this when it loads. Nothing may leave the box.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from kiebitz.vision.recognition.face_search import read_with_margins
from kiebitz.vision.recognition.familiarity import (
    SURE_CONFIDENCE,
    DeckFamiliarity,
    ReaderCalibration,
)
from kiebitz.vision.recognition.marked_photo import marked_jpeg
from kiebitz.vision.recognition.networks import (
    BACK,
    CARD_WIDTH,
    LABELS,
    NO_CARD,
    Locator,
    ModelError,
    Networks,
    Reader,
    Reading,
    whiten,
)
from kiebitz.vision.recognition.photo_search import find_cards, find_faces, find_separate_cards

__all__ = [
    "BACK",
    "CARD_WIDTH",
    "LABELS",
    "NO_CARD",
    "SURE_CONFIDENCE",
    "DeckFamiliarity",
    "Locator",
    "ModelError",
    "Networks",
    "Reader",
    "ReaderCalibration",
    "Reading",
    "find_cards",
    "find_faces",
    "find_separate_cards",
    "marked_jpeg",
    "read_with_margins",
    "whiten",
]
