"""The owner's pages: setting the camera up, teaching a deck, and forgetting an evening."""

from flask import Blueprint, render_template

from kiebitz.web._access import owner_only
from kiebitz.web._site import site
from kiebitz.web.owner import _camera, _decks, _evenings

pages = Blueprint(
    "owner", __name__, url_prefix="/owner", template_folder="templates", static_folder="static"
)
for _part in (_camera, _decks, _evenings):
    _part.pages.before_request(owner_only(lambda: None))
    pages.register_blueprint(_part.pages)


@pages.get("/")
@owner_only
def home() -> str:
    return render_template("owner/home.html", has_camera=site().live.watch is not None)
