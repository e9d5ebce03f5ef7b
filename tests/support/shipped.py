"""The shipped models and our own deck, for tests that look at pictures."""

from functools import cache

import cv2

from kiebitz.engine import CARDS
from kiebitz.models import SHIPPED_MODELS
from kiebitz.simulator.rendering import OWN_DECK, cut_card
from kiebitz.vision.recognition import Networks


@cache
def shipped_networks():
    return Networks.load(SHIPPED_MODELS)


@cache
def own_deck():
    return {card: cut_card(cv2.imread(str(OWN_DECK / f"{card}.png"))) for card in CARDS}
