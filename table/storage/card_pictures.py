"""The crops of played cards. No other picture of an evening is ever stored."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kiebitz.table.book import CAMERA, Entry

_MOST_HELD_CROPS = 128  # crops in memory: a few hands' worth


@dataclass(frozen=True)
class CardPictures:
    """One evening's pictures. A crop reaches the disk only once an entry names it."""

    folder: Path
    _held: dict[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    def hold(self, picture_id: str, jpeg: bytes) -> None:
        """Keeps a crop in memory, in case the referee takes its card for a play."""
        self._held[picture_id] = jpeg
        if len(self._held) > _MOST_HELD_CROPS:
            del self._held[next(iter(self._held))]

    def follow(self, entries: Iterable[Entry]) -> None:
        """Writes the crops that new entries name, and deletes those of withdrawn plays."""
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
