"""The pictures of the things in a script."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.engine import CARDS, Card
from kiebitz.hardware import MARKER_MM, MAT_MM, Picture, load_photo, marker
from kiebitz.simulator.rendering import props
from kiebitz.simulator.rendering.painting import OWN_DECK, cut_card
from kiebitz.simulator.scripting import Glass, Mat, Thing

Deck: TypeAlias = Mapping[Card, Picture]

_MAT_PIXELS = 200


class Sprites:
    """The BGRA picture of each thing. The back, and cards that `deck` lacks, are our own."""

    def __init__(self, rng: Generator, players: int, deck: Deck, back: Picture | None) -> None:
        self._faces = {
            c: deck[c] if c in deck else _load_card(OWN_DECK / f"{c}.png") for c in CARDS
        }
        self._back = _load_card(OWN_DECK / "back.png") if back is None else back
        self._mats = [_mat(column) for column in range(3)]
        self._glasses = [props.glass(rng) for _ in range(players)]
        self.arms = [_whole_arm(rng) for _ in range(players)]

    def of(self, thing: Thing, face_up: bool) -> Picture:
        match thing.what:
            case Mat(column):
                return self._mats[column]
            case Glass(seat):
                return self._glasses[seat]
            case card:
                return self._faces[card] if face_up else self._back


def _load_card(path: Path) -> Picture:
    return cut_card(load_photo(path))


def _mat(column: int) -> Picture:
    side = round(_MAT_PIXELS * MARKER_MM / MAT_MM)
    rim = (_MAT_PIXELS - side) // 2
    paper = np.pad(marker(column, side), rim, constant_values=255)
    return cv2.cvtColor(cv2.convertScaleAbs(paper, alpha=0.84, beta=28), cv2.COLOR_GRAY2BGRA)


def _whole_arm(rng: Generator) -> Picture:
    """Long enough to reach across the table, with its colours weighted by their opacity."""
    arm = props.arm(rng)
    upper = cv2.resize(arm[:-80:-1], props.ARM_SIZE)
    whole = cv2.cvtColor(np.vstack([arm, upper]), cv2.COLOR_RGBA2mRGBA)
    return cv2.resize(whole, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
