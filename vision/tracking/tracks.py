"""The cards that the tracker knows of, from the lowest to the uppermost."""

from __future__ import annotations

from dataclasses import dataclass, replace

from kiebitz.vision import CardSighting
from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition import Reading
from kiebitz.vision.tracking.motion_history import Past, Patch

TOGETHER = 0.25  # seconds
_HIDDEN = 20.0  # seconds in which a card that was gone can turn up again, from under an arm
_BURIED = 120.0  # and after which one that was never seen to go is forgotten


@dataclass(eq=False)
class Track:
    """`landed` is where the card was played, `box` where it has lain since it `settled`.

    `seen` is the last look that showed it, and `gone` the first that showed its place empty.
    """

    sighting: CardSighting
    reading: Reading
    landed: Box
    box: Box
    patch: Patch
    settled: float
    seen: float
    gone: float | None = None
    credit: float = 1


class Tracks(list[Track]):
    def forget(self, now: float) -> None:
        self[:] = [t for t in self if now < (t.gone + _HIDDEN if t.gone else t.seen + _BURIED)]

    def has(self, reading: Reading) -> bool:
        """Whether such a card lies there already."""
        return any(not track.gone and reading.agreement(track.reading) > 0.25 for track in self)

    def above(self, track: Track) -> list[Track]:
        """Those that overlap it and came later, gone or not."""
        return [t for t in self[self.index(track) + 1 :] if t.box.shared_area(track.box)]

    def is_covered(self, track: Track) -> bool:
        lying = (t for t in self.above(track) if not t.gone)
        return any(track.box.shared_area(t.box) > 0.15 * track.box.area for t in lying)

    def bring_back(self, track: Track) -> None:
        """It was only hidden, and so was the heap that seemed to leave with it."""
        left = track.sighting.left
        for other in self:
            if other.gone and other.sighting.left == left and other.box.shared_area(track.box):
                other.gone, other.sighting = None, replace(other.sighting, left=None)

    def arrival(self, past: Past, box: Box, own: float = 0.3) -> int | None:
        """The glimpse in which a card came to lie in the box, or `None` if known cards fill it.

        On a heap the locator also draws boxes across two cards. A real card brings pixels of its
        own, so those of each card that landed at the same moment are taken out in turn.
        """
        others = [t for t in self if not t.gone and t.box.shared_area(box)]
        whole = patch = past.patch(box)
        holes: list[Box] = []
        while len(patch.pixels) > own * len(whole.pixels):
            arrival = past.arrival(patch)
            came = past.glimpses[arrival].time
            rivals = [t for t in others if t.settled > came - TOGETHER or not arrival]
            if not rivals:
                return arrival if arrival or not holes else None
            others = [t for t in others if t not in rivals]
            holes += (rival.box.grown(1.1) for rival in rivals)
            patch = past.patch(box, *holes)
        return None
