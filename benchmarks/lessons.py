"""How often a lesson is right, refused or wrong, with the deck in order and out of order.

Each question about a card is answered rightly.

python benchmarks/lessons.py PICTURES DECK...
"""

import argparse
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from kiebitz.engine import CARDS
from kiebitz.models import SHIPPED_MODELS
from kiebitz.models.synthetic import Art, spread, worn
from kiebitz.vision.decks import LessonError, Naming, find_spread_cards
from kiebitz.vision.recognition import Networks

PHOTOS, MISLAYINGS = 3, 8  # of each deck, and of each kind for each photo


def photographed(rng, networks, deck):
    """The cards that are found in a photo of the worn deck, in the order in which they lie."""
    pack, width = [card for card in CARDS if card in deck], rng.uniform(60, 100)
    photo = spread(rng, {card: worn(rng, face) for card, face in deck.items()}, pack, width)
    photo = cv2.GaussianBlur(cv2.transform(photo, np.diag([0.6, 0.75, 0.85])), (0, 0), 0.6)
    found = find_spread_cards(networks, photo)
    return pack, sorted(found, key=lambda card: (card.box.y // (2.05 * width), card.box.x))


def outcome(reader, pack, found, places):
    """Of the lesson, had each card been found in its place among `places`, and its questions."""
    laid = [card._replace(box=found[place].box) for card, place in zip(found, places, strict=True)]
    try:
        naming = Naming.of(reader, [laid])
    except LessonError:
        return "refused", 0
    while doubtful := naming.doubtful:
        naming = naming.answered(doubtful[0], pack[doubtful[0]])
    crops = naming.lesson().crops
    is_right = all(crops[name] is card.crop for name, card in zip(pack, found, strict=True))
    return "right" if is_right else "wrong", len(naming.answers)


def layouts(rng, count):
    yield "in order", np.arange(count)
    for first in rng.choice(count - 1, MISLAYINGS, replace=False):
        yield "two neighbours swapped", np.r_[:first, first + 1, first, first + 2 : count]
        yield "shuffled", rng.permutation(count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("decks", nargs="+")
    options = parser.parse_args()
    art, networks = Art.load(options.pictures), Networks.load(SHIPPED_MODELS)
    for name, deck in art.only(options.decks).decks.items():
        rng, questions = np.random.default_rng(7), defaultdict(list)
        for _ in range(PHOTOS):
            pack, found = photographed(rng, networks, deck)
            for kind, places in layouts(rng, len(found)):
                result, asked = outcome(networks.reader, pack, found, places)
                questions[kind, result].append(asked)
        for (kind, result), asked in sorted(questions.items()):
            after = f"after {min(asked)} to {max(asked)} questions"
            print(f"{name}, {kind}: {len(asked)} {result}, {after}", flush=True)


if __name__ == "__main__":
    main()
