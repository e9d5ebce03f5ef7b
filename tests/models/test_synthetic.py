"""The generated examples that the reader is trained on."""

import shutil
from collections import Counter

import cv2
import numpy as np
import pytest

from kiebitz.models.synthetic import Art, crop
from kiebitz.simulator.rendering import OWN_DECK
from kiebitz.vision.recognition import BACK, NO_CARD


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    for name in ("tell-a", "tell-b", "tell-c", "tell-d"):
        (folder / name).mkdir()
        for code in ("HK", "HO", "S9"):
            shutil.copy(OWN_DECK / f"{code}.png", folder / name)
    (folder / "clutter").mkdir()
    for number in range(32):
        cv2.imwrite(str(folder / f"clutter/{number:02}.png"), np.full((60, 80, 3), number, "uint8"))
    return Art.load(folder)


def test_a_run_of_the_clutter_is_held_out(art):
    assert [photo.max() for photo in art.clutter] == list(range(24))
    assert [photo.max() for photo in art.held_out_clutter] == list(range(24, 32))


def test_four_scans_of_a_pattern_count_as_two(art):
    rng = np.random.default_rng(0)
    is_own = Counter(art.any_deck(rng) is art.decks["kiebitz"] for _ in range(3000))
    assert is_own[False] / is_own[True] == pytest.approx(2, rel=0.1)


def test_only_faces_are_doubted_and_all_odds_add_up(art):
    rng = np.random.default_rng(0)
    odds = np.array([crop(rng, art)[1] for _ in range(200)])
    doubted = odds[odds.max(axis=1) < 1]
    assert odds.sum(axis=1) == pytest.approx(1)
    assert len(doubted) > 10
    assert not doubted[:, [BACK, NO_CARD]].any()
