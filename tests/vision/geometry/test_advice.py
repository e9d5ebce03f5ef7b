import cv2
import numpy as np
import pytest
from simulated_box import BEFORE_THE_SEATS, boxes_at, table_with

from kiebitz.table.live import Calibration
from kiebitz.vision.geometry import advise


def advice(change=lambda picture: picture, width=76, cards=BEFORE_THE_SEATS):
    picture, laid = change(table_with(cards, width)), boxes_at(cards.values(), width)
    return advise(picture, Calibration.from_cards(picture, laid).area, laid)


def grainy(picture):
    noise = np.random.default_rng(0).normal(0, 22, (*picture.shape[:2], 1))
    return np.clip(picture * 0.5 + noise, 0, 255).astype(np.uint8)


def test_a_good_picture_needs_no_advice_even_under_a_dim_yellow_lamp():
    assert advice() == []
    assert advice(lambda picture: (picture * (0.25, 0.4, 0.5)).astype(np.uint8)) == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda picture: picture // 8, "dark"),
        (grainy, "dark"),
        (lambda picture: cv2.circle(picture, (640, 360), 70, (255, 255, 255), -1), "glare"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), "blurred"),
    ],
)
def test_each_fault_of_the_picture_is_named(change, expected):
    assert advice(change) == [expected]


def test_the_size_of_the_cards_tells_the_height():
    assert advice(width=50) == ["high"]
    assert advice(width=120) == ["low"]


def test_cards_of_unlike_size_tell_a_tilt():
    picture, laid = table_with(BEFORE_THE_SEATS), boxes_at(BEFORE_THE_SEATS.values())
    area = Calibration.from_cards(picture, laid).area
    assert advise(picture, area, [laid[0].grown(1.2), laid[2].grown(0.85)]) == ["tilted"]


@pytest.mark.parametrize(
    ("places", "degrees"),
    [
        ([(890, 360), (640, 150), (645, 570), (390, 360)], [0, 90, 180, 270]),
        ([(640, 150), (640, 570)], [0, 180]),
        ([(813, 260), (640, 560), (467, 260)], [0, 120, 240]),
    ],
)
def test_seats_run_clockwise_from_the_bottom_and_survive_a_restart(folder, places, degrees):
    Calibration.from_cards(table_with({}), boxes_at(places)).save(folder)
    area = Calibration.load(folder).area
    assert (np.degrees(area.seats) + 5) % 360 - 5 == pytest.approx(degrees, abs=2)
    assert (area.x, area.y) == pytest.approx((0.5, 0.5), abs=0.01)
