"""Paints an arm. Arms are large, near the lens and never sharp, so they are painted coarsely."""

import math

import cv2
import numpy as np

from kiebitz.hardware import Picture
from kiebitz.simulator.rendering.lens import Lens, Window
from kiebitz.simulator.rendering.painting import Corners, rectangle
from kiebitz.simulator.scripting import CARD_WIDTH, Pose

_WIDTH = 1.4 * CARD_WIDTH
_SHOULDER_DISTANCE = 1.15  # from the middle of the table
_RIGHT_ARM_RADIANS = -0.2  # from the player's own bearing
_DOWNSCALE = 3
_SHADOW_DARKNESS = 0.3


def paint_arm(
    scene: Picture, lens: Lens, arm: Picture, bearing: float, previous_tip: Pose, tip: Pose
) -> Window | None:
    """Paints an arm from the shoulder to the fingertips. Returns the window that it touched."""
    length, width = arm.shape[:2]
    outline = _outline(lens, bearing + _RIGHT_ARM_RADIANS, tip, length / width)
    rows, columns = scene.shape[:2]
    _, shown = cv2.intersectConvexConvex(
        outline, rectangle(columns / 2, rows / 2, columns, rows, 0)
    )
    if shown is None or not (window := lens.window(shown.reshape(-1, 2))):
        return None

    patch = scene[window]
    size = patch.shape[1], patch.shape[0]
    coarse = size[0] // _DOWNSCALE, size[1] // _DOWNSCALE
    corners = (outline[:3] - (window[1].start, window[0].start)) * np.divide(coarse, size)
    flat = rectangle(width / 2, length / 2, width, length, 0)[:3]
    layer = cv2.warpAffine(arm, cv2.getAffineTransform(flat, corners.astype(np.float32)), coarse)
    ways = (
        abs(way) * min(rows, columns) / _DOWNSCALE
        for way in (tip.x - previous_tip.x, tip.y - previous_tip.y)
    )
    layer = cv2.blur(layer, [round(way) | 1 for way in ways])

    opacity = cv2.extractChannel(layer, 3)
    dropped = cv2.copyMakeBorder(opacity[:-3, :-3], 3, 0, 3, 0, cv2.BORDER_REPLICATE)
    light = 255 - cv2.convertScaleAbs(cv2.blur(dropped, (5, 5)), alpha=_SHADOW_DARKNESS)
    through = cv2.cvtColor(cv2.multiply(255 - opacity, light, scale=1 / 255), cv2.COLOR_GRAY2BGR)
    behind = cv2.multiply(patch, cv2.resize(through, size), scale=1 / 255)
    patch[:] = cv2.add(behind, cv2.resize(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), size))
    return window


def _outline(lens: Lens, bearing: float, tip: Pose, widths: float) -> Corners:
    """The arm's corners. Only the hand is projected: the shoulder may be past the horizon."""
    far = max(_SHOULDER_DISTANCE, math.hypot(tip.x, tip.y) + 0.4)
    angle = math.atan2(tip.x + far * math.sin(bearing), far * math.cos(bearing) - tip.y)
    hand = lens.outline(tip._replace(angle=angle), _WIDTH, _WIDTH)
    left, across, along = (hand[0] + hand[3]) / 2, hand[1] - hand[0], (hand[3] - hand[0]) * widths
    return np.array([left, left + across, left + across + along, left + along], np.float32)
