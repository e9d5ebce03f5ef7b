"""Stores taught decks as files. It keeps crops and not embeddings, so any reader can use them."""

from __future__ import annotations

import io
import logging
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy as np

from kiebitz.engine import BY_CODE, Card
from kiebitz.hardware import Picture, replace_file
from kiebitz.vision.decks.lessons import LessonError, crops_from_named_pictures, crops_from_spread
from kiebitz.vision.decks.taught_reader import TaughtReader
from kiebitz.vision.recognition import Networks

VERSION = 1
MOST_DECKS = 12
LONGEST_NAME = 60

_ERRORS_OF_A_DAMAGED_FILE = OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Deck:
    name: str
    crops: Mapping[Card, Picture]


class DeckStore:
    """The decks in a data folder. Every method may raise `LessonError`."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "decks"

    def decks(self) -> Iterator[Deck]:
        """The stored decks. A damaged one is passed over, lest it cost the table its camera."""
        for path in sorted(self._folder.glob("*.npz")):
            try:
                yield read_deck(path)
            except _ERRORS_OF_A_DAMAGED_FILE:
                _logger.warning("%s: damaged, and not used; teach that deck again", path)

    def names(self) -> list[str]:
        return sorted(deck.name for deck in self.decks())

    def learn(self, networks: Networks, pictures: Sequence[Picture], name: str) -> Deck:
        """Stores a deck from pictures that show each card once. Replaces one of that name."""
        return self._save(
            Deck(self._valid_name(name), crops_from_spread(networks.untaught(), pictures))
        )

    def learn_named(self, networks: Networks, pictures: Mapping[Card, Picture], name: str) -> Deck:
        """Stores a deck from one picture of each card, where people have said which it is."""
        return self._save(
            Deck(self._valid_name(name), crops_from_named_pictures(networks.untaught(), pictures))
        )

    def forget(self, name: str) -> None:
        try:
            self._path(name.strip()).unlink()
        except OSError:
            raise LessonError("name", f"there is no deck {name!r}") from None

    def with_taught_decks(self, networks: Networks) -> Networks:
        """These networks, with a reader that knows all the stored decks."""
        networks, decks = networks.untaught(), [deck.crops for deck in self.decks()]
        return replace(networks, reader=TaughtReader(networks.reader, decks)) if decks else networks

    def _path(self, name: str) -> Path:
        return self._folder / f"{sha256(name.encode(errors='replace')).hexdigest()[:16]}.npz"

    def _valid_name(self, name: str) -> str:
        name = name.strip()
        if not 0 < len(name) <= LONGEST_NAME:
            raise LessonError("name", f"a deck needs a name of 1 to {LONGEST_NAME} letters")
        if len(list(self._folder.glob("*.npz"))) >= MOST_DECKS and not self._path(name).exists():
            raise LessonError("full", f"there are {MOST_DECKS} decks already: forget one first")
        return name

    def _save(self, deck: Deck) -> Deck:
        path, packed = self._path(deck.name), io.BytesIO()
        cards, crops = list(map(str, deck.crops)), np.stack(list(deck.crops.values()))
        np.savez_compressed(packed, version=VERSION, name=deck.name, cards=cards, crops=crops)
        try:
            replace_file(path, packed.getvalue())
        except OSError as error:
            raise LessonError("disk", f"{path}: {error.strerror}") from None
        return deck


def read_deck(path: Path) -> Deck:
    with path.open("rb") as file, np.load(file) as stored:
        if stored["version"] > VERSION:
            raise LessonError("newer", f"{path}: written by a newer Kiebitz")
        cards = (BY_CODE[code] for code in stored["cards"])
        return Deck(str(stored["name"]), dict(zip(cards, stored["crops"], strict=True)))
