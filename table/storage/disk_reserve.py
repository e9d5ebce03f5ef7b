"""Room on the disk that is set aside, so that an evening can be finished when it is full."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kiebitz.table.storage.data_folder import write_whole
from kiebitz.table.storage.journal import StorageError

LOW_BYTES = 100_000_000
_RESERVE_BYTES = 16_000_000  # a few long evenings


@dataclass(frozen=True)
class Reserve:
    folder: Path

    @property
    def is_disk_low(self) -> bool:
        return shutil.disk_usage(self.folder).free < LOW_BYTES

    def fill(self) -> None:
        if not self._path.exists() and not self.is_disk_low:
            with suppress(StorageError):
                write_whole(self._path, bytes(_RESERVE_BYTES))

    def release(self) -> bool:
        """Whether there was any to give."""
        with suppress(OSError):
            self._path.unlink()
            return True
        return False

    @property
    def _path(self) -> Path:
        return self.folder / "reserve"
