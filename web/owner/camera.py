"""Setting the camera up: aim it, lay a card before each seat, and play a test trick."""

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from werkzeug import Response

from kiebitz.engine import Words
from kiebitz.table.live import Advice, CameraSetup, NoPicture, WrongCards
from kiebitz.web.common import Site, current_language, current_site, t

blueprint = Blueprint("camera", __name__, url_prefix="/camera")

_ADVICE = {
    Advice.DARK: (
        "It is too dark. Use a brighter lamp, and see that the shutter is open.",
        "Es ist zu dunkel. Nimm eine hellere Lampe, und schau, ob der Schieber offen ist.",
    ),
    Advice.GLARE: (
        "The lamp is mirrored in the table. Move it aside, or lay a cloth.",
        "Die Lampe spiegelt sich im Tisch. Häng sie zur Seite oder leg ein Tuch auf.",
    ),
    Advice.BLURRED: (
        "The cards are blurred. Measure again, now that the focus is set. "
        "If it stays so, wipe the lens.",
        "Die Karten sind unscharf. Miss noch einmal, die Schärfe ist jetzt eingestellt. "
        "Bleibt es so, putz die Linse.",
    ),
    Advice.HIGH: (
        "The cards look too small. Hang the camera lower.",
        "Die Karten sind zu klein im Bild. Häng die Kamera tiefer.",
    ),
    Advice.LOW: (
        "The play area reaches the picture's edge. Hang the camera higher, over its middle.",
        "Die Spielfläche stößt an den Bildrand. Häng die Kamera höher und über die Mitte.",
    ),
    Advice.TILTED: (
        "The camera looks from the side. Point it straight down.",
        "Die Kamera schaut schräg. Richte sie gerade nach unten.",
    ),
}


def setup() -> CameraSetup:
    return current_site().part(_make_setup)


def _make_setup(site: Site) -> CameraSetup:
    if site.live.feed is None:
        en = "This box has no camera. One can be chosen only on the box itself."
        abort(409, t(en, "Es gibt keine Kamera. Sie lässt sich nur am Gerät selbst wählen."))
    return CameraSetup(site.live, site.live.feed)


def in_use() -> str:
    return render_template("owner/in_use.html")


def _to_seats() -> Response:
    return redirect(url_for(".steps", _anchor="seats"), 303)


@blueprint.app_errorhandler(NoPicture)
def _no_picture(_: NoPicture) -> tuple[str, int]:
    reason = t("The camera has no picture just now.", "Die Kamera hat gerade kein Bild.")
    return render_template("refused.html", reason=reason), 409


@blueprint.get("/")
def steps() -> str:
    if not setup().request_camera():
        return in_use()
    advice = setup().advice
    return render_template(
        "owner/camera.html",
        seats=len(setup().seats),
        advice=None if advice is None else [t(*_ADVICE[each]) for each in advice],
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
        en = "Cards seen face up: {n}. It takes one for each of two to four seats, well apart."
        de = "Offene Karten im Bild: {n}. Es braucht eine je Platz, zwei bis vier, mit Abstand."
        flash(t(en, de, n=wrong.count))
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
