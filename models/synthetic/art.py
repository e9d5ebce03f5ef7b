"""The pictures that training scenes are made from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kiebitz.engine import BY_CODE, Card, Suit
from kiebitz.hardware import Picture, load_photo
from kiebitz.models.synthetic.suit_signs import suit_signs
from kiebitz.simulator.rendering import OWN_DECK, cut_card

_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp"}
# Clutter is held out in runs, since pictures with neighbouring names often show the same table.
_CLUTTER_RUN, _RUNS_TO_ONE_HELD_OUT = 8, 4


class TrainingError(Exception):
    """Training cannot start. The message is meant for the user."""


@dataclass(frozen=True)
class Art:
    decks: dict[str, dict[Card, Picture]]
    backs: list[Picture]
    tables: list[Picture]
    hands: list[Picture]
    strangers: list[Picture]  # playing cards that are not German-suited
    clutter: list[Picture]  # real tables and what lies on them, with no card
    held_out_clutter: list[Picture]  # for tests only

    @classmethod
    def load(cls, folder: Path) -> Art:
        """Any folder with pictures named like `HK.jpg` is a deck. Our own deck is always added.

        `backs/`, `tables/`, `hands/`, `strangers/` and `clutter/` are used if they are there.
        Nothing else is opened.
        """
        if not folder.is_dir():
            raise TrainingError(f"{folder}: no such folder")
        decks: dict[str, dict[Card, Picture]] = {}
        for path in _pictures(folder):
            if card := BY_CODE.get(path.stem.upper()):
                decks.setdefault(path.resolve().parent.name, {})[card] = _card(path)
        if not decks:
            raise TrainingError(f"{folder}: no pictures of cards, named like HK.jpg or S10.png")
        decks["kiebitz"] = {card: _card(OWN_DECK / f"{code}.png") for code, card in BY_CODE.items()}
        clutter = [load_photo(path) for path in _pictures(folder / "clutter")]
        return cls(
            decks,
            backs=[_card(path) for path in (OWN_DECK / "back.png", *_pictures(folder / "backs"))],
            tables=[load_photo(path) for path in _pictures(folder / "tables")],
            hands=[_cut_hand(load_photo(path)) for path in _pictures(folder / "hands")],
            strangers=[_card(path) for path in _pictures(folder / "strangers")],
            clutter=[photo for i, photo in enumerate(clutter) if not _is_held_out(i)],
            held_out_clutter=[photo for i, photo in enumerate(clutter) if _is_held_out(i)],
        )

    def any_deck(self, rng: Generator) -> dict[Card, Picture]:
        """A random deck. Many scans of one pattern do not crowd out the other patterns."""
        return list(self.decks.values())[rng.choice(len(self.decks), p=self._deck_chances)]

    @cached_property
    def signs(self) -> dict[Suit, list[list[Picture]]]:
        """For each suit, the single signs of each deck in which some could be cut out."""
        decks = self.decks.values()
        return {suit: [cut for deck in decks if (cut := suit_signs(deck, suit))] for suit in Suit}

    @cached_property
    def _deck_chances(self) -> NDArray[np.float64]:
        """A deck's pattern is its name up to the first hyphen, as in `tell-piatnik`."""
        patterns = [name.partition("-")[0] for name in self.decks]
        counts = Counter(patterns)
        weights = np.array([counts[pattern] ** -0.5 for pattern in patterns])
        return np.asarray(weights / weights.sum())

    def only(self, names: Collection[str]) -> Art:
        if unknown := sorted(set(names) - set(self.decks)):
            raise TrainingError(f"no deck {unknown[0]!r}; there are {', '.join(self.decks)}")
        decks = {name: deck for name, deck in self.decks.items() if name in names}
        return replace(self, decks=decks)

    def without(self, names: Collection[str]) -> Art:
        return self.only(self.decks.keys() - self.only(names).decks.keys())


def _pictures(folder: Path) -> Iterator[Path]:
    paths = sorted(folder.rglob("*"))
    return (p for p in paths if p.suffix.lower() in _SUFFIXES and not p.name.startswith("."))


def _is_held_out(number: int) -> bool:
    return (number // _CLUTTER_RUN + 1) % _RUNS_TO_ONE_HELD_OUT == 0


def _card(path: Path) -> Picture:
    art = load_photo(path)
    return cut_card(np.rot90(art) if art.shape[1] > art.shape[0] else art)


def _cut_hand(photo: Picture) -> Picture:
    """From a hand on a green ground that points left, to a cut-out that points up."""
    _, green, red = cv2.split(photo.astype(np.int16))
    skin = cv2.medianBlur(((red > green - 4) * 255).astype(np.uint8), 5)
    x, y, width, height = cv2.boundingRect(skin) if skin.any() else (0, 0, *skin.shape[::-1])
    cut = np.dstack([photo, skin])[y : y + height, x : x + width]
    return cv2.rotate(cut, cv2.ROTATE_90_CLOCKWISE)
