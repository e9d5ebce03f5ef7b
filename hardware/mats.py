"""The beer mats that raise: what is printed on them, for the printer and the camera alike."""

import cv2

from kiebitz.hardware.frame import Picture

MAT_MM = 100  # a square, like a brewery's
MARKER_MM = 72
CARD_MM = 56

MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
MARKER_IDS = (7, 23, 42)  # one for each column of the score sheet


def marker(column: int, pixels: int) -> Picture:
    """A column's marker with its black border, in grey. It needs white paper around it."""
    return cv2.aruco.generateImageMarker(MARKERS, MARKER_IDS[column], pixels)
