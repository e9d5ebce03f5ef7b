"""Which cards have left, when, and to which side."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

from kiebitz.vision import Departure
from kiebitz.vision.geometry import Box
from kiebitz.vision.tracking.motion_history import STIRRING, Past, Patch
from kiebitz.vision.tracking.tracks import Track, Tracks

_ENOUGH = 0.2  # the share of a card by which it can be told whether it still lies there
_ONE_GRIP = 0.7  # seconds within which the cards of a heap go out of sight


def note_departures(past: Past, tracks: Tracks, missed: list[Track], boxes: list[Box]) -> None:
    """Of the cards that no box shows, those have gone of which what should show looks different."""
    gone = []
    for track in reversed(missed):
        if _has_gone(past, tracks, track, boxes):
            track.gone = past.now.time
            gone.append(track)
    for track in gone:
        if not track.sighting.left:
            _leave(track, _departure(past, tracks, track, missed))
    for track in gone:
        _join_the_heap(tracks, track)


def _has_gone(past: Past, tracks: Tracks, track: Track, boxes: list[Box]) -> bool:
    if past.stir(track.patch) >= STIRRING or track.patch.shows_in(past.now):
        return False
    new = (box for box in boxes if box.shared_area(track.box) and tracks.arrival(past, box))
    bare = _bare(past, track, [*new, *(t.box for t in tracks.above(track) if not t.gone)])
    return bare is not None and bare.differs_from(past.now)


def _bare(past: Past, track: Track, covers: Iterable[Box]) -> Patch | None:
    bare = track.patch.within(past.patch(track.box, *(box.grown(1.15) for box in covers)))
    return bare if len(bare.pixels) > _ENOUGH * len(track.patch.pixels) else None


def _departure(past: Past, tracks: Tracks, track: Track, missed: list[Track]) -> Departure:
    """A covered card was last seen whole when it was covered, and left only later."""
    last_seen, covers = past.last_seen(track.patch), tracks.above(track)
    if covers and (bare := _bare(past, track, (t.box for t in covers))):
        last_seen = max(last_seen, past.last_seen(bare))
    time = past.glimpses[last_seen].time
    for cover in reversed(covers):
        if cover.gone and (left := cover.sighting.left) and left.time > time - _ONE_GRIP:
            return left
    # The rest of a heap that is being gathered may still be moving, and so not yet gone.
    below = (t for t in missed if t is not track and t.box.shared_area(track.box))
    alone = all(not t.gone and t.patch.likeness(past.now) >= 0.6 for t in below)
    return Departure(time, past.went_to(track.patch, last_seen), alone)


def _join_the_heap(tracks: Tracks, track: Track) -> None:
    """Cards that left in one grip are often found missing in several looks."""
    own = track.sighting.left
    assert own
    heap = {
        other: left
        for other in tracks
        if (left := other.sighting.left)
        and abs(left.time - own.time) < _ONE_GRIP
        and other.box.distance(track.box) < 1.5 * track.box.length
    }
    if len(heap) > 1:
        clearest = max(heap.values(), key=lambda left: (left.towards.clarity, left.time))
        for other in heap:
            _leave(other, clearest._replace(alone=False))


def _leave(track: Track, left: Departure) -> None:
    time = max(left.time, math.nextafter(track.sighting.time, math.inf))
    track.sighting = replace(track.sighting, left=left._replace(time=time))
