"""Teaching a deck by spreading it under the camera."""

from itertools import count

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from kiebitz.engine import BY_CODE, N_, Rules, with_switches
from kiebitz.table.live import DeckLessons, LessonError
from kiebitz.web.common import Site, _, current_site
from kiebitz.web.owner.camera import in_use, setup

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

_FAULTS = {
    "count": N_(
        "That is not a whole deck. Lay all 32, 33 or 36 cards face up, with none on another."
    ),
    "stranger": N_("That card does not belong to this deck."),
    "small": N_("The cards look too small. Hang the camera lower."),
    "empty": N_("The camera sees no card that lies face up."),
    "surplus": N_("That makes a whole deck or more. Learn it now, or begin again."),
    "name": N_("That name will not do."),
    "taken": N_("A deck has that name already. Choose another, or forget that deck first."),
    "full": N_("There is no room for another deck. Forget one first."),
}
_NAMED_TWICE = N_(
    "You had given this card the same name. Name it again, or begin again if it is there twice."
)
_STORAGE = N_("The decks cannot be read or written. Use “Check the box” to see why.")


def _lessons() -> DeckLessons:
    setup()  # refuses a box that has no camera
    return current_site().shared_state(_make_lessons)


def _make_lessons(site: Site) -> DeckLessons:
    return DeckLessons(site.live)


@blueprint.errorhandler(LessonError)
def _error_response(error: LessonError) -> Response | tuple[str, int]:
    reason = _(_FAULTS.get(error.kind, _STORAGE))
    if request.method == "GET":
        return render_template("refused.html", reason=reason), 503
    flash(reason)
    return _back(request.form.get("name") if request.endpoint == "owner.decks.learn" else None)


@blueprint.get("/")
def shelf() -> str:
    lessons = _lessons()
    if waiting := lessons.waiting:
        rules = with_switches(Rules(), {"pack": str(len(waiting.naming.pack))})
        return render_template("owner/name_card.html", waiting=waiting, rules=rules)
    if not setup().request_camera():
        return in_use()
    decks = lessons.decks
    unused = (name for n in count(1) if (name := _("Deck {n}", n=n)) not in decks)
    return render_template(
        "owner/decks.html",
        decks=decks,
        offered_name=request.args.get("name") or next(unused),
        kept_cards=lessons.kept_card_count,
    )


@blueprint.post("/part")
def keep_part() -> Response:
    _lessons().add_part(setup().picture_from_above())
    return _back(request.form.get("name"))


@blueprint.post("/again")
def begin_again() -> Response:
    _lessons().begin_again()
    return _back()


@blueprint.post("/learn")
def learn() -> Response:
    is_learnt = _lessons().learn(setup().picture_from_above(), name := request.form["name"])
    return _learnt(name.strip()) if is_learnt else _back()


@blueprint.get("/lessons/<token>/<int:index>.jpg")
def card_picture(token: str, index: int) -> Response:
    return Response(_lessons().card_jpeg(token, index) or abort(404), mimetype="image/jpeg")


@blueprint.post("/lessons/<token>/<int:index>")
def name_card(token: str, index: int) -> Response:
    card, before = BY_CODE.get(request.form["card"]) or abort(400), _lessons().waiting
    if not before or before.token != token:
        flash(_("That lesson is over. Nothing was changed."))
    elif _lessons().answer(token, index, card):
        return _learnt(before.name)
    elif before.naming.card_named(card) not in (None, index):
        flash(_(_NAMED_TWICE))
    return _back()


@blueprint.post("/lessons/<token>/undo")
def undo_answer(token: str) -> Response:
    _lessons().undo_answer(token)
    return _back()


@blueprint.post("/forget")
def forget() -> Response:
    _lessons().forget(name := request.form["name"])
    flash(_("“{name}” is forgotten.", name=name.strip()))
    return _back()


def _learnt(name: str) -> Response:
    flash(_("“{name}” is learnt.", name=name))
    return _back()


def _back(typed_name: str | None = None) -> Response:
    return redirect(url_for(".shelf", name=typed_name), 303)
