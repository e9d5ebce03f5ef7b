"""`kiebitz detect` and `kiebitz learn`, on rendered photos."""

import json

import cv2
import numpy as np
import pytest
from commands import complaint, kiebitz
from shipped import own_deck, unfamiliar_deck

from kiebitz.engine import CARDS, Rank, read_card
from kiebitz.models.synthetic import spread
from kiebitz.simulator.rendering import OWN_DECK, lay, rectangle, slip, wood
from kiebitz.simulator.rendering.props import beer_mat


def photo(path, *cards):
    """Each card is its code, centre, width and angle."""
    rng = np.random.default_rng(0)
    table = wood(rng, (1000, 800))
    lay(table, beer_mat(rng), rectangle(900, 100, 150, 150, 0))
    lay(table, slip(rng), rectangle(900, 650, 90, 160, 0.3))
    for code, x, y, width, angle in cards:
        lay(table, own_deck()[read_card(code)], rectangle(x, y, width, 1.75 * width, angle))
    cv2.imencode(".jpg", table)[1].tofile(path)
    return path


def test_cards_of_any_size_are_named_once_each(tmp_path):
    photos = [
        photo(
            tmp_path / "Stich für Sepp.jpg", ("HK", 300, 300, 110, 0.5), ("S7", 380, 350, 110, 2)
        ),
        photo(tmp_path / "far.jpg", ("E10", 200, 600, 52, 1)),
        photo(tmp_path / "near.jpg", ("LO", 400, 400, 420, 0.05)),
        photo(tmp_path / "none.jpg"),
    ]
    answers = list(map(json.loads, kiebitz("detect", *photos, "--json").stdout.splitlines()))
    names = [sorted(card["card"] for card in answer["cards"]) for answer in answers]
    assert names == [["HK", "S7"], ["E10"], ["LO"], []]
    assert np.mean(answers[1]["cards"][0]["corners"], axis=0) == pytest.approx((200, 600), abs=5)


def test_the_signs_of_two_cards_that_lie_side_by_side_are_not_counted_together(tmp_path):
    hearts = CARDS[18:26]
    cv2.imwrite(str(tmp_path / "a.jpg"), spread(np.random.default_rng(0), own_deck(), hearts, 64))
    found = json.loads(kiebitz("detect", tmp_path / "a.jpg", "--json").stdout)["cards"]
    assert sorted(each["card"] for each in found) == sorted(map(str, hearts))


def test_a_card_among_those_of_an_unknown_print_is_not_named_however_familiar_it_looks(tmp_path):
    cards, king = [card for card in CARDS if card.rank in (Rank.ACE, Rank.KING)], read_card("HK")
    for name, deck in ("known", own_deck()), ("unknown", unfamiliar_deck()):
        picture = spread(np.random.default_rng(0), deck | {king: own_deck()[king]}, cards, width=64)
        cv2.imwrite(str(tmp_path / f"{name}.jpg"), picture)
    answers = kiebitz("detect", tmp_path / "known.jpg", tmp_path / "unknown.jpg", "--json").stdout
    assert [len(json.loads(line)["cards"]) for line in answers.splitlines()] == [8, 0]


def test_a_marked_copy_overwrites_nothing(tmp_path):
    path = photo(tmp_path / "a.jpg", ("HK", 300, 300, 110, 0.5))
    assert "Herz-König (HK)" in kiebitz("detect", path, path, "--save", tmp_path).stdout
    assert sorted(p.name for p in tmp_path.iterdir()) == ["a-marked-2.jpg", "a-marked.jpg", "a.jpg"]


def test_a_file_that_is_no_picture_is_named_and_the_others_are_answered(tmp_path):
    (tmp_path / "notes.jpg").write_text("Sepp owes a round")
    done = kiebitz("detect", tmp_path / "notes.jpg", photo(tmp_path / "a.jpg"), "--json")
    assert "notes.jpg: not a picture" in complaint(done)
    assert json.loads(done.stdout)["cards"] == []


def test_decks_are_learnt_from_a_photo_or_a_folder_and_forgotten(tmp_path):
    cv2.imwrite(str(tmp_path / "deck.jpg"), spread(np.random.default_rng(0), own_deck(), CARDS, 64))
    data = "--data", tmp_path / "data"
    assert "Learnt the 36 cards" in kiebitz("learn", tmp_path / "deck.jpg", *data).stdout
    assert "ours, scans." in kiebitz("learn", OWN_DECK, "--name", "scans", *data).stdout
    assert "decks: scans." in kiebitz("learn", "--forget", "ours", *data).stdout
    assert "no deck 'ours'" in complaint(kiebitz("learn", "--forget", "ours", *data))


def test_training_refuses_a_folder_without_cards(tmp_path):
    assert "no pictures of cards" in complaint(kiebitz("train", tmp_path))
