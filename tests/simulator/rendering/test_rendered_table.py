from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from kiebitz.engine import BAVARIAN, CARDS
from kiebitz.hardware import MARKER_IDS, MARKERS
from kiebitz.simulator.rendering import RenderedTable, cut_card
from kiebitz.simulator.scripting import (
    CARD_WIDTH,
    NO_TOUCH,
    BadLight,
    Mat,
    Pose,
    Room,
    rests_of,
    write_script,
)
from kiebitz.simulator.scripting.manners import CALM, Manners
from kiebitz.simulator.scripting.script import CARD_LENGTH, Bump

SIZE = WIDTH, HEIGHT = 480, 270
BLUE_DECK = dict.fromkeys(CARDS, cut_card(np.full((224, 128, 3), (255, 0, 0), np.uint8)))
GREY_TABLE = np.full((8, 8, 3), 120, np.uint8)
HAND = write_script(BAVARIAN, CALM, 1, hands=1)
LEAD = HAND.plays[0]
LEAD_LIES = LEAD.rested + 0.5


def film(script=HAND, size=SIZE):
    return RenderedTable(script, BLUE_DECK, table=GREY_TABLE, size=size)


def still(camera, time):
    return next(camera.frames(time)).picture


def blue(picture):
    """The middle and the area of what is blue, in heights of the picture."""
    rows, columns = np.nonzero(picture[..., 0].astype(int) - picture[..., 2] > 40)
    middle = Pose((columns.mean() - WIDTH / 2) / HEIGHT, rows.mean() / HEIGHT - 0.5)
    return middle, len(rows) / HEIGHT**2


def in_room(**room):
    return film(replace(HAND, room=Room(**room)))


def test_frames_are_seeded_noisy_and_on_time():
    camera = RenderedTable(HAND)
    first, second = islice(camera.frames(), 2)
    assert (first.time, second.time, first.picture.shape) == (0, 1 / 15, (720, 1280, 3))
    assert 2 < np.std(first.picture.astype(np.int16) - second.picture) < 6
    assert np.array_equal(first.picture, still(camera, 0))


def test_a_card_of_the_given_deck_lies_where_the_script_says():
    [card] = (thing for thing in HAND.things if thing.what == LEAD.card)
    middle, area = blue(still(film(), LEAD_LIES))
    assert middle.distance(card.at(LEAD_LIES)) < 0.005
    assert area == pytest.approx(CARD_WIDTH * CARD_LENGTH, rel=0.1)


def test_an_arm_comes_from_its_players_side():
    camera, reach = (
        film(),
        next(r for r in HAND.reaches if r.seat == 1 and abs(r.path[2][1].x) < 0.2),
    )
    before, during = (still(camera, time) for time in (0, reach.path[2][0]))
    changed = cv2.absdiff(before, during).max(axis=2) > 20
    assert changed[:, 0].mean() > 0.1
    assert not changed[:, -1].any()


def test_repainting_only_what_moves_leaves_no_traces():
    camera = film(write_script(BAVARIAN, NO_TOUCH, 2, hands=1))
    for frame in islice(camera.frames(), 0, None, 200):
        afresh = still(camera, frame.time)
        assert np.count_nonzero(cv2.absdiff(frame.picture, afresh) > 30) < 30
    assert frame.time > 30


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
def test_a_mat_in_the_middle_shows_its_marker(size):
    script = write_script(BAVARIAN, Manners(taps=False), 2, hands=3)
    mats = (thing for thing in script.things if isinstance(thing.what, Mat))
    pushed = next(rest for mat in mats for rest in rests_of(mat))
    picture = still(film(script, size), pushed.start + 0.6)
    outlines, ids, _ = cv2.aruco.ArucoDetector(MARKERS).detectMarkers(picture)
    outline = outlines[ids.ravel().tolist().index(MARKER_IDS[pushed.thing.what.column])]
    assert np.hypot(*(outline.reshape(4, 2).mean(axis=0) - np.divide(size, 2))) < 0.33 * 360


def test_the_light_is_yellow_and_can_dim_glare_and_flicker():
    spell, usual = (BadLight(-5, 5, 1),), still(film(), 0)
    assert usual[..., 0].mean() < 0.8 * usual[..., 2].mean()
    assert still(in_room(dimmings=spell), 0).mean() == pytest.approx(0.35 * usual.mean(), rel=0.05)
    assert still(in_room(glares=spell), 0)[135, 240, 1] > usual[135, 240, 1] + 100
    levels = [frame.picture.mean() for frame in islice(in_room(flickers=spell).frames(), 8)]
    assert max(levels) > 1.2 * min(levels)


def test_a_bump_shifts_the_picture_and_a_tilt_squashes_it():
    middle, area = blue(still(film(), LEAD_LIES))
    bumped, _ = blue(still(in_room(bumps=(Bump(1, Pose(0.03, 0)),)), LEAD_LIES))
    _, squashed = blue(still(in_room(tilt=0.6), LEAD_LIES))
    assert bumped.x - middle.x == pytest.approx(0.03, abs=0.004)
    assert squashed < 0.92 * area
