"""The owner's choice whether programs need the key to read the result. It is kept in `api.json`."""

from kiebitz.table.storage import DataFolder, StorageError

_DOCUMENT, _FIELD = "api", "reading_needs_key"


def reading_needs_key(folder: DataFolder) -> bool:
    """False until the owner says so. A file that cannot be read does not open what it had shut."""
    try:
        return folder.load(_DOCUMENT).get(_FIELD, False) is not False
    except StorageError:
        return True


def set_reading_needs_key(folder: DataFolder, needed: bool) -> None:
    folder.save(_DOCUMENT, {_FIELD: needed})
