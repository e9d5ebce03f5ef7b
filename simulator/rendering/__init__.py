"""Turns a script into the frames of a video."""

from kiebitz.simulator.rendering.painting import (
    CARD_SIZE,
    OWN_DECK,
    Corners,
    clouds,
    cut_card,
    lay,
    rectangle,
    streak,
    warped,
)
from kiebitz.simulator.rendering.props import arm, beer_mat, cloth, coin, colour, glass, slip, wood
from kiebitz.simulator.rendering.rendered_table import RenderedTable

__all__ = [
    "CARD_SIZE",
    "OWN_DECK",
    "Corners",
    "RenderedTable",
    "arm",
    "beer_mat",
    "cloth",
    "clouds",
    "coin",
    "colour",
    "cut_card",
    "glass",
    "lay",
    "rectangle",
    "slip",
    "streak",
    "warped",
    "wood",
]
