"""Teaching a deck by spreading it under the camera."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from kiebitz.table.live import LessonError
from kiebitz.web.common import t
from kiebitz.web.owner.camera import in_use, setup

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

_FAULTS = {
    "count": (
        "That is not a whole deck. Lay all 32, 33 or 36 cards face up, with none on another.",
        "Das ist kein ganzes Blatt. Leg alle 32, 33 oder 36 Karten offen nebeneinander.",
    ),
    "doubt": (
        "Some cards are in doubt. Lay the deck out in order, with a row for each suit.",
        "Einige Karten sind unklar. Leg das Blatt der Reihe nach aus, jede Farbe in einer Zeile.",
    ),
    "small": (
        "The cards look too small. Hang the camera lower.",
        "Die Karten sind zu klein im Bild. Häng die Kamera tiefer.",
    ),
    "name": ("That name will not do.", "Dieser Name geht nicht."),
    "full": (
        "There is no room for another deck. Forget one first.",
        "Für noch ein Blatt ist kein Platz. Vergiss erst eines.",
    ),
}
_STORAGE = (
    "The decks cannot be read or written. Run `kiebitz doctor` on the box.",
    "Die Blätter lassen sich nicht lesen oder speichern. Starte `kiebitz doctor` am Gerät.",
)


@blueprint.errorhandler(LessonError)
def _refused(error: LessonError) -> Response | tuple[str, int]:
    reason = t(*_FAULTS.get(error.kind, _STORAGE))
    if request.method == "GET":
        return render_template("refused.html", reason=reason), 503
    setup().drop_lessons()
    flash(reason)
    return _back()


@blueprint.get("/")
def shelf() -> str:
    if not setup().request_camera():
        return in_use()
    return render_template("owner/decks.html", decks=setup().decks, lessons=setup().lessons)


@blueprint.post("/part")
def part() -> Response:
    setup().add_lesson()
    return _back()


@blueprint.post("/learn")
def learn() -> Response:
    setup().learn(name := request.form["name"])
    flash(t("“{name}” is learnt.", "„{name}“ ist gelernt.", name=name.strip()))
    return _back()


@blueprint.post("/forget")
def forget() -> Response:
    setup().forget_deck(request.form["name"])
    return _back()


def _back() -> Response:
    return redirect(url_for(".shelf"), 303)
