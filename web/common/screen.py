"""Who is looking, and what they have chosen for their screen. Choices are kept in cookies."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from flask import request

from kiebitz.engine import Hand, Language
from kiebitz.web.common.language import current_language, player_names
from kiebitz.web.common.permissions import may_write, on_the_box
from kiebitz.web.common.site import current_site


@dataclass(frozen=True)
class Screen:
    """All that a scoreboard depends on of its browser. `seat` is whose phone it is, if anyone's."""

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
        names = seated_names() if writes and me else ()
        return cls(current_language(), writes, keys, names.index(me) if me in names else None)

    def sides(self, hand: Hand) -> tuple[int, ...]:
        """The sides that this screen may make calls for."""
        mine = self.seat is not None and self.seat < hand.rules.players
        return (hand.side_of(self.seat or 0),) if mine else (0, 1)


def sound_mode() -> str:
    """The chosen sound. By default the table's screen speaks, phones chime, onlookers are mute."""
    usual = "speech" if on_the_box() else "chime" if may_write() else "off"
    chosen = request.cookies.get("sound", usual)
    return chosen if chosen in ("speech", "chime") else "off"


def origin() -> str:
    """Who is tapping, for the journal: the table's screen, or which phone."""
    if on_the_box():
        return "table"
    if (me := request.cookies.get("me")) in seated_names():
        return f"phone {me}"
    address = str(request.remote_addr).encode()
    return f"phone #{hashlib.sha256(current_site().secret + address).hexdigest():.3}"


def seated_names() -> tuple[str, ...]:
    opening = current_site().live.snapshot.book.running.opening
    return player_names(opening)
