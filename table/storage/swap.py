"""Renames several files and folders as one step, even if the process is killed half way.

The data folder itself cannot be swapped: it may be a mount point, or its parent read-only. So the
renames inside it are first written down in a plan, and they count only once the plan is deleted.
Whoever finds a plan takes them back. The caller must hold the data folder's lock.
"""

import json
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kiebitz.hardware import make_folder, replace_file, sync_folder
from kiebitz.table.storage.errors import Damaged

SCRATCH = "restoring"  # a folder whose contents `clean_up` deletes
_PLAN = f"{SCRATCH}/plan"


def rename_together(root: Path, renames: Sequence[tuple[str, str]]) -> None:
    """Renames each source to its target, both relative to `root`. Follow it with `clean_up`."""
    replace_file(root / _PLAN, json.dumps(renames).encode())
    for source, target in renames:
        _rename(root / source, root / target)
    _delete_plan(root)


def is_unfinished(root: Path) -> bool:
    return os.path.lexists(root / _PLAN)


def clean_up(root: Path) -> None:
    """Takes back the renames of an unfinished swap, and deletes the scratch folder."""
    if is_unfinished(root):
        for source, target in reversed(_read_plan(root)):
            if os.path.lexists(target) and not os.path.lexists(source):
                _rename(target, source)
            with suppress(OSError):
                os.removedirs(target.parent)  # only if it is empty
        _delete_plan(root)
    for scratch in root.glob(f"{SCRATCH}*"):  # earlier releases added a random suffix
        shutil.rmtree(scratch, ignore_errors=True)


def _read_plan(root: Path) -> list[tuple[Path, Path]]:
    try:
        renames = json.loads((root / _PLAN).read_bytes())
        return [(root / source, root / target) for source, target in renames]
    except (ValueError, TypeError) as error:
        raise Damaged(f"{root / _PLAN}: damaged ({error})") from error


def _delete_plan(root: Path) -> None:
    (root / _PLAN).unlink()
    sync_folder(root / SCRATCH)


def _rename(source: Path, target: Path) -> None:
    make_folder(target.parent)
    source.rename(target)
    sync_folder(source.parent)
    sync_folder(target.parent)
