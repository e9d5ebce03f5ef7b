"""The cards in a photo that a phone sends."""

from kiebitz.engine import Card
from kiebitz.hardware import PhotoError, decode_photo
from kiebitz.vision.recognition import Networks, find_cards

__all__ = ["PhotoError", "cards_in"]

_LONGEST_SIDE_PIXELS = 2048  # the search takes longer with each pixel; a trick needs no more


def cards_in(networks: Networks, data: bytes) -> list[Card]:
    """The photo's cards in reading order, which need not be that of play. It is not kept."""
    picture = decode_photo(data, "photo", _LONGEST_SIDE_PIXELS)
    return [found.card for found in find_cards(networks, picture)]
