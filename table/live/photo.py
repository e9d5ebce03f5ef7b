"""The cards in a photo that a phone sends."""

from kiebitz.engine import Card
from kiebitz.hardware import PhotoError, decode_photo
from kiebitz.vision.recognition import Networks, find_cards

__all__ = ["PhotoError", "cards_in"]


def cards_in(networks: Networks, data: bytes) -> list[Card]:
    """The photo's cards in reading order, which need not be that of play. It is not kept."""
    return [found.card for found in find_cards(networks, decode_photo(data, "photo"))]
