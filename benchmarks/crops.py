"""How many crops the reader names rightly, untaught and after one lesson.

python benchmarks/crops.py PICTURES DECK...
"""

import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from kiebitz.engine import CARDS
from kiebitz.models import SHIPPED_MODELS
from kiebitz.models.synthetic import Art, card_crop, spread, worn
from kiebitz.vision.decks import DeckStore, LessonError
from kiebitz.vision.recognition import Networks

UNCOVERED, COVERED = 2000, 500


def right(networks, crops):
    turned = ((np.rot90(crop, 2 * number), label) for number, (crop, label) in enumerate(crops))
    return np.mean([networks.reader.read(crop).label == label for crop, label in turned])


def taught(networks, deck, rng):
    """The lesson is the clean deck, in order, under a warm lamp. Crops are worn and lit anew."""
    photo = spread(rng, deck, [card for card in CARDS if card in deck])
    photo = cv2.GaussianBlur(cv2.transform(photo, np.diag([0.6, 0.75, 0.85])), (0, 0), 0.6)
    with tempfile.TemporaryDirectory() as data:
        store = DeckStore(Path(data))
        store.learn(networks, [photo], "benchmark")
        return store.with_taught_decks(networks)


def main(folder, *names):
    art, networks = Art.load(Path(folder)), Networks.load(SHIPPED_MODELS)
    print("deck, then uncovered and covered crops right: untaught | taught")
    for name in names:
        rng, only = np.random.default_rng(7), art.only([name])
        sets = [
            [
                card_crop(rng, only, width, covered=covered, alter=worn)
                for width in rng.uniform(60, 110, count)
            ]
            for covered, count in ((False, UNCOVERED), (True, COVERED))
        ]
        print(name, *(f"{right(networks, crops):.2%}" for crops in sets), end=" | ")
        try:
            schooled = taught(networks, only.decks[name], rng)
            print(*(f"{right(schooled, crops):.2%}" for crops in sets))
        except LessonError as refusal:
            print(refusal)


if __name__ == "__main__":
    main(*sys.argv[1:])
