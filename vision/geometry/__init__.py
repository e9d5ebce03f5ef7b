"""Boxes, the play area, and what a picture tells about how the camera hangs."""

from kiebitz.vision.geometry.advice import Advice, advise, is_dark
from kiebitz.vision.geometry.boxes import CROP_SIZE, Box, straighten
from kiebitz.vision.geometry.landmarks import Landmarks
from kiebitz.vision.geometry.play_area import PixelArea, PlayArea

__all__ = [
    "CROP_SIZE",
    "Advice",
    "Box",
    "Landmarks",
    "PixelArea",
    "PlayArea",
    "advise",
    "is_dark",
    "straighten",
]
