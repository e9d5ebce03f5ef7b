"""Which evening is the running one: the newest, unless an earlier one has been reopened."""

from collections.abc import Sequence
from contextlib import closing, suppress

from kiebitz.table.storage.data_folder import DataFolder
from kiebitz.table.storage.errors import Damaged

_REOPENED = "reopened"  # a note in the newest journal


def running_evening(folder: DataFolder) -> int:
    if not (evenings := folder.evenings()):
        return 1
    with suppress(Damaged), closing(folder.open_journal(evenings[-1])) as newest:
        if (reopened := newest.notes().get(_REOPENED)) in evenings:
            return int(reopened)
    return evenings[-1]


def mark_running(folder: DataFolder, evening: int, among: Sequence[int]) -> None:
    """Makes it the one that is resumed, once the folder holds the evenings `among`."""
    with closing(folder.open_journal(max(among))) as newest:
        if newest.notes().get(_REOPENED, max(among)) != evening:
            newest.note(_REOPENED, evening)
