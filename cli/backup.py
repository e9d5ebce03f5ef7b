"""`kiebitz backup` and `kiebitz restore`."""

from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.networks import Data, data_path
from kiebitz.cli.output import failing_on


def backup(
    file: Annotated[Path, typer.Argument(help="A ZIP file that is not there yet.")],
    data: Data = None,
) -> None:
    """Save the evenings, settings and taught decks. The table may go on meanwhile."""
    from kiebitz.table.storage import DataFolder, StorageError, write_backup

    with failing_on(StorageError):
        count = write_backup(DataFolder(data_path(data)), file)
    print(f"Saved {_evenings(count)} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="What `kiebitz backup` wrote.")],
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete the evenings that are there now.")
    ] = False,
) -> None:
    """Bring a backup back. The table must be stopped."""
    from kiebitz.table.storage import DataFolder, StorageError, restore_backup

    folder = DataFolder(data_path(data))
    with failing_on(StorageError):
        count = restore_backup(folder, file, replace=replace)
    print(f"Restored {_evenings(count)} to {folder.path}.")


def _evenings(count: int) -> str:
    return "1 evening" if count == 1 else f"{count} evenings"
