"""The pictures that training scenes are made from."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from kiebitz.engine import BY_CODE, Card
from kiebitz.hardware import Picture, load_photo
from kiebitz.simulator.rendering import OWN_DECK, cut_card

_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp"}


class TrainingError(Exception):
    """Training cannot start. The message is meant for the user."""


@dataclass(frozen=True)
class Art:
    decks: dict[str, dict[Card, Picture]]
    backs: list[Picture]
    tables: list[Picture]
    hands: list[Picture]

    @classmethod
    def load(cls, folder: Path) -> Art:
        """Any folder with pictures named like `HK.jpg` is a deck. Our own deck is always added.

        `backs/`, `tables/` and `hands/` are used if they are there. Nothing else is opened.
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
        return cls(
            decks,
            backs=[_card(path) for path in (OWN_DECK / "back.png", *_pictures(folder / "backs"))],
            tables=[load_photo(path) for path in _pictures(folder / "tables")],
            hands=[_cut_hand(load_photo(path)) for path in _pictures(folder / "hands")],
        )

    def only(self, names: Collection[str]) -> Art:
        if unknown := sorted(set(names) - set(self.decks)):
            raise TrainingError(f"no deck {unknown[0]!r}; there are {', '.join(self.decks)}")
        decks = {name: deck for name, deck in self.decks.items() if name in names}
        return Art(decks, self.backs, self.tables, self.hands)

    def without(self, names: Collection[str]) -> Art:
        return self.only(self.decks.keys() - self.only(names).decks.keys())


def _pictures(folder: Path) -> Iterator[Path]:
    paths = sorted(folder.rglob("*"))
    return (p for p in paths if p.suffix.lower() in _SUFFIXES and not p.name.startswith("."))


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
