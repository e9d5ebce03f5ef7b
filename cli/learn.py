"""`kiebitz learn`: teaches the reader a deck."""

from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.networks import Data, Models, data_path, load_networks
from kiebitz.cli.output import Failure, failing_on
from kiebitz.engine import BY_CODE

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
    from kiebitz.hardware import PhotoError, load_photo
    from kiebitz.vision.decks import DeckStore, LessonError

    store = DeckStore(data_path(data))
    with failing_on(LessonError, PhotoError, OSError):
        if forget is not None:
            store.forget(forget)
        if paths := _photo_files(photos or []):
            networks, cards = (
                load_networks(models, data),
                [BY_CODE.get(p.stem.upper()) for p in paths],
            )
            pictures = [
                load_photo(path, _LONGEST_SIDE_PIXELS // (1 + len(paths) // 8)) for path in paths
            ]
            if all(cards):
                named = dict(zip(filter(None, cards), pictures, strict=True))
                deck = store.learn_named(networks, named, name)
            else:
                deck = store.learn(networks, pictures, name)
            print(f"Learnt the {len(deck.crops)} cards of {deck.name!r}.")
        print(f"Taught decks: {', '.join(store.names()) or 'none'}.")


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
