"""The owner's work at the camera: aiming it, placing the seats, a test trick, a new deck."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import cv2

from kiebitz.engine import Card
from kiebitz.hardware import Picture
from kiebitz.table.live.calibration import Calibration
from kiebitz.table.live.camera_feed import CameraFeed
from kiebitz.table.live.live_table import LiveTable
from kiebitz.table.storage import Damaged
from kiebitz.vision import CardSighting, Sighting
from kiebitz.vision.decks import LessonError, Shelf
from kiebitz.vision.geometry import Advice, advise
from kiebitz.vision.recognition import laid_out

__all__ = ["Advice", "LessonError", "NoPicture", "Setup", "Trial", "WrongCards"]

_SHOWN_WIDTH = 960
_MOST_LESSONS = 6  # pictures of one deck
_APART = 2.0  # card widths between two seats' cards, at least
_SURE = 0.8
_GOLD, _INK = (44, 189, 242), (25, 32, 43)


class NoPicture(Exception):
    """The camera is starting, lost, or with the players."""


class WrongCards(Exception):
    """Not one card before each of two to four seats. `count` were seen."""

    def __init__(self, count: int) -> None:
        self.count = count


@dataclass(frozen=True, slots=True)
class Trial:
    """A card of the test trick. What the camera could not tell is None."""

    card: Card | None
    seat: int | None


class Setup:
    """It borrows the camera only while the players do not have it, and stores no picture."""

    def __init__(self, live: LiveTable, feed: CameraFeed) -> None:
        self._live, self._feed = live, feed
        self._shelf = Shelf(live.folder.path)
        self._lock = threading.Lock()
        self._seen: dict[str, CardSighting] = {}
        self._lessons: list[Picture] = []
        self.advice: list[Advice] | None = None

    # Aiming

    def borrow(self) -> bool:
        """False while the players have the camera. Unless asked again and again, it goes off."""
        if not self._feed.is_on:
            self._clear_trial()
            self.drop_lessons()
        return self._feed.lend(self._note)

    def view(self) -> bytes:
        """The whole picture as a JPEG, with the play area and the seats drawn in."""
        picture = self._picture()
        size = _SHOWN_WIDTH, picture.shape[0] * _SHOWN_WIDTH // picture.shape[1]
        shown = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        region = self._feed.area.within(*size)
        x, y, across, down = map(round, (region.x, region.y, region.across, region.down))
        cv2.rectangle(shown, (x - across, y - down), (x + across, y + down), _GOLD, 3)
        for seat, bearing in enumerate(self.seats, 1):
            dx, dy = -math.sin(bearing), math.cos(bearing)
            edge = 1 / max(abs(dx) / across, abs(dy) / down)
            _number(shown, seat, round(x + dx * edge), round(y + dy * edge))
        return cv2.imencode(".jpg", shown)[1].tobytes()

    # The seats

    @property
    def seats(self) -> tuple[float, ...]:
        return self._feed.area.seats or ()

    def measure(self) -> None:
        """Takes the play area and the seats from the face-up cards that lie there now."""
        picture = self._picture()
        cards = laid_out(self._feed.networks, picture)
        if not 2 <= len(cards) <= 4:
            raise WrongCards(len(cards))
        if any(a.distance(b) < _APART * a.width for a in cards for b in cards if a is not b):
            raise WrongCards(len(cards))
        calibration = Calibration.from_cards(picture, cards)
        self._adopt(calibration)
        self.advice = advise(picture, calibration.area, cards)

    def turn_seats(self) -> None:
        with suppress(Damaged):
            if calibration := Calibration.load(self._live.folder):
                self._adopt(calibration.turned())

    # The test trick

    @property
    def trial(self) -> list[Trial]:
        """The last cards that were played, as many as there are seats."""
        with self._lock:
            played = [seen for seen in self._seen.values() if seen.candidates and seen.real > 0.5]
        return [self._tried(seen) for seen in played[-(len(self.seats) or 4) :]]

    @property
    def has_passed(self) -> bool:
        """Whether a card from each seat was named."""
        named = {tried.seat for tried in self.trial if tried.card}
        return bool(self.seats) and named == set(range(len(self.seats)))

    def _clear_trial(self) -> None:
        with self._lock:
            self._seen.clear()

    # Decks

    @property
    def decks(self) -> list[str]:
        return list(self._shelf.names())

    @property
    def lessons(self) -> int:
        """How many pictures wait to be learnt from."""
        return len(self._lessons)

    def add_lesson(self) -> None:
        """For a deck that does not fit under the camera at once."""
        self._lessons = [*self._lessons, self._picture()][-_MOST_LESSONS:]

    def drop_lessons(self) -> None:
        self._lessons = []

    def learn(self, name: str) -> None:
        """From the waiting pictures and what lies there now. Raises `LessonError`."""
        self._shelf.learn(self._feed.networks, [*self._lessons, self._picture()], name)
        self.drop_lessons()
        self._retrain()

    def forget_deck(self, name: str) -> None:
        self._shelf.forget(name)
        self._retrain()

    def _retrain(self) -> None:
        """The camera takes up the new eyes when it is next switched on."""
        self._feed.networks = self._shelf.taught(self._feed.networks)

    def _picture(self) -> Picture:
        if not self.borrow() or (frame := self._feed.latest) is None:
            raise NoPicture
        return frame.picture

    def _adopt(self, calibration: Calibration) -> None:
        if not self.borrow():
            raise NoPicture
        calibration.save(self._live.folder)
        self._feed.aim(calibration.area)
        self._live.reseat()
        self._live.tell("moved", holds=False)
        self.borrow()

    def _note(self, sightings: Sequence[Sighting], *_: object) -> None:
        with self._lock:
            for seen in sightings:
                if isinstance(seen, CardSighting):
                    self._seen[seen.id] = replace(seen, jpeg=None)

    def _tried(self, seen: CardSighting) -> Trial:
        card, odds = seen.candidates[0]
        nearness = [math.cos(seen.came_from.angle - bearing) for bearing in self.seats]
        seat = nearness.index(max(nearness)) if nearness and seen.came_from.clarity else None
        return Trial(card if odds >= _SURE else None, seat)


def _number(picture: Picture, seat: int, x: int, y: int) -> None:
    cv2.circle(picture, (x, y), 30, _GOLD, cv2.FILLED, cv2.LINE_AA)
    font = str(seat), cv2.FONT_HERSHEY_SIMPLEX, 1.4, 3
    (width, height), _ = cv2.getTextSize(*font)
    cv2.putText(picture, font[0], (x - width // 2, y + height // 2), *font[1:3], _INK, font[3])
