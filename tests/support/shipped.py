"""The shipped models and our own deck, for tests that look at pictures."""

from functools import cache
from pathlib import Path

import cv2

from kiebitz import models
from kiebitz.engine import CARDS
from kiebitz.simulator._painting import OWN_DECK, cut_card
from kiebitz.vision._networks import Eyes


@cache
def shipped_eyes():
    return Eyes.load(Path(models.__file__).parent)


@cache
def own_deck():
    return {card: cut_card(cv2.imread(str(OWN_DECK / f"{card}.png"))) for card in CARDS}
