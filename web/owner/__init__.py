"""The owner's pages: setting the camera up, teaching a deck, and forgetting an evening."""

from flask import Blueprint, render_template

from kiebitz.web.common import current_site, owner_only
from kiebitz.web.owner import camera, decks, evenings

blueprint = Blueprint(
    "owner", __name__, url_prefix="/owner", template_folder="templates", static_folder="static"
)
for _module in (camera, decks, evenings):
    _module.blueprint.before_request(owner_only(lambda: None))
    blueprint.register_blueprint(_module.blueprint)


@blueprint.get("/")
@owner_only
def home() -> str:
    return render_template("owner/home.html", has_camera=current_site().live.feed is not None)
