"""The crops of played cards. No other picture of an evening is ever stored."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kiebitz.table.book import CAMERA, Entry
from kiebitz.vision import CardSighting, Sighting

_MOST_HELD = 128  # crops that wait for the referee's word: a few hands' worth


@dataclass(frozen=True)
class Pictures:
    folder: Path
    _held: dict[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    def hold(self, sighting: Sighting) -> None:
        """Keeps its crop in memory, in case the referee takes it for a play."""
        if isinstance(sighting, CardSighting) and sighting.jpeg:
            self._held[sighting.id] = sighting.jpeg
        if len(self._held) > _MOST_HELD:
            del self._held[next(iter(self._held))]

    def follow(self, entries: Iterable[Entry]) -> None:
        """Keeps what new entries show, and drops what the referee no longer takes for a play."""
        withdrawn_first = sorted(entries, key=lambda entry: entry.fact is not None)
        for entry in withdrawn_first:
            if not (name := entry.evidence and entry.evidence.picture):
                continue
            path = self.folder / f"{name}.jpg"
            with suppress(OSError):  # the score matters more than its pictures
                if entry.fact is None and entry.origin == CAMERA:
                    path.unlink(missing_ok=True)
                elif jpeg := self._held.get(name):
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
