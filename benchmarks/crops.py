"""How many crops the reader names rightly and how sure it is: untaught, taught and corrected.

python benchmarks/crops.py PICTURES [DECK...] [--crops N] [--untaught] [--models FOLDER]
"""

import argparse
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from kiebitz.engine import CARDS
from kiebitz.models import SHIPPED_MODELS
from kiebitz.models.synthetic import Art, card_at, card_crop, spread, worn
from kiebitz.vision import CardSighting
from kiebitz.vision.decks import (
    Correction,
    LessonError,
    TaughtReader,
    find_spread_cards,
    lesson_from_spread,
)
from kiebitz.vision.recognition import SURE_CONFIDENCE, DeckFamiliarity, Networks

BANDS = (0, 0.5, 0.7, SURE_CONFIDENCE, 0.99, 1)
COVERED_SHARE = 0.25  # of the number of uncovered crops
EVENING_CARDS = 20  # after which all that was seen is forgotten: an evening of one hand
CORRECTED_CARDS, CORRECTED_STAGE = 240, 60


def crops_of(rng, art, count, *, covered):
    """Crops, of which every other one is upside down, and their labels."""
    made = (
        card_crop(rng, art, w, covered=covered, alter=worn) for w in rng.uniform(60, 110, count)
    )
    return [(np.rot90(crop, 2 * i).copy(), label) for i, (crop, label) in enumerate(made)]


def outcomes(networks, reader, crops):
    """For each crop: whether it is named rightly, and the confidence alone and in play."""
    right, alone, in_play = [], [], []
    for number, (crop, label) in enumerate(crops):
        if number % EVENING_CARDS == 0:
            familiarity = DeckFamiliarity(networks.calibration)
        reading = reader.read(crop)
        seen = familiarity.calibrated(CardSighting(0, reading.candidates()))
        right.append(reading.label == label)
        alone.append(reading.confidence)
        in_play.append(min(reading.confidence, seen.candidates[0][1]))
    return np.array(right), {"alone": np.array(alone), "in play": np.array(in_play)}


def summary(right, confidence):
    """The calibration error is the mean gap between confidence and accuracy, over ten bins."""
    bins = np.minimum(confidence * 10, 9).astype(int)
    error = np.abs(np.bincount(bins, right - confidence)).sum() / len(right)
    sure = confidence > SURE_CONFIDENCE
    bands = ((high, (low < confidence) & (confidence <= high)) for low, high in pairwise(BANDS))
    table = (
        f"to {high}: {right[band].mean():.0%} of {band.sum()}" for high, band in bands if band.any()
    )
    return (
        f"{right.mean():.2%} right, {sure.mean():.1%} sure, {(sure & ~right).mean():.2%} sure and "
        f"wrong, calibration error {error:.1%} ({'; '.join(table)})"
    )


def report(title, networks, reader, sets):
    for kind, crops in sets.items():
        right, confidences = outcomes(networks, reader, crops)
        for how, confidence in confidences.items():
            print(f"{title}, {kind}, {how}: {summary(right, confidence)}", flush=True)


def taught(networks, deck, rng):
    """The lesson is the clean deck, in order, under a warm lamp. Crops are worn and lit anew."""
    photo = spread(rng, deck, pack := [card for card in CARDS if card in deck])
    photo = cv2.GaussianBlur(cv2.transform(photo, np.diag([0.6, 0.75, 0.85])), (0, 0), 0.6)
    reader, found = TaughtReader(networks.reader), find_spread_cards(networks, photo)
    lesson = lesson_from_spread(reader, [found], ask=lambda card: card_at(card.box, pack))
    reader.use_decks([lesson.crops])
    return reader


def corrected(networks, crops):
    """The share that is right at each stage of an evening, if each misreading is corrected."""
    reader, right = TaughtReader(networks.reader), []
    for crop, label in crops[:CORRECTED_CARDS]:
        right.append(reader.read(crop).label == label)
        if not right[-1]:
            reader.corrections = [*reader.corrections, Correction(reader, crop, CARDS[label])]
    stages = range(0, len(right), CORRECTED_STAGE)
    return ", ".join(f"{np.mean(right[first : first + CORRECTED_STAGE]):.0%}" for first in stages)


def measure(networks, art, name, options):
    rng, only = np.random.default_rng(7), art.only([name])
    sets = {
        "uncovered": crops_of(rng, only, options.crops, covered=False),
        "covered": crops_of(rng, only, round(COVERED_SHARE * options.crops), covered=True),
    }
    report(name, networks, networks.reader, sets)
    if options.untaught:
        return
    print(f"{name}, corrected: {corrected(networks, sets['uncovered'])}")
    try:
        reader = taught(networks, only.decks[name], np.random.default_rng(8))
    except LessonError as refusal:
        print(f"{name}, lesson refused: {refusal}")
    else:
        report(f"{name}, taught", networks, reader, sets)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("decks", nargs="*", help="all of them, if none is named")
    parser.add_argument("--crops", type=int, default=2000, help="uncovered ones of each deck")
    parser.add_argument("--untaught", action="store_true", help="no lesson and no corrections")
    parser.add_argument("--models", type=Path, default=SHIPPED_MODELS)
    options = parser.parse_args()
    art, networks = Art.load(options.pictures), Networks.load(options.models)
    for name in options.decks or art.decks:
        measure(networks, replace(art, clutter=art.held_out_clutter), name, options)


if __name__ == "__main__":
    main()
