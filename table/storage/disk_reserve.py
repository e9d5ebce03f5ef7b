"""Room on the disk that is set aside, so that an evening can be finished when it is full."""

import shutil
from contextlib import suppress
from pathlib import Path

from kiebitz.hardware import replace_file

LOW_DISK_BYTES = 100_000_000
_RESERVE_BYTES = 16_000_000  # a few long evenings


def is_disk_low(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < LOW_DISK_BYTES


class DiskReserve:
    """A file of zeros in the data folder, deleted when its room is needed."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "reserve"

    def fill(self) -> None:
        """Writes the file, if it is missing and the disk has room to spare."""
        if not self._path.exists() and not is_disk_low(self._path.parent):
            with suppress(OSError):
                replace_file(self._path, bytes(_RESERVE_BYTES))

    def release(self) -> bool:
        """Deletes the file. False if there was none."""
        with suppress(OSError):
            self._path.unlink()
            return True
        return False
