"""The crops of played cards. No other picture of an evening is ever stored."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kiebitz.table._entries import CAMERA, Entry


@dataclass(frozen=True)
class Pictures:
    folder: Path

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
                elif seen.jpeg:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(seen.jpeg)

    def read(self, name: str) -> bytes | None:
        """The JPEG that an entry's `evidence.picture` names, if it is still there."""
        with suppress(OSError):
            if re.fullmatch(r"[0-9a-f]{1,32}", name):
                return (self.folder / f"{name}.jpg").read_bytes()
        return None
