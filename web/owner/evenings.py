"""Forgetting an evening, and dropping what a restore has replaced."""

import shlex
from dataclasses import dataclass
from datetime import date

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from kiebitz.table.storage import DataFolder, StorageError, drop_replaced_copy, replaced_copies
from kiebitz.web.common import _, current_site
from kiebitz.web.sheets import date_of

blueprint = Blueprint("evenings", __name__, url_prefix="/evenings")

_EVENINGS_PER_PAGE = 10
_EVENINGS_PER_COPY = 3  # the latest, to know a replaced copy by


@dataclass(frozen=True)
class _StoredEvening:
    """A stored evening in brief. One that cannot be read can still be forgotten."""

    number: int
    day: date | None = None
    names: tuple[str, ...] = ()
    hands: int | None = None
    rescued: bool = False


@dataclass(frozen=True)
class _ReplacedCopy:
    """What one restore replaced, and the command that gets it back."""

    number: int
    count: int
    latest: list[_StoredEvening]
    command: str


@blueprint.get("/")
def stored() -> str:
    folder, before = current_site().live.folder, request.args.get("before", type=int)
    numbers = [n for n in folder.evenings()[::-1] if before is None or n < before]
    copies = replaced_copies(folder) if before is None else {}
    return render_template(
        "owner/evenings.html",
        copies=[_describe_copy(folder, number, copy) for number, copy in copies.items()],
        evenings=[_describe(folder, number) for number in numbers[:_EVENINGS_PER_PAGE]],
        more=len(numbers) > _EVENINGS_PER_PAGE,
        running=current_site().live.snapshot.evening,
    )


@blueprint.post("/<int:number>/forget")
def forget(number: int) -> Response:
    if number not in current_site().live.folder.evenings():
        abort(404)
    current_site().live.forget(number)
    flash(_("Evening {n} is deleted.", n=number))
    return redirect(url_for(".stored"), 303)


@blueprint.post("/replaced/<int:number>/drop")
def drop_replaced(number: int) -> Response:
    drop_replaced_copy(replaced_copies(current_site().live.folder).get(number) or abort(404))
    flash(_("Copy {n} is deleted.", n=number))
    return redirect(url_for(".stored"), 303)


def _describe_copy(folder: DataFolder, number: int, copy: DataFolder) -> _ReplacedCopy:
    evenings = copy.evenings()[::-1]
    latest = [_describe(copy, evening) for evening in evenings[:_EVENINGS_PER_COPY]]
    source, data = str(copy.path.absolute()), str(folder.path.absolute())
    command = shlex.join(["kiebitz", "restore", source, "--replace", "--data", data])
    return _ReplacedCopy(number, len(evenings), latest, command)


def _describe(folder: DataFolder, number: int) -> _StoredEvening:
    try:
        book, notes = folder.read(number)
    except StorageError:
        return _StoredEvening(number)
    names = dict.fromkeys(name for log in book.hand_logs for name in log.opening.names)
    hands = sum(bool(log.calls) for log in book.hand_logs)
    return _StoredEvening(number, date_of(notes), tuple(names), hands, "rescued" in notes)
