"""Who is looking, and what they have chosen for their screen. Choices are kept in cookies."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from kiebitz.engine import Hand, Language
from kiebitz.web.common.language import LANGUAGE_NAMES, current_language, player_names
from kiebitz.web.common.limits import NAME_LENGTH
from kiebitz.web.common.permissions import may_write, on_the_box
from kiebitz.web.common.site import current_site

_CHOICES = ("language", "theme", "sound", "keys", "me")
_YEAR = 365 * 24 * 3600

blueprint = Blueprint("screen", __name__)


@dataclass(frozen=True)
class Screen:
    """Equal screens are sent the same scoreboard. `seat` is whose phone it is, if anyone's."""

    language: Language
    may_write: bool
    has_keys: bool
    seat: int | None

    @classmethod
    def here(cls) -> Screen:
        writes, me = may_write(), request.cookies.get("me")
        keys = (
            writes and request.cookies.get("keys", "no" if current_site().demo else "yes") == "yes"
        )
        names = _names() if writes and me else ()
        return cls(current_language(), writes, keys, names.index(me) if me in names else None)

    def sides(self, hand: Hand) -> tuple[int, ...]:
        """Those that it may speak for."""
        mine = self.seat is not None and self.seat < hand.rules.players
        return (hand.side_of(self.seat or 0),) if mine else (0, 1)


def sound() -> str:
    """Unless told otherwise the table's own screen speaks, phones chime, and onlookers are mute."""
    usual = "speech" if on_the_box() else "chime" if may_write() else "off"
    chosen = request.cookies.get("sound", usual)
    return chosen if chosen in ("speech", "chime") else "off"


def origin() -> str:
    """For the journal: the table's screen, or which phone."""
    if on_the_box():
        return "table"
    if (me := request.cookies.get("me")) in _names():
        return f"phone {me}"
    address = str(request.remote_addr).encode()
    return f"phone #{hashlib.sha256(current_site().secret + address).hexdigest():.3}"


@blueprint.get("/menu")
def menu() -> str:
    return render_template(
        "common/menu.html",
        screen=Screen.here(),
        names=_names(),
        sound=sound(),
        languages=LANGUAGE_NAMES,
    )


@blueprint.post("/screen")
def choose() -> Response:
    response = redirect("/", 303)
    for name in _CHOICES:
        if (value := request.form.get(name)) is not None:
            response.set_cookie(name, value[:NAME_LENGTH], _YEAR, httponly=True, samesite="Lax")
    return response


def _names() -> tuple[str, ...]:
    opening = current_site().live.snapshot.book.running.opening
    return player_names(opening)
