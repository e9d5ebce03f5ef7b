"""Fixing any hand of tonight, after a look at what that would change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from flask import Blueprint, abort, render_template, request

from kiebitz.engine import Announce, Award, Challenge, Penalty, Play
from kiebitz.table.book import HandLog, InsertCall, ReplaceCall, SetOutcome
from kiebitz.web.common import _, current_site, require_player
from kiebitz.web.display import VisibleHand
from kiebitz.web.disputes.hand_page import HAND, HandDetails
from kiebitz.web.play import explaining_refusals, form_fields, read_int, read_tap
from kiebitz.web.sheets import GameSheet, Sheet

# Which part of templates/disputes/fix.html edits a call. All others need only a seat.
_EDITORS = {
    Play: "card",
    Challenge: "challenge",
    Announce: "announcement",
    Award: "points",
    Penalty: "points",
}

blueprint = Blueprint("corrections", __name__)


@blueprint.get(f"{HAND}/fix")
def fix(evening: int, number: int) -> str:
    """The form that changes the call in `slot`, or adds one: `before` another, or at the end."""
    details = _open_hand(evening, number)
    log, slot = details.log, request.args.get("slot", type=int)
    if slot is None:
        return render_template(
            "disputes/fix.html", details=details, line=None, call=None, editor=None
        )
    line = next((line for line in details.lines if line.slot == slot and line.fixable), None)
    if line is None:
        abort(404)
    call = next(entry.call for entry in reversed(log.history(slot)) if entry.call)
    # The form learns no more than it needs, since the call may be a secret.
    known = {"seat": getattr(call, "seat", None), "face_down": getattr(call, "face_down", False)}
    editor = _EDITORS.get(type(call), "word")
    return render_template(
        "disputes/fix.html", details=details, line=line, call=known, editor=editor
    )


@blueprint.get("/preview")
def preview() -> str:
    snapshot, form = current_site().live.snapshot, form_fields()
    details = _open_hand(read_int(form, "evening"), read_int(form, "hand", least=1))
    tap = read_tap(form, snapshot)
    meant = snapshot.book.entry(tap.slot) if isinstance(tap, ReplaceCall) else None
    if not isinstance(tap, ReplaceCall | InsertCall | SetOutcome) or (
        meant and meant.hand != details.log.number
    ):
        abort(400)
    changes = None
    # In Blind, trying out cards and reading off the taker would tell Schlag and trump.
    if not details.visible.secret:
        with explaining_refusals(snapshot, tap):
            after = replace(details.sheet, book=current_site().live.preview(tap))
        changes = list(_changes(details.sheet, after))
    fields = request.args.to_dict() | {"seen": details.seen["seen"]}
    what = _describe_tap(details, tap)
    return render_template(
        "disputes/preview.html", details=details, what=what, changes=changes, fields=fields
    )


def _open_hand(evening: int, number: int) -> HandDetails:
    require_player()
    if not (details := HandDetails.of(evening, number)).is_tonight:
        abort(409, _("That evening is closed."))
    return details


def _describe_tap(details: HandDetails, tap: ReplaceCall | InsertCall | SetOutcome) -> str:
    words, hand = details.visible.words, details.log.hand
    if isinstance(tap, SetOutcome):
        return words.points_for(hand, tap.side, tap.points)
    new = words.call(hand, tap.call) if tap.call else _("struck out")
    lines = (
        line for line in details.lines if isinstance(tap, ReplaceCall) and line.slot == tap.slot
    )
    return next((f"{line.text} → {new}" for line in lines), new)


def _changes(before: Sheet, after: Sheet) -> Iterator[tuple[str, str, str]]:
    """What changes, from what, and to what."""
    for hand in range(1, before.book.running.number + 1):
        old, new = before.book.hand_log(hand), after.book.hand_log(hand)
        if not VisibleHand(old, turned_over=False).secret:
            yield from _hand_changes(old, new)
    for was, now in zip_longest(before.games, after.games):
        if _standing(was) != _standing(now):
            yield (was or now).title, _standing(was), _standing(now)


def _hand_changes(old: HandLog, new: HandLog) -> Iterator[tuple[str, str, str]]:
    visible, title = VisibleHand(old, turned_over=False), _("Hand {n}", n=old.number)
    words = visible.words
    for trick, takers in enumerate(zip_longest(old.hand.takers, new.hand.takers), 1):
        if takers[0] != takers[1]:
            was, now = ("–" if seat is None else words.seat(seat) for seat in takers)
            yield _("Hand {n}, trick {trick}", n=old.number, trick=trick), was, now
    was, now = (words.outcome(log.hand, log.hand.outcome) for log in (old, new))
    if was != now:
        yield title, was, now
    known = {entry.slot for entry, _refusal in old.misfits}
    for entry, _refusal in new.misfits:
        if entry.slot not in known:
            description = VisibleHand(old, turned_over=old.hand.outcome is None).describe_entry(
                entry, entry.fact
            )
            yield title, description, _("no longer fits")


def _standing(game: GameSheet | None) -> str:
    if game is None:
        return "–"
    score = " : ".join(map(str, game.game.score))
    return f"{score}. {game.verdict}" if game.verdict else score
