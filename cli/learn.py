"""`kiebitz learn`: teaches the reader a deck."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kiebitz.cli.card_questions import ask_for_names
from kiebitz.cli.networks import Data, Models, data_path, load_networks
from kiebitz.cli.output import Failure, failing_on, progress_bar
from kiebitz.engine import BY_CODE

if TYPE_CHECKING:
    from kiebitz.vision.decks import Lesson
    from kiebitz.vision.recognition import Networks

_MAX_PHOTOS = 36
_LONGEST_SIDE_PIXELS = 3000  # a spread deck's cards are then about 250 wide


def learn(
    photos: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PHOTO]...",
            help="Together they show each card once. Or a folder of cards named like HK.jpg.",
        ),
    ] = None,
    name: Annotated[str, typer.Option(help="A deck of the same name is replaced.")] = "ours",
    forget: Annotated[str | None, typer.Option(metavar="NAME", help="Forget a deck.")] = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Teach Kiebitz your deck. With no photo, list the decks that it knows."""
    from kiebitz.hardware import PhotoError
    from kiebitz.vision.decks import DeckStore, LessonError

    store = DeckStore(data_path(data))
    with failing_on(LessonError, PhotoError, OSError):
        if forget is not None:
            store.forget(forget)
        if paths := _photo_files(photos or []):
            name = store.valid_name(name)
            lesson, replaces = _lesson(load_networks(models, data), paths), name in store.names()
            store.save(name, lesson)
            instead = ", in place of the old deck of that name" if replaces else ""
            print(f"Learnt the {len(lesson.crops)} cards of {name!r}{instead}.")
        print(f"Taught decks: {', '.join(store.names()) or 'none'}.")


def _lesson(networks: Networks, paths: list[Path]) -> Lesson:
    from kiebitz.hardware import load_photo
    from kiebitz.vision.decks import Naming, find_spread_cards, lesson_from_pictures

    cards = [BY_CODE.get(path.stem.upper()) for path in paths]
    longest = _LONGEST_SIDE_PIXELS // (1 + len(paths) // 8)
    with progress_bar() as progress:
        pictures = (load_photo(p, longest) for p in progress.track(paths, description="Learning"))
        if all(cards):
            named = dict(zip(filter(None, cards), pictures, strict=True))
            return lesson_from_pictures(networks.reader, named)
        parts = [find_spread_cards(networks, picture) for picture in pictures]
    return ask_for_names(Naming.of(networks.reader, parts)).lesson()


def _photo_files(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        inside = sorted(path.iterdir()) if path.is_dir() else [path]
        if path.is_dir():
            named = [file for file in inside if file.stem.upper() in BY_CODE]
            inside = named or [file for file in inside if not file.name.startswith(".")]
        if not inside:
            raise Failure(f"{path}: the folder is empty")
        files += inside
    if len(files) > _MAX_PHOTOS:
        raise Failure(f"{len(files)} photos are too many: a lesson takes {_MAX_PHOTOS} at most")
    return files
