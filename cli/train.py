"""`kiebitz train`: makes the two networks again."""

import shutil
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.output import Failure, failing_on, progress_bar


class Network(StrEnum):
    LOCATOR = "locator"
    READER = "reader"


def train(
    pictures: Annotated[
        Path, typer.Argument(help="A folder of decks: cards named like HK.jpg, a folder a deck.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the models, and for the checkpoints.")
    ] = Path("trained"),
    only: Annotated[Network | None, typer.Option(help="Train just this one.")] = None,
    hold_out: Annotated[
        list[str] | None, typer.Option(metavar="DECK", help="Leave a deck out, to test with it.")
    ] = None,
    scenes: Annotated[int, typer.Option(min=32, help="For the locator.")] = 18_000,
    epochs: Annotated[int, typer.Option(min=1, help="For the locator.")] = 4,
    crops: Annotated[int, typer.Option(min=1000, help="For the reader.")] = 200_000,
) -> None:
    """Train the models from pictures of cards. Run it again to resume."""
    from kiebitz.hardware import PhotoError
    from kiebitz.models.synthetic import Art, TrainingError

    with failing_on(TrainingError, PhotoError, OSError):
        art = Art.load(pictures).without(hold_out or ())
        try:
            from kiebitz.models.training import train_locator, train_reader
        except ModuleNotFoundError as missing:
            raise Failure(f"training needs the `train` extra: {missing.name} is missing") from None
        work = out / "checkpoints"
        work.mkdir(parents=True, exist_ok=True)
        with progress_bar() as progress:
            if only is not Network.READER:
                shutil.copy(train_locator(art, work, scenes, epochs, progress), out)
            if only is not Network.LOCATOR:
                shutil.copy(train_reader(art, work, crops, progress), out)
    print(f"The models are in {out}. Use them with --models {out}.")
