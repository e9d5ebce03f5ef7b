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
    local_path,
    on_the_box,
    origin,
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
        form = form_fields()
        tap = read_tap(form, snapshot)
        _check_fresh(tap, read_int(form, "seen"), snapshot)
        sequel = [EnterCall(_call(form["and"]), read_int(form, "hand"))] if "and" in form else []
        with explaining_refusals(snapshot, tap):
            for each in (tap, *sequel):
                current_site().live.tap(each, origin())
    return _answer()


@blueprint.post("/agree")
def agree() -> Response:
    """One side's yes to a look at the earlier tricks. A no closes them for both."""
    with writing() as snapshot:
        form, log = form_fields(), snapshot.book.running
        if read_int(form, "hand") != log.number:
            refuse_stale()
        sides: set[int] = set()
        if "side" in form:
            if (side := read_int(form, "side", most=1)) not in Screen.here().sides(log.hand):
                abort(403, _("That is for the other side to say."))
            sides = sides_agreed(log, snapshot.notes) | {side}
        current_site().live.note("agreed", agreement(log, sides))
    return _answer()


@blueprint.post("/carry-on")
def carry_on() -> Response:
    with writing():
        current_site().live.carry_on()
    return _answer()


@blueprint.post("/camera")
def camera() -> Response:
    with writing():
        current_site().live.switch_camera(request.form.get("camera") == "on")
    return _answer()


@contextmanager
def writing() -> Iterator[Snapshot]:
    """Lets one player's tap through at a time, so that each is checked against all before it."""
    require_player()
    with current_site().shared_state(_new_tap_lock):
        if read_int(request.form, "evening") != (snapshot := current_site().live.snapshot).evening:
            refuse_stale()
        yield snapshot
        with suppress(ValueError, StorageError):  # the tap itself has been written
            _note_date(date.fromisoformat(request.form.get("date", "")).isoformat())


@contextmanager
def explaining_refusals(snapshot: Snapshot, tap: Tap) -> Iterator[None]:
    try:
        yield
    except StaleTap:
        refuse_stale()
    except Refusal as refusal:
        log = _log_of(tap, snapshot) or snapshot.book.running
        abort(409, VisibleHand(log, turned_over=False).why_not(refusal))


def _answer() -> Response:
    if request.accept_mimetypes.best == "application/json":
        return Response(status=204)
    return redirect(local_path(request.form.get("then")), 303)


def refuse_stale() -> NoReturn:
    abort(409, _("The table has moved on, so that tap changed nothing."))


def form_fields() -> dict[str, Any]:
    """The form's fields, and over them those of the key that was pressed."""
    try:
        return {**request.values.to_dict(), **json.loads(request.values.get("tap", "{}"))}
    except (ValueError, TypeError, RecursionError):
        abort(400)


def read_int(form: Mapping[str, Any], name: str, least: int = 0, most: int = 10**9) -> int:
    with suppress(ValueError):
        if least <= (value := int(str(form.get(name)))) <= most:
            return value
    raise BadRequest


def read_tap(form: Mapping[str, Any], snapshot: Snapshot) -> Tap:
    def hand() -> int:
        if (wanted := read_int(form, "hand", least=1)) > snapshot.book.running.number:
            refuse_stale()
        return wanted

    def optional(name: str) -> int | None:
        return read_int(form, name) if name in form else None

    match form.get("do", "enter"):
        case "enter":
            return EnterCall(_call(form), hand(), read_int(form, "stake"))
        case "fix":
            return ReplaceCall(read_int(form, "slot"), _call(form))
        case "strike":
            return ReplaceCall(read_int(form, "slot"), None)
        case "insert":
            return InsertCall(hand(), _call(form), optional("before"))
        case "amend":
            return SetOutcome(
                hand(), read_int(form, "side", most=1), read_int(form, "points", 1, 99)
            )
        case "answer":
            return AnswerQuestion(read_int(form, "slot"), optional("choice"))
        case "undo":
            return Undo(read_int(form, "step"))
        case "redo":
            return Redo(read_int(form, "step"))
        case _:
            raise BadRequest


def _call(form: object) -> Call:
    try:
        return read_call(
            {k: form[k] for k in form if k in _CALL_KEYS} if isinstance(form, dict) else form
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
    """Refuses a tap from an outdated screen. The camera outdates only taps about the trick."""
    log = _log_of(tap, snapshot)
    about_the_trick = isinstance(tap, EnterCall) and isinstance(tap.call, Play | Take)
    if log and any(e.seq > seen and (e.by_people or about_the_trick) for e in log.entries):
        refuse_stale()


def _note_date(day: str) -> None:
    """Notes the evening's date. The box has no clock to trust, so a phone's date goes first."""
    live = current_site().live
    if not on_the_box() and "date" not in live.snapshot.notes:
        live.set_date(day)
    elif not {"date", "box-date"} & live.snapshot.notes.keys():
        live.note("box-date", day)


def _new_tap_lock(_site: Site) -> threading.Lock:
    return threading.Lock()
