"""Lets a page that was left open notice that an evening has been forgotten since it was drawn.

A page carries the address below, and static/js/forgetting.js asks it every few seconds. The server
keeps nothing for this, so it also works for a phone that slept through a restart.
"""

from flask import Blueprint, url_for

from kiebitz.web.common.site import current_site

blueprint = Blueprint("forgetting", __name__)


@blueprint.app_template_global()
def forgetting_url() -> str:
    evenings = current_site().live.folder.evenings()
    return url_for("forgetting.check", count=len(evenings), last=max(evenings, default=0))


@blueprint.get("/live/forgotten/<int:count>/<int:last>")
def check(count: int, last: int) -> dict[str, bool]:
    """Whether the evenings numbered up to `last` are no longer `count`."""
    remaining = sum(evening <= last for evening in current_site().live.folder.evenings())
    return {"forgotten": remaining != count}
