"""Which known card a box shows: by its place, by its reading, or by when it landed."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition import BACK
from kiebitz.vision.tracking.tracks import Detection, Track, Tracks


def match_by_place(tracks: Tracks, boxes: Iterable[Box]) -> dict[Box, Track]:
    """Pairs boxes with the tracks that lie just there, the best fit first."""
    settings = tracks.settings
    pairs = [(box.iou(track.box), box, track) for box in boxes for track in reversed(tracks)]
    matched: dict[Box, Track] = {}
    # Rounded, so that of two cards in one place the upper one is taken.
    for iou, box, track in sorted(pairs, key=lambda pair: -round(pair[0], 1)):
        free = box not in matched and track not in matched.values()
        if free and iou > (settings.gone_same_place_iou if track.gone else settings.same_place_iou):
            matched[box] = track
    return matched


def match_by_reading(
    tracks: Tracks, detection: Detection, found: Collection[Track], previous_time: float
) -> Track | None:
    """The track of the same card, if it lay nearby or has just been pushed from elsewhere."""
    settings, (frame, box, _, reading, _) = tracks.settings, detection
    for track in reversed(tracks):
        if track.gone_at is not None and frame.time - track.gone_at > settings.pushed_seconds:
            continue
        nearby = box.iou(track.box) > settings.nearby_iou
        # One back is like another, and a card that is found elsewhere cannot be here too.
        just_left = track not in found and previous_time - track.seen_at < settings.pushed_seconds
        may_be_here = nearby or (just_left and reading.label != BACK)
        if may_be_here and reading.agreement(track.reading) > settings.same_card_probability:
            return track
    return None


def match_rival(tracks: Tracks, detection: Detection) -> Track | None:
    """The track that began with another box on the same landing: one card, read in two ways.

    One of the two boxes lies across the new card and an old one, and may pass for a third card.
    """
    history = detection.frame.history
    for track in reversed(tracks.landed_with(history, detection.box)):
        would_be_new = tracks.arrival(history, detection.box, but=track) is not None
        if would_be_new and not _has_own_pixels(tracks, track, detection):
            return track
    return None


def match_by_time(tracks: Tracks, detection: Detection, arrival: int | None) -> Track | None:
    """The track that began here at that moment, but was misread in flight or under fingers."""
    settings, frame = tracks.settings, detection.frame
    landed = None if arrival is None else frame.history.thumbnails[arrival].time
    for track in reversed(tracks):
        began = track.sighting.time
        illegible = track.reading.card_confidence < settings.legible_confidence
        settling = illegible and frame.time - began < settings.settling_seconds
        simultaneous = landed is not None and abs(landed - began) < settings.simultaneous_seconds
        min_iou = settings.nearby_iou if settling and simultaneous else settings.misread_iou
        may_be_it = not track.gone and (settling or simultaneous or landed is None)
        if may_be_it and detection.box.iou(track.box) > min_iou:
            return track
    return None


def _has_own_pixels(tracks: Tracks, track: Track, detection: Detection) -> bool:
    """Whether something landed in the track's box outside the detection's, as a second card has."""
    settings, history = tracks.settings, detection.frame.history
    hole = detection.box.grown(settings.landing_margin_scale)
    if len(history.patch(track.box, hole).pixels) <= settings.visible_share * len(
        track.patch.pixels
    ):
        return False
    changed = history.thumbnails[history.arrival(track.box, hole)].time
    return changed > track.sighting.time - settings.simultaneous_seconds
