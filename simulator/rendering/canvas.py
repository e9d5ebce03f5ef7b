"""Paints a script at any time. What lies still is painted once, the rest in every frame."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from kiebitz.hardware import Picture
from kiebitz.simulator.rendering.arm_painting import paint_arm
from kiebitz.simulator.rendering.lens import Lens, Window, camera_offset
from kiebitz.simulator.rendering.light import EXPOSURE_SECONDS, Light
from kiebitz.simulator.rendering.painting import Corners, lay, rectangle
from kiebitz.simulator.rendering.sprites import Sprites
from kiebitz.simulator.scripting import Pose, Script, Thing, size_of

TABLE_SIZE = (2.6, 1.9)  # in heights of the picture: enough for a tilted camera

_MAX_SMEAR_PIXELS = 9  # OpenCV takes a far slower way with a longer kernel


class _Placed(NamedTuple):
    layer: tuple[float, int]  # when it comes to rest, and the number of that move
    thing: Thing
    pose: Pose


class Canvas:
    def __init__(
        self, script: Script, sprites: Sprites, light: Light, table: Picture, size: tuple[int, int]
    ) -> None:
        self._script, self._sprites, self._light = script, sprites, light
        self._table, self._size = table, size
        self._touched: list[Window] = []  # by what moved in the last frame
        self._aim(Pose(0, 0))

    def at(self, time: float) -> Picture:
        """The lit scene. It is painted over by the next call."""
        if (offset := camera_offset(self._script.room, time)) != self._offset:
            self._aim(offset)
        placed = sorted((_placed(t, time) for t in self._script.things), key=lambda p: p.layer)
        stale = [*self._settle([p for p in placed if p.layer[0] <= time]), *self._touched]
        for window in stale:
            self._scene[window] = self._still[window]

        self._touched = []
        for moving in _topmost([p for p in placed if p.layer[0] > time]):
            if touched := self._lens.window(outline := self._outline(moving)):
                self._lay(self._scene, moving, outline, moving.thing.at(time - EXPOSURE_SECONDS))
                self._touched.append(touched)
        for reach in self._script.reaches:
            if reach.path[0][0] < time < reach.path[-1][0]:
                arm, bearing = self._sprites.arms[reach.seat], self._script.seats[reach.seat]
                tips = reach.at(time - EXPOSURE_SECONDS), reach.at(time)
                self._touched += filter(
                    None, [paint_arm(self._scene, self._lens, arm, bearing, *tips)]
                )
        for window in _joined([*stale, *self._touched]):
            self._lit[window] = self._light.shine(self._scene, window)
        return self._lit

    def _aim(self, offset: Pose) -> None:
        """Moves the camera, and starts again from the bare table."""
        self._offset, self._lens = offset, Lens(self._script.room, offset, self._size)
        length, width = self._table.shape[:2]
        flat = rectangle(width / 2, length / 2, width, length, 0)
        view = cv2.getPerspectiveTransform(flat, self._lens.outline(Pose(0, 0), *TABLE_SIZE))
        self._bare = cv2.warpPerspective(
            self._table, view, self._size, borderMode=cv2.BORDER_REFLECT
        )
        self._still, self._scene, self._lit = (self._bare.copy() for _ in range(3))
        self._lying: set[_Placed] = set()
        self._touched = [(slice(0, self._size[1]), slice(0, self._size[0]))]

    def _settle(self, still: list[_Placed]) -> list[Window]:
        """Repaints where something has come to rest or has left, and returns those windows."""
        changed, self._lying = self._lying.symmetric_difference(still), set(still)
        windows = _joined(filter(None, (self._lens.window(self._outline(p)) for p in changed)))
        for rows, columns in windows:
            patch, corner = (
                self._still[rows, columns],
                np.array([columns.start, rows.start], np.float32),
            )
            patch[:] = self._bare[rows, columns]
            for lying in _topmost(still):
                if self._lens.window(outline := self._outline(lying)):
                    self._lay(patch, lying, outline - corner, lying.pose)
        return windows

    def _outline(self, placed: _Placed) -> Corners:
        (width, length), pose = size_of(placed.thing), placed.pose
        nearer = 1 + 0.2 * pose.lift
        flat = max(abs(math.cos(math.pi * pose.face)), 0.05)  # less while it is turned over
        return self._lens.outline(pose, width * nearer * flat, length * nearer)

    def _lay(self, picture: Picture, placed: _Placed, outline: Corners, previous: Pose) -> None:
        pose, unit = placed.pose, min(self._size)
        smear = np.array([pose.x - previous.x, pose.y - previous.y]) * unit
        smear *= min(1, _MAX_SMEAR_PIXELS / max(math.hypot(*smear), 1))
        drop = 1 + 0.012 * unit * pose.lift
        sprite = self._sprites.of(placed.thing, face_up=pose.face > 0.5)
        lay(picture, sprite, outline, (drop, drop, 0.35), smear.tolist())


def _placed(thing: Thing, time: float) -> _Placed:
    if not (begun := thing.begun(time)):
        return _Placed((0, 0), thing, thing.home)
    move = thing.moves[begun - 1]
    return _Placed((move.end, move.number), thing, thing.at(time))


def _topmost(placed: list[_Placed]) -> list[_Placed]:
    """Drops the cards that lie exactly under another, as in a squared pack."""
    tops = {each.pose: each for each in placed}
    return [each for each in placed if tops[each.pose] is each]


def _joined(windows: Iterable[Window]) -> list[Window]:
    """Merges windows that overlap, so that no pixel is worked on twice."""
    apart: list[Window] = []
    for window in sorted(windows, key=lambda w: (w[0].start, w[0].stop, w[1].start, w[1].stop)):
        while other := next((other for other in apart if _overlap(window, other)), None):
            apart.remove(other)
            window = _span(window[0], other[0]), _span(window[1], other[1])
        apart.append(window)
    return apart


def _overlap(first: Window, second: Window) -> bool:
    return all(a.start < b.stop and b.start < a.stop for a, b in zip(first, second, strict=True))


def _span(first: slice, second: slice) -> slice:
    return slice(min(first.start, second.start), max(first.stop, second.stop))
