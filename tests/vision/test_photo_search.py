"""The search of a photo."""

import math

import cv2
import numpy as np
from shipped import own_deck, shipped_networks

from kiebitz.engine import read_card
from kiebitz.simulator.rendering import lay, rectangle, wood
from kiebitz.vision.recognition import find_cards


def photo(size, *cards):
    """Each card is its code, centre, width and angle."""
    table = cv2.resize(wood(np.random.default_rng(0), (320, 240)), size)
    for code, x, y, width, angle in cards:
        lay(table, own_deck()[read_card(code)], rectangle(x, y, width, 1.75 * width, angle))
    return table


def named(picture):
    return {str(found.card) for found in find_cards(shipped_networks(), picture)}


def test_a_trick_is_named_from_a_seat():
    angles = {"HU": 0.3, "LO": 1.9, "EA": 3.4, "SK": 5}
    trick = [
        (code, 300 + 105 * math.cos(a), 300 + 105 * math.sin(a), 130, a + 1.2)
        for code, a in angles.items()
    ]
    assert named(cv2.resize(photo((600, 600), *trick), (600, 340))) == set(angles)


def test_a_card_is_found_beside_one_that_is_three_times_as_wide():
    picture = photo((640, 480), ("LO", 200, 240, 210, 0.1), ("E10", 520, 150, 70, 1))
    assert named(picture) == {"LO", "E10"}
