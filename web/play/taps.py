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
    AnswerQuestion,
    Book,
    EnterCall,
    HandLog,
    InsertCall,
    Redo,
    ReplaceCall,
    SetOutcome,
    StaleTap,
    Tap,
    Undo,
    asked_stake,
)
from kiebitz.table.live import Snapshot
from kiebitz.table.storage import StorageError
from kiebitz.web.common import (
    Screen,
    Site,
    _,
    current_site,
    on_the_box,
    origin,
    own_path,
    require_player,
)
from kiebitz.web.display import VisibleHand, agreement, sides_agreed

_CALL_KEYS = {"call", *(field.name for kind in get_args(Call) for field in fields(kind))}

blueprint = Blueprint("taps", __name__)


def freshness_fields(evening: int, book: Book, log: HandLog) -> dict[str, int]:
    """The hidden fields of every form that writes to a hand."""
    return {
        "evening": evening,
        "seen": len(book.entries),
        "hand": log.number,
        "stake": asked_stake(log.hand),
    }


@blueprint.post("/tap")
def post_tap() -> Response:
    with writing() as snapshot:
        said = form_fields()
        tap = read_tap(said, snapshot)
        _check_fresh(tap, number(said, "seen"), snapshot)
        sequel = [EnterCall(_call(said["and"]), number(said, "hand"))] if "and" in said else []
        with refusals(snapshot, tap):
            for each in (tap, *sequel):
                current_site().live.tap(each, origin())
    return done()


@blueprint.post("/agree")
def agree() -> Response:
    """One side's yes to a look at the earlier tricks. A no closes them for both."""
    with writing() as snapshot:
        said, log = form_fields(), snapshot.book.running
        if number(said, "hand") != log.number:
            stale()
        sides: set[int] = set()
        if "side" in said:
            if (side := number(said, "side", most=1)) not in Screen.here().sides(log.hand):
                abort(403, _("That is for the other side to say."))
            sides = sides_agreed(log, snapshot.notes) | {side}
        current_site().live.note("agreed", agreement(log, sides))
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
def refusals(snapshot: Snapshot, tap: Tap) -> Iterator[None]:
    try:
        yield
    except StaleTap:
        stale()
    except Refusal as refusal:
        log = _log_of(tap, snapshot) or snapshot.book.running
        abort(409, VisibleHand(log, turned_over=False).why_not(refusal))


def done() -> Response:
    if request.accept_mimetypes.best == "application/json":
        return Response(status=204)
    return redirect(own_path(request.form.get("then")), 303)


def stale() -> NoReturn:
    abort(409, _("The table has moved on, so that tap changed nothing."))


def form_fields() -> dict[str, Any]:
    """The form's fields, and over them those of the key that was pressed."""
    try:
        return {**request.values.to_dict(), **json.loads(request.values.get("tap", "{}"))}
    except (ValueError, TypeError, RecursionError):
        abort(400)


def number(said: Mapping[str, Any], name: str, least: int = 0, most: int = 10**9) -> int:
    with suppress(ValueError):
        if least <= (value := int(str(said.get(name)))) <= most:
            return value
    raise BadRequest


def read_tap(said: Mapping[str, Any], snapshot: Snapshot) -> Tap:
    def hand() -> int:
        if (wanted := number(said, "hand", least=1)) > snapshot.book.running.number:
            stale()
        return wanted

    def optional(name: str) -> int | None:
        return number(said, name) if name in said else None

    match said.get("do", "enter"):
        case "enter":
            return EnterCall(_call(said), hand(), number(said, "stake"))
        case "fix":
            return ReplaceCall(number(said, "slot"), _call(said))
        case "strike":
            return ReplaceCall(number(said, "slot"), None)
        case "insert":
            return InsertCall(hand(), _call(said), optional("before"))
        case "amend":
            return SetOutcome(hand(), number(said, "side", most=1), number(said, "points", 1, 99))
        case "answer":
            return AnswerQuestion(number(said, "slot"), optional("choice"))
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


def _log_of(tap: Tap, snapshot: Snapshot) -> HandLog | None:
    match tap:
        case EnterCall(hand=int(hand)) | InsertCall(hand=hand) | SetOutcome(hand=hand):
            return snapshot.book.hand_log(hand)
        case ReplaceCall(slot) if entry := snapshot.book.entry(slot):
            return snapshot.book.hand_log(entry.hand)
        case _:
            return None  # the others name the step or the question that they mean


def _check_fresh(tap: Tap, seen: int, snapshot: Snapshot) -> None:
    """The camera writes all the time, so its entries outdate only taps about the trick itself."""
    log = _log_of(tap, snapshot)
    about_the_trick = isinstance(tap, EnterCall) and isinstance(tap.call, Play | Take)
    if log and any(e.seq > seen and (e.by_people or about_the_trick) for e in log.entries):
        stale()


def _note_date(day: str) -> None:
    """The box has no clock to trust, so a phone's date goes before its own."""
    live = current_site().live
    if not on_the_box() and "date" not in live.snapshot.notes:
        live.set_date(day)
    elif not {"date", "box-date"} & live.snapshot.notes.keys():
        live.note("box-date", day)


def _turn(_site: Site) -> threading.Lock:
    return threading.Lock()
