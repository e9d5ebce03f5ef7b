"""The fields of a form that writes, and the tap that they describe."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any, get_args

from flask import abort, request
from werkzeug.exceptions import BadRequest

from kiebitz.engine import BadInput, Call, read_call, read_object
from kiebitz.table.book import (
    AbandonGame,
    AddRaise,
    AnswerQuestion,
    Book,
    CarryOver,
    DenyHand,
    EnterCall,
    HandLog,
    InsertCall,
    PlayOn,
    Redo,
    ReplaceCall,
    RestoreHand,
    SetOutcome,
    StrikeHands,
    Tap,
    Undo,
    asked_stake,
)
from kiebitz.table.live import Seen

_CALL_KEYS = {"call", *(field.name for kind in get_args(Call) for field in fields(kind))}


def freshness_fields(evening: int, book: Book, log: HandLog) -> dict[str, int]:
    """The hidden fields by which a form says what its screen showed."""
    return {
        "evening": evening,
        "seen": len(book.entries),
        "hand": log.number,
        "stake": asked_stake(log.hand),
    }


def form_fields() -> dict[str, Any]:
    """The form's fields, and over them those of the key that was pressed."""
    try:
        return {**request.values.to_dict(), **read_object(request.values.get("tap", "{}"))}
    except BadInput:
        abort(400)


def read_int(form: Mapping[str, Any], name: str, least: int = 0, most: int = 10**9) -> int:
    with suppress(ValueError):
        if least <= (value := int(str(form.get(name)))) <= most:
            return value
    raise BadRequest


def read_seen(form: Mapping[str, Any]) -> Seen:
    return Seen(read_int(form, "evening"), read_int(form, "seen"))


def read_tap(form: Mapping[str, Any]) -> Tap:
    def number(name: str) -> int:
        return read_int(form, name)

    def optional(name: str) -> int | None:
        return number(name) if name in form else None

    hand = read_int(form, "hand", least=1)
    match form.get("do", "enter"):
        case "enter":
            then = _call(form["and"]) if "and" in form else None
            return EnterCall(_call(form), hand, number("stake"), then)
        case "fix":
            return ReplaceCall(number("slot"), _call(form))
        case "strike":
            return ReplaceCall(number("slot"), None)
        case "insert":
            return InsertCall(hand, _call(form), optional("before"))
        case "add-raise":
            return AddRaise(hand, read_int(form, "seat", most=3))
        case "amend":
            return SetOutcome(hand, read_int(form, "side", most=1), read_int(form, "points", 1, 99))
        case "strike-hands":
            hands = str(form.get("hands")).split()
            return StrikeHands(tuple(read_int({"hand": each}, "hand") for each in hands))
        case "restore-hand":
            return RestoreHand(hand)
        case "play-on":
            return PlayOn(number("game"))
        case "carry-over":
            return CarryOver(number("game"))
        case "abandon":
            return AbandonGame(number("game"))
        case "end-game":
            return AbandonGame(number("game"), as_it_stands=True)
        case "answer":
            return AnswerQuestion(number("slot"), optional("choice"))
        case "deny-hand":
            return DenyHand(number("slot"))
        case "undo":
            return Undo(number("step"))
        case "redo":
            return Redo(number("step"))
        case _:
            raise BadRequest


def _call(form: object) -> Call:
    try:
        return read_call(
            {k: form[k] for k in form if k in _CALL_KEYS} if isinstance(form, dict) else form
        )
    except BadInput:
        abort(400)
