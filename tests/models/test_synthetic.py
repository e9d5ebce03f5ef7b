"""The generated examples that the reader is trained on."""

import shutil
from collections import Counter

import cv2
import numpy as np
import pytest

from kiebitz.models.synthetic import Art, crop
from kiebitz.models.synthetic.number_cards import number_card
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


@pytest.mark.parametrize("count", range(6, 13))
def test_a_new_layout_has_so_many_signs_on_its_face_or_in_each_half(count):
    dot = np.zeros((40, 40, 4), np.uint8)
    cv2.circle(dot, (20, 20), 7, (0, 0, 255, 255), -1)  # small, so that few touch
    blank, rng, found = np.full((224, 128, 4), 255, np.uint8), np.random.default_rng(0), Counter()
    for _ in range(40):
        blue, _, red, _ = cv2.split(number_card(rng, dot, count, blank).astype(np.int16))
        found[cv2.connectedComponents((red - blue > 170).astype(np.uint8))[0] - 1] += 1
    assert {signs for signs, _ in found.most_common(2)} == {count, 2 * count}
