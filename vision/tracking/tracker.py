"""From looks to sightings: each card once, however long it lies there and wherever it is pushed."""

from __future__ import annotations

from collections import deque
from dataclasses import replace

import cv2

from kiebitz.vision import NOWHERE, Bearing, CardSighting, Departure, Sighting
from kiebitz.vision.geometry import Box, straighten
from kiebitz.vision.recognition import BACK, NO_CARD, Networks, Reading
from kiebitz.vision.tracking.card_finder import Finder
from kiebitz.vision.tracking.departures import note_departures
from kiebitz.vision.tracking.mats import MatTracker
from kiebitz.vision.tracking.motion_gate import Look
from kiebitz.vision.tracking.motion_history import STIRRING, Glimpse, Patch
from kiebitz.vision.tracking.tracks import TOGETHER, Track, Tracks

_VAGUE, _CLEAR, _SURE = 0.6, 0.85, 0.97
_NOW_AND_THEN = 15.0  # seconds
_OUT_OF_SIGHT = 2.0  # seconds in which a card that was gone can turn up elsewhere


class Tracker:
    def __init__(self, networks: Networks) -> None:
        self._finder, self._reader = Finder(networks.locator), networks.reader
        self._tracks = Tracks()
        self._mats = MatTracker()
        self._looked = 0.0
        self._long_ago: deque[Glimpse] = deque(maxlen=8)
        self._restless: tuple[Look, list[Box]] | None = None

    def see(self, look: Look) -> list[Sighting]:
        """What is new, and each earlier sighting of which more is known now."""
        self._reminisce(look.past.glimpses[0])
        self._tracks.forget(self._looked)
        told = {track: track.sighting for track in self._tracks}
        boxes = self._finder.boxes(look)
        resting = self._resting(look, boxes)
        self._catch_up(look, resting)
        self._restless = look, [box for box in boxes if box not in resting]
        in_place = self._in_place(resting)
        found = set(in_place.values())
        for box, track in list(in_place.items()):
            if track.patch.likeness(look.past.now) > 0.9:
                self._follow(look, track, track.box, track.patch)
                del resting[box]
        # The clearest reading goes first, and so explains the change that the others also see.
        worth = [box for box in resting if self._is_worth_reading(look, box)]
        readings = {box: self._read(look, box) for box in worth}
        if readings and max(reading.clarity for reading in readings.values()) < _CLEAR:
            for box, patch in self._resting(look, self._finder.other_boxes(look)).items():
                if any(map(box.shared_area, worth)) and self._is_worth_reading(look, box):
                    resting[box], readings[box] = patch, self._read(look, box)
        for box in sorted(readings, key=lambda box: -readings[box].clarity):
            self._meet(look, box, resting[box], readings[box], in_place.get(box), found)
        missed = [track for track in self._tracks if track not in found and not track.gone]
        note_departures(look.past, self._tracks, missed, boxes)
        self._looked = look.time
        for track in found:
            track.seen = look.time
        news = [t.sighting for t in self._tracks if t.sighting != told.get(t)]
        return [*sorted(news, key=lambda sighting: sighting.time), *self._mats.see(look, boxes)]

    def _reminisce(self, glimpse: Glimpse) -> None:
        if self._long_ago and self._long_ago[-1].levels.shape != glimpse.levels.shape:
            self._long_ago.clear()  # the picture has another shape, and nothing is where it was
            self._tracks, self._mats, self._restless = Tracks(), MatTracker(), None
        if not self._long_ago or glimpse.time > self._long_ago[-1].time + _NOW_AND_THEN:
            self._long_ago.append(glimpse)

    def _is_table(self, patch: Patch, reading: Reading) -> bool:
        """Dark grain that comes to light again may pass for a back. No card lands so exactly."""
        return reading.label == BACK and any(
            patch.likeness(then) > 0.9 and patch.shows_in(then) for then in self._long_ago
        )

    def _resting(self, look: Look, boxes: list[Box]) -> dict[Box, Patch]:
        patches = {box: look.past.patch(box) for box in boxes if look.region.offset(box) <= 1}
        return {box: patch for box, patch in patches.items() if look.past.stir(patch) < STIRRING}

    def _catch_up(self, look: Look, resting: dict[Box, Patch]) -> None:
        """A card may have only just stopped in one look, and be covered in the next."""
        if not self._restless:
            return
        then, boxes = self._restless
        after = next((g for g in look.past.glimpses if g.time > then.time), look.past.now)
        for box in (box for box in boxes if then.region.offset(box) <= 1):
            patch = then.past.patch(box)
            if patch.shows_in(look.past.now) and any(box.overlap(b) > 0.8 for b in resting):
                continue
            stayed = after.time < then.time + TOGETHER and patch.shows_in(after)
            if stayed and self._tracks.arrival(then.past, box):
                reading = self._read(then, box)
                if reading.clarity > _VAGUE and not self._tracks.has(reading):
                    self._meet(then, box, patch, reading, None, set())

    def _in_place(self, resting: dict[Box, Patch]) -> dict[Box, Track]:
        pairs = [(box.overlap(t.box), box, t) for box in resting for t in self._tracks[::-1]]
        matched: dict[Box, Track] = {}
        # Of two cards in one place, the upper one is seen.
        for overlap, box, track in sorted(pairs, key=lambda pair: -round(pair[0], 1)):
            free = box not in matched and track not in matched.values()
            if free and overlap > (0.85 if track.gone else 0.7):
                matched[box] = track
        return matched

    def _is_worth_reading(self, look: Look, box: Box) -> bool:
        unsure = (t for t in self._tracks if t.reading.clarity < _SURE or t.gone)
        if any(box.overlap(t.box) > 0.4 and not self._tracks.is_covered(t) for t in unsure):
            return True
        return self._tracks.arrival(look.past, box) is not None

    def _meet(
        self,
        look: Look,
        box: Box,
        patch: Patch,
        reading: Reading,
        there: Track | None,
        found: set[Track],
    ) -> None:
        """A new card, a known one that has been pushed, or a better look at a known one."""
        if reading.odds[NO_CARD] > max(0.4, reading.clarity + 0.3):
            return
        arrival = self._tracks.arrival(look.past, box, own=0.3 if reading.clarity > _VAGUE else 0.6)
        track = self._known(look, box, reading, found) or self._blurred(look, box, arrival)
        if track is None and arrival is not None and not self._is_table(patch, reading):
            if there and there.gone:
                found.discard(there)
            found.add(self._add(look, box, patch, reading, arrival))
        elif track and track not in found - {there}:
            if arrival and box.overlap(track.box) < 0.7:
                track.settled = look.past.glimpses[arrival].time
            if arrival is not None or reading.clarity > track.reading.clarity or track.gone:
                self._follow(look, track, box, patch)
            if not self._tracks.is_covered(track):
                self._improve(look, track, reading)
            found.add(track)

    def _blurred(self, look: Look, box: Box, arrival: int | None) -> Track | None:
        """The card that was first seen here in flight or under fingers, and so not known again."""
        came = None if arrival is None else look.past.glimpses[arrival].time
        for track in reversed(self._tracks):
            fresh = look.time - track.sighting.time < 1.5 and track.reading.clarity < _VAGUE
            with_it = came is not None and abs(came - track.sighting.time) < TOGETHER
            least = 0.25 if fresh and with_it else 0.55
            if (
                (fresh or with_it or came is None)
                and not track.gone
                and box.overlap(track.box) > least
            ):
                return track
        return None

    def _known(self, look: Look, box: Box, reading: Reading, found: set[Track]) -> Track | None:
        for track in reversed(self._tracks):
            if track.gone and look.time - track.gone > _OUT_OF_SIGHT:
                continue
            near = box.overlap(track.box) > 0.25
            # One back is like another, and a card that lies elsewhere cannot be here too.
            just_left = track not in found and self._looked - track.seen < _OUT_OF_SIGHT
            may_be_here = near or (just_left and reading.label != BACK)
            if may_be_here and reading.agreement(track.reading) > 0.25:
                return track
        return None

    def _add(self, look: Look, box: Box, patch: Patch, reading: Reading, arrival: int) -> Track:
        time = look.past.glimpses[arrival].time
        just_before = [t.sighting.came_from for t in self._tracks if 0.18 < time - t.settled < 0.7]
        came_from = look.past.came_from(patch, arrival, just_before) if arrival else NOWHERE
        sighting = CardSighting(time, (), came_from, offset=round(look.region.offset(box), 2))
        overlooked = self._looked > time + 2 * TOGETHER  # as a rule, a poor box on an old card
        track = Track(sighting, reading, box, box, patch, time, look.time)
        for below in self._tracks:
            left = below.sighting.left
            covered = box.shared_area(below.box) > 0.25 * box.area
            if below.gone and left and covered and abs(left.time - time) < 2 * TOGETHER:
                self._tracks.bring_back(below)
        self._tracks.append(track)
        if reading.clarity > _SURE:
            self._finder.measure(box)
        track.credit = 0.4 if overlooked else 1
        self._describe(look, track)
        return track

    def _improve(self, look: Look, track: Track, reading: Reading) -> None:
        """The first look often has fingers in it."""
        if track.reading.confidence < _SURE or reading.label != track.reading.label:
            track.reading = track.reading.joined(reading)
            self._describe(look, track)

    def _describe(self, look: Look, track: Track) -> None:
        reading, face_up = track.reading, track.reading.odds[BACK] < 0.5
        real = (1 - float(reading.odds[NO_CARD])) * min(1, reading.clarity + 0.25)
        crop = straighten(look.picture, _in_window(look, track.box), times=2)
        track.sighting = replace(
            track.sighting,
            candidates=reading.candidates() if face_up else (),
            real=round(track.credit * real, 3),
            jpeg=cv2.imencode(".jpg", crop, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes(),
        )

    def _follow(self, look: Look, track: Track, box: Box, patch: Patch) -> None:
        if track.gone and box.overlap(track.box) > 0.8:
            self._tracks.bring_back(track)
        left = track.sighting.left
        if box.distance(track.landed) < 1.2 * box.length:
            left = None
        elif left is None:  # gathered, to a place that is still in view
            time = look.past.glimpses[look.past.last_seen(track.patch)].time
            left = Departure(time, Bearing(look.region.bearing(box.x, box.y), 0.8), alone=False)
        track.box, track.patch, track.gone = box, patch, None
        track.sighting = replace(track.sighting, left=left)

    def _read(self, look: Look, box: Box) -> Reading:
        return self._reader.read(straighten(look.picture, _in_window(look, box)))


def _in_window(look: Look, box: Box) -> Box:
    left, top = look.region.corner
    return box.moved(1, -left, -top)
