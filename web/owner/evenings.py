"""Forgetting an evening."""

from dataclasses import dataclass
from datetime import date

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from kiebitz.table.storage import StorageError
from kiebitz.web.common import _, current_site
from kiebitz.web.sheets import date_of

blueprint = Blueprint("evenings", __name__, url_prefix="/evenings")

_AT_ONCE = 10


@dataclass(frozen=True)
class _Stored:
    """A stored evening in brief. One that cannot be read can still be forgotten."""

    number: int
    day: date | None = None
    names: tuple[str, ...] = ()
    hands: int | None = None
    rescued: bool = False


@blueprint.get("/")
def stored() -> str:
    before = request.args.get("before", type=int)
    numbers = [
        n for n in current_site().live.folder.evenings()[::-1] if before is None or n < before
    ]
    return render_template(
        "owner/evenings.html",
        evenings=list(map(_describe, numbers[:_AT_ONCE])),
        more=len(numbers) > _AT_ONCE,
        running=current_site().live.snapshot.evening,
    )


@blueprint.post("/<int:number>/forget")
def forget(number: int) -> Response:
    if number not in current_site().live.folder.evenings():
        abort(404)
    current_site().live.forget(number)
    flash(_("Evening {n} is deleted.", n=number))
    return redirect(url_for(".stored"), 303)


def _describe(number: int) -> _Stored:
    try:
        book, notes = current_site().live.folder.read(number)
    except StorageError:
        return _Stored(number)
    names = dict.fromkeys(name for log in book.hand_logs for name in log.opening.names)
    hands = sum(bool(log.calls) for log in book.hand_logs)
    return _Stored(number, date_of(notes), tuple(names), hands, "rescued" in notes)
