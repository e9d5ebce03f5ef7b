"""The crops of played cards. No other picture of an evening is ever stored."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kiebitz.table._entries import CAMERA, Entry
from kiebitz.vision._sightings import CardSighting, Sighting

_MOST_HELD = 128  # crops that wait for the referee's word: a few hands' worth


@dataclass(frozen=True)
class Pictures:
    folder: Path
    _held: dict[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    def hold(self, sighting: Sighting) -> Sighting:
        """Takes its crop off it, so that the book does not carry every crop all evening."""
        if not isinstance(sighting, CardSighting) or not sighting.jpeg:
            return sighting
        self._held[sighting.id] = sighting.jpeg
        if len(self._held) > _MOST_HELD:
            del self._held[next(iter(self._held))]
        return replace(sighting, jpeg=None)

    def follow(self, entries: Iterable[Entry]) -> None:
        """Keeps what new entries show, and drops what the referee no longer takes for a play."""
        withdrawn_first = sorted(entries, key=lambda entry: entry.fact is not None)
        for entry in withdrawn_first:
            if not (seen := entry.evidence and entry.evidence.sighting):
                continue
            path = self.folder / f"{seen.id}.jpg"
            with suppress(OSError):  # the score matters more than its pictures
                if entry.fact is None and entry.origin == CAMERA:
                    path.unlink(missing_ok=True)
                elif jpeg := seen.jpeg or self._held.get(seen.id):
                    self.folder.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(jpeg)

    def read(self, name: str) -> bytes | None:
        """The JPEG that an entry's `evidence.picture` names, if it is still there."""
        with suppress(OSError):
            if re.fullmatch(r"[0-9a-f]{1,32}", name):
                return (self.folder / f"{name}.jpg").read_bytes() or None
        return None

    def clear(self) -> None:
        self._held.clear()
        shutil.rmtree(self.folder, ignore_errors=True)
