"""Setting the camera up: aim it, lay a card before each seat, and play a test trick."""

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from werkzeug import Response

from kiebitz.engine import N_, Words
from kiebitz.table.live import Advice, CameraSetup, NoPicture, WrongCards
from kiebitz.web.common import Site, _, current_language, current_site

blueprint = Blueprint("camera", __name__, url_prefix="/camera")

_ADVICE = {
    Advice.DARK: N_("It is too dark. Use a brighter lamp, and see that the shutter is open."),
    Advice.GLARE: N_("The lamp is mirrored in the table. Move it aside, or lay a cloth."),
    Advice.BLURRED: N_(
        "The cards are blurred. Measure again, now that the focus is set. "
        "If it stays so, wipe the lens."
    ),
    Advice.HIGH: N_("The cards look too small. Hang the camera lower."),
    Advice.LOW: N_(
        "The play area reaches the picture's edge. Hang the camera higher, over its middle."
    ),
    Advice.TILTED: N_("The camera looks from the side. Point it straight down."),
}


def setup() -> CameraSetup:
    return current_site().shared_state(_make_setup)


def _make_setup(site: Site) -> CameraSetup:
    if site.live.feed is None:
        abort(409, _("This box has no camera. One can be chosen only on the box itself."))
    return CameraSetup(site.live, site.live.feed)


def in_use() -> str:
    return render_template("owner/in_use.html")


def _to_seats() -> Response:
    return redirect(url_for(".steps", _anchor="seats"), 303)


@blueprint.app_errorhandler(NoPicture)
def _no_picture(_error: NoPicture) -> tuple[str, int]:
    reason = _("The camera has no picture just now.")
    return render_template("refused.html", reason=reason), 409


@blueprint.get("/")
def steps() -> str:
    if not setup().request_camera():
        return in_use()
    advice = setup().advice
    return render_template(
        "owner/camera.html",
        seats=len(setup().seats),
        advice=None if advice is None else [_(_ADVICE[each]) for each in advice],
    )


@blueprint.get("/view.jpg")
def view() -> Response:
    return Response(setup().view(), mimetype="image/jpeg")


@blueprint.post("/take")
def take() -> Response:
    current_site().live.switch_camera(on=False)
    return redirect(url_for("owner.home"), 303)


@blueprint.post("/measure")
def measure() -> Response:
    try:
        setup().measure()
    except WrongCards as wrong:
        flash(
            _(
                "Cards seen face up: {n}. It takes one for each of two to four seats, well apart.",
                n=wrong.count,
            )
        )
    return _to_seats()


@blueprint.post("/turn")
def turn() -> Response:
    setup().turn_seats()
    return _to_seats()


@blueprint.get("/trial")
def trial() -> str:
    words = Words(current_site().live.snapshot.book.last.opening.rules, current_language())
    return render_template(
        "owner/trial.html", cards=setup().trial, passed=setup().trial_passed, words=words
    )
