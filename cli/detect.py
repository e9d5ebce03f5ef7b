"""`kiebitz detect`: names the cards in photos."""

from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.networks import Data, Models, load_networks
from kiebitz.cli.options import AsJson
from kiebitz.cli.output import Failure, failing_on, print_json
from kiebitz.engine import Rules, Words


def detect(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...")],
    save: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Save each photo there with its cards marked."),
    ] = None,
    data: Data = None,
    models: Models = None,
    as_json: AsJson = False,
) -> None:
    """Name the cards in a photo."""
    from kiebitz.hardware import PhotoError, load_photo
    from kiebitz.vision.recognition import find_cards, marked_jpeg

    networks, words, errors = load_networks(models, data), Words(Rules(pack=36)), []
    for path in photos:
        try:
            picture = load_photo(path)
        except PhotoError as error:  # the other photos are still worth an answer
            errors.append(str(error))
            continue
        found = find_cards(networks, picture)
        if as_json:
            cards = [
                {
                    "card": str(card),
                    "confidence": round(confidence, 3),
                    "corners": box.corners.round().astype(int).tolist(),
                }
                for card, confidence, box in found
            ]
            print_json({"image": str(path), "cards": cards})
        else:
            names = ", ".join(f"{words.card(f.card)} ({f.card})" for f in found)
            print(f"{path}: {names or 'no cards'}")
        if save:
            with failing_on(OSError, at=save):
                save.mkdir(parents=True, exist_ok=True)
                _unused_path(save, f"{path.stem}-marked").write_bytes(marked_jpeg(picture, found))
    if errors:
        raise Failure("; ".join(errors))


def _unused_path(folder: Path, stem: str) -> Path:
    path, number = folder / f"{stem}.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.jpg"
    return path
