"""The live table at one moment, and how much of it a screen knew."""

import threading
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from kiebitz.table.book import Book
from kiebitz.table.live.camera_feed import CameraState


class Seen(NamedTuple):
    """What a screen showed: an evening, with so many entries. Every write from a page says so."""

    evening: int
    entries: int


class PhoneRole(StrEnum):
    """Whether a phone is the camera, or could be."""

    WELCOME = "welcome"  # to take over from the computer's own camera
    NEEDED = "needed"  # since there is no other camera
    JOINED = "joined"


class PhoneTrouble(StrEnum):
    """What the phone that is the camera says is wrong."""

    BATTERY = "battery"
    SLOW = "slow"
    LINK = "link"
    TURNED = "turned"
    BLOCKED = "blocked"


class PhoneStatus(NamedTuple):
    role: PhoneRole
    troubles: frozenset[PhoneTrouble] = frozenset()


@dataclass(frozen=True)
class Snapshot:
    """`resumed` holds from a restart or a restore until the first tap.

    `notices` are what the room should be told: "disk", "rescued", "moved", "dark", "recording",
    "deck", "referee", "switching_off", and "restored" or "left_open" as the reason for `resumed`.
    `archive_version` goes up whenever a past evening changes. `phone` is None where no phone may be
    the camera.
    """

    version: int
    evening: int
    book: Book
    notes: dict[str, Any]
    camera: CameraState = CameraState.NONE
    resumed: bool = False
    notices: frozenset[str] = frozenset()
    archive_version: int = 0
    phone: PhoneStatus | None = None


class Versioned(Protocol):
    """A table's snapshot or a hall's, for those who only wait for the next."""

    @property
    def version(self) -> int: ...


class Snapshots:
    """Holds the latest snapshot, and wakes those who wait for a new one. Any thread may use it."""

    def __init__(self, first: Snapshot) -> None:
        self.latest, self._changed = first, threading.Condition()

    def wait(self, version: int, timeout: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self.latest.version != version, timeout)
            return self.latest

    def publish(self, **news: Any) -> None:
        with self._changed:
            old = self.latest
            if any(getattr(old, name) is not value for name, value in news.items()):
                self.latest = replace(old, version=old.version + 1, **news)
                self._changed.notify_all()

    def announce(self) -> None:
        with self._changed:
            self.latest = replace(self.latest, version=self.latest.version + 1)
            self._changed.notify_all()

    def set_notice(self, notice: str, holds: bool = True) -> None:
        with self._changed:
            if holds != (notice in self.latest.notices):
                self.publish(notices=self.latest.notices ^ {notice})

    def archive_changed(self) -> None:
        self.publish(archive_version=self.latest.archive_version + 1)
