"""Where the table lies in the camera's picture, as found at set-up."""

from __future__ import annotations

import base64
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

import numpy as np

from kiebitz.hardware import Picture
from kiebitz.table.storage import Damaged, DataFolder
from kiebitz.vision.geometry import Box, Landmarks, PlayArea

_DOCUMENT = "camera"
_SMALLEST = 2.6  # card widths from the middle to the edge of the play area


@dataclass(frozen=True)
class Calibration:
    area: PlayArea
    landmarks: Landmarks

    @classmethod
    def from_cards(cls, picture: Picture, cards: Sequence[Box]) -> Calibration:
        """One card lies before each seat. Seats run clockwise from the bottom of the picture."""
        height, width = picture.shape[:2]
        unit, card = min(width, height), float(np.median([card.width for card in cards]))
        centres = np.array([(card.x, card.y) for card in cards])
        middle = centres.mean(axis=0)
        reach = np.maximum(np.abs(centres - middle).max(axis=0), _SMALLEST * card) / unit
        across, down = reach.tolist() if width >= height else reach.tolist()[::-1]
        area = PlayArea(
            float(middle[0] / width), float(middle[1] / height), across, down, card / unit
        )
        bearings = (area.within(width, height).bearing(x, y) for x, y in centres.tolist())
        seats = sorted(bearings, key=lambda bearing: (bearing + math.pi / len(cards)) % math.tau)
        return cls(replace(area, seats=tuple(seats)), Landmarks.of(picture, but=cards))

    def turned(self) -> Calibration:
        """With the next place as the first seat."""
        seats = self.area.seats or ()
        return replace(self, area=replace(self.area, seats=(*seats[1:], *seats[:1])))

    def has_moved(self, picture: Picture) -> bool | None:
        """By a card's width or more. None if the picture cannot tell."""
        drift = self.landmarks.drift(picture)
        return None if drift is None else drift >= self.area.card_width

    @classmethod
    def load(cls, folder: DataFolder) -> Calibration | None:
        """None before the first set-up. Raises `Damaged` or `TooNew`."""
        if not (document := folder.load(_DOCUMENT)):
            return None
        try:
            written = dict(document["area"])
            seats = tuple(map(float, written.pop("seats")))
            area = PlayArea(**{name: float(value) for name, value in written.items()}, seats=seats)
            if not all(0 < share < 2 for share in (area.across, area.down, area.card_width)):
                raise ValueError("the play area has no size")
            places = np.array(document["places"], np.float32).reshape(-1, 2)
            marks = np.frombuffer(base64.b64decode(document["marks"]), np.uint8)
            return cls(area, Landmarks(places, marks.reshape(len(places), 32)))
        except (ValueError, LookupError, TypeError) as error:
            raise Damaged(f"{folder.path / _DOCUMENT}.json: damaged ({error})") from error

    def save(self, folder: DataFolder) -> None:
        places = self.landmarks.places.round().astype(int).ravel().tolist()
        marks = base64.b64encode(self.landmarks.marks.tobytes()).decode()
        folder.save(_DOCUMENT, {"area": asdict(self.area), "places": places, "marks": marks})


def measured_area(folder: DataFolder) -> PlayArea:
    """The middle of the picture, until a set-up has said better."""
    with suppress(Damaged):
        if calibration := Calibration.load(folder):
            return calibration.area
    return PlayArea()
