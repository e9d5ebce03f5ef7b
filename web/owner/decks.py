"""Teaching a deck by spreading it under the camera."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from kiebitz.engine import N_
from kiebitz.table.live import LessonError
from kiebitz.web.common import _
from kiebitz.web.owner.camera import in_use, setup

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

_FAULTS = {
    "count": N_(
        "That is not a whole deck. Lay all 32, 33 or 36 cards face up, with none on another."
    ),
    "doubt": N_("Some cards are in doubt. Lay the deck out in order, with a row for each suit."),
    "small": N_("The cards look too small. Hang the camera lower."),
    "name": N_("That name will not do."),
    "full": N_("There is no room for another deck. Forget one first."),
}
_STORAGE = N_("The decks cannot be read or written. Run `kiebitz doctor` on the box.")


@blueprint.errorhandler(LessonError)
def _error_response(error: LessonError) -> Response | tuple[str, int]:
    reason = _(_FAULTS.get(error.kind, _STORAGE))
    if request.method == "GET":
        return render_template("refused.html", reason=reason), 503
    setup().drop_deck_parts()
    flash(reason)
    return _back()


@blueprint.get("/")
def shelf() -> str:
    if not setup().request_camera():
        return in_use()
    return render_template("owner/decks.html", decks=setup().decks, lessons=setup().deck_part_count)


@blueprint.post("/part")
def keep_part() -> Response:
    setup().add_deck_part()
    return _back()


@blueprint.post("/learn")
def learn() -> Response:
    setup().learn(name := request.form["name"])
    flash(_("“{name}” is learnt.", name=name.strip()))
    return _back()


@blueprint.post("/forget")
def forget() -> Response:
    setup().forget_deck(request.form["name"])
    return _back()


def _back() -> Response:
    return redirect(url_for(".shelf"), 303)
