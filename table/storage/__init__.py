"""The data folder: journals, card pictures, backups, and the rescue of a damaged file."""

from kiebitz.table.storage.backup import restore_backup, write_backup
from kiebitz.table.storage.card_pictures import Pictures
from kiebitz.table.storage.data_folder import DataFolder, write_whole
from kiebitz.table.storage.disk_reserve import LOW_BYTES, Reserve
from kiebitz.table.storage.journal import Damaged, Journal, StorageError, TooNew
from kiebitz.table.storage.rescue import rescue_if_damaged, rescue_journal

__all__ = [
    "LOW_BYTES",
    "Damaged",
    "DataFolder",
    "Journal",
    "Pictures",
    "Reserve",
    "StorageError",
    "TooNew",
    "rescue_if_damaged",
    "rescue_journal",
    "restore_backup",
    "write_backup",
    "write_whole",
]
