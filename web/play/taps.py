"""What a tap on a page does. Each says what its screen showed, so a stale one changes nothing."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from datetime import date
from typing import Any, NoReturn, get_args

from flask import Blueprint, abort, redirect, request
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from kiebitz.engine import BadInput, Call, Play, Refusal, Take, read_call
from kiebitz.table.book import (
    Amend,
    Answer,
    Book,
    Enter,
    Fix,
    Insert,
    Page,
    Redo,
    Stale,
    Undo,
    Wish,
    asked_stake,
)
from kiebitz.table.live import Snapshot
from kiebitz.table.scoring import Tap
from kiebitz.table.storage import StorageError
from kiebitz.web.common import (
    Screen,
    Site,
    current_site,
    on_the_box,
    origin,
    own_path,
    require_player,
    t,
)
from kiebitz.web.display import OnShow, agreement, sides_agreed

_CALL_KEYS = {"call", *(field.name for kind in get_args(Call) for field in fields(kind))}

blueprint = Blueprint("taps", __name__)


def as_seen(evening: int, book: Book, page: Page) -> dict[str, int]:
    """The hidden fields of every form that writes to a hand."""
    return {
        "evening": evening,
        "seen": len(book.entries),
        "hand": page.number,
        "stake": asked_stake(page.hand),
    }


@blueprint.post("/tap")
def tap() -> Response:
    with writing() as snapshot:
        said = form_fields()
        wish = read_wish(said, snapshot)
        _check_fresh(wish, number(said, "seen"), snapshot)
        sequel = [Enter(_call(said["and"]), number(said, "hand"))] if "and" in said else []
        with refusals(snapshot, wish):
            for each in (wish, *sequel):
                current_site().live.tap(Tap(each, origin()))
    return done()


@blueprint.post("/agree")
def agree() -> Response:
    """One side's yes to a look at the earlier tricks. A no closes them for both."""
    with writing() as snapshot:
        said, page = form_fields(), snapshot.book.running
        if number(said, "hand") != page.number:
            stale()
        sides: set[int] = set()
        if "side" in said:
            if (side := number(said, "side", most=1)) not in Screen.here().sides(page.hand):
                abort(403, t("That is for the other side to say.", "Das müssen die anderen sagen."))
            sides = sides_agreed(page, snapshot.notes) | {side}
        current_site().live.note("agreed", agreement(page, sides))
    return done()


@blueprint.post("/carry-on")
def carry_on() -> Response:
    with writing():
        current_site().live.carry_on()
    return done()


@blueprint.post("/camera")
def camera() -> Response:
    with writing():
        current_site().live.switch_camera(request.form.get("camera") == "on")
    return done()


@contextmanager
def writing() -> Iterator[Snapshot]:
    """One tap at a time, so that each is checked against all before it."""
    require_player()
    with current_site().part(_turn):
        if number(request.form, "evening") != (snapshot := current_site().live.snapshot).evening:
            stale()
        yield snapshot
        with suppress(ValueError, StorageError):  # the tap itself has been written
            _note_date(date.fromisoformat(request.form.get("date", "")).isoformat())


@contextmanager
def refusals(snapshot: Snapshot, wish: Wish) -> Iterator[None]:
    try:
        yield
    except Stale:
        stale()
    except Refusal as refusal:
        page = _page_of(wish, snapshot) or snapshot.book.running
        abort(409, OnShow(page, turned_over=False).why_not(refusal))


def done() -> Response:
    if request.accept_mimetypes.best == "application/json":
        return Response(status=204)
    return redirect(own_path(request.form.get("then")), 303)


def stale() -> NoReturn:
    en = "The table has moved on, so that tap changed nothing."
    abort(409, t(en, "Der Tisch ist schon weiter, darum wurde nichts geändert."))


def form_fields() -> dict[str, Any]:
    """The form's fields, and over them those of the key that was pressed."""
    try:
        return {**request.values.to_dict(), **json.loads(request.values.get("wish", "{}"))}
    except (ValueError, TypeError, RecursionError):
        abort(400)


def number(said: Mapping[str, Any], name: str, least: int = 0, most: int = 10**9) -> int:
    with suppress(ValueError):
        if least <= (value := int(str(said.get(name)))) <= most:
            return value
    raise BadRequest


def read_wish(said: Mapping[str, Any], snapshot: Snapshot) -> Wish:
    def hand() -> int:
        if (wanted := number(said, "hand", least=1)) > snapshot.book.running.number:
            stale()
        return wanted

    def optional(name: str) -> int | None:
        return number(said, name) if name in said else None

    match said.get("do", "enter"):
        case "enter":
            return Enter(_call(said), hand(), number(said, "stake"))
        case "fix":
            return Fix(number(said, "slot"), _call(said))
        case "strike":
            return Fix(number(said, "slot"), None)
        case "insert":
            return Insert(hand(), _call(said), optional("before"))
        case "amend":
            return Amend(hand(), number(said, "side", most=1), number(said, "points", 1, 99))
        case "answer":
            return Answer(number(said, "slot"), optional("choice"))
        case "undo":
            return Undo(number(said, "step"))
        case "redo":
            return Redo(number(said, "step"))
        case _:
            raise BadRequest


def _call(said: object) -> Call:
    try:
        return read_call(
            {k: said[k] for k in said if k in _CALL_KEYS} if isinstance(said, dict) else said
        )
    except BadInput:
        abort(400)


def _page_of(wish: Wish, snapshot: Snapshot) -> Page | None:
    match wish:
        case Enter(hand=int(hand)) | Insert(hand=hand) | Amend(hand=hand):
            return snapshot.book.page(hand)
        case Fix(slot) if entry := snapshot.book.entry(slot):
            return snapshot.book.page(entry.hand)
        case _:
            return None  # the others name the step or the question that they mean


def _check_fresh(wish: Wish, seen: int, snapshot: Snapshot) -> None:
    """The camera writes all the time, so its entries outdate only taps about the trick itself."""
    page = _page_of(wish, snapshot)
    about_the_trick = isinstance(wish, Enter) and isinstance(wish.call, Play | Take)
    if page and any(e.seq > seen and (e.by_people or about_the_trick) for e in page.entries):
        stale()


def _note_date(day: str) -> None:
    """The box has no clock to trust, so a phone's date goes before its own."""
    live = current_site().live
    if not on_the_box() and "date" not in live.snapshot.notes:
        live.set_date(day)
    elif not {"date", "box-date"} & live.snapshot.notes.keys():
        live.note("box-date", day)


def _turn(_: Site) -> threading.Lock:
    return threading.Lock()
