"""`kiebitz learn` asks at the terminal about the cards that it cannot name."""

import io
import re
from pathlib import Path

import cv2
import numpy as np
import pytest

from kiebitz.cli.card_questions import ask_for_names
from kiebitz.cli.output import Failure
from kiebitz.engine import read_card
from kiebitz.vision.decks import Naming, SpreadCard

PACK = [read_card(code) for code in ("HA", "H10", "H9")]


@pytest.fixture
def naming():
    """The second and the third card cannot be told apart."""
    cards = [SpreadCard(np.full((224, 128, 3), 50 * i, np.uint8), None, None) for i in range(3)]
    odds = np.array([[1, 0, 0], [0, 0.5, 0.5], [0, 0.5, 0.5]])
    return Naming(cards, PACK, odds, np.full((3, 3), 0.9))


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_typing_error_or_a_card_of_another_pack_is_asked_again(naming, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", Terminal("Hertz\n\nundo\nE6\nHerz 9\n"))
    assert ask_for_names(naming).lesson().crops[PACK[2]] is naming.cards[1].crop
    said = capsys.readouterr().err
    assert said.count("Which card is number 2?") == 5
    assert "has no E6" in said


def test_the_picture_of_the_cards_lasts_as_long_as_the_questions(naming, monkeypatch, capsys):
    seen = []

    def look_and_give_up():
        seen.append(Path(re.search(r"Open (.*\.jpg)", capsys.readouterr().err)[1]))
        assert cv2.imread(str(seen[0])).shape[1] > 3 * 128
        return ""

    monkeypatch.setattr("sys.stdin", terminal := Terminal())
    terminal.readline = look_and_give_up
    with pytest.raises(Failure, match="nothing was learnt"):
        ask_for_names(naming)
    assert not seen[0].exists()


def test_with_nobody_to_ask_a_doubt_refuses_the_lesson(naming, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("H9\n"))
    with pytest.raises(Failure, match=r"cannot name 2 of the cards.*in a terminal"):
        ask_for_names(naming)
