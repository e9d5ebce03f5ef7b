"""The data folder and the models, as the commands that look at cards choose them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from kiebitz.cli.output import failing_on

if TYPE_CHECKING:
    from kiebitz.vision.recognition import Networks

Data = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER",
        envvar="KIEBITZ_DATA",
        help="Where evenings, settings and taught decks are kept.",
    ),
]
Models = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Use the models that `kiebitz train` wrote there."),
]


def data_path(data: Path | None) -> Path:
    """The data folder, with any restore that was cut off there taken back."""
    from kiebitz.table.storage import DataFolder, StorageError

    path = data.expanduser() if data else platformdirs.user_data_path("kiebitz")
    with failing_on(StorageError):
        DataFolder(path).recover()
    return path


def load_networks(models: Path | None = None, data: Path | None = None) -> Networks:
    """The networks, with the decks that were taught in that data folder."""
    from kiebitz.models import SHIPPED_MODELS
    from kiebitz.vision.decks import DeckStore, LessonError
    from kiebitz.vision.recognition import ModelError, Networks

    with failing_on(ModelError, LessonError):
        return DeckStore(data_path(data)).with_taught_decks(Networks.load(models or SHIPPED_MODELS))
