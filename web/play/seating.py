"""Sitting down: names, seats and rules, for a new evening, a new game or the running one."""

from __future__ import annotations

import unicodedata
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from kiebitz.engine import (
    PRESET_SUMMARIES,
    PRESETS,
    SWITCHES,
    BadInput,
    Contradiction,
    Rules,
    Words,
    read_preset,
    switches_of,
    with_switches,
)
from kiebitz.table.book import ChangeSeating, Opening
from kiebitz.table.live import Snapshot
from kiebitz.table.storage import StorageError
from kiebitz.web.common import (
    NAME_LENGTH,
    _,
    current_language,
    current_site,
    ngettext,
    origin,
    require_player,
    with_pass,
)
from kiebitz.web.display import VARIANTS, describe_rules, nearest_preset, switch_name
from kiebitz.web.play.taps import explaining_refusals, read_int, writing
from kiebitz.web.sheets import NOTE, by_group, summaries, summary_note

_REMEMBERED = 60  # evenings in which groups are looked for
# They would turn the rest of a line around.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

blueprint = Blueprint("seating", __name__)


@blueprint.get("/setup")
def setup() -> str:
    require_player()
    log = current_site().live.snapshot.book.running
    return _form(log.opening.names, log.hand.dealer, _settings(log.opening.rules))


@blueprint.post("/setup")
def sit_down() -> ResponseReturnValue:
    with writing() as snapshot:
        names = tuple(map(tidy_name, request.form.getlist("name")))
        dealer = read_int(request.form, "dealer", most=3)
        given = {s.name: request.form[s.name] for s in SWITCHES if s.name in request.form}
        try:
            _seat(snapshot, _opening(names, dealer, given), request.form.get("start"))
        except BadInput as error:
            usual = PRESETS.get(request.form.get("preset", ""), snapshot.book.running.opening.rules)
            return _form(names, dealer, _settings(usual) | given, _complaint(error, given)), 400
    # The code lapses with the evening, but whoever begins the next one is still at the table.
    return with_pass(redirect("/", 303))


def tidy_name(name: str) -> str:
    """One line of visible text. Anything else in it is the player's own business."""
    line = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(
        letter
        for letter in line
        if unicodedata.category(letter) != "Cc"
        and unicodedata.bidirectional(letter) not in _DIRECTION_MARKS
    ).strip()


class _NotSeated(BadInput):
    """A refused seating, with a message in the screen's language."""


def _opening(names: tuple[str, ...], dealer: int, switches: dict[str, str]) -> Opening:
    rules = with_switches(read_preset(request.form.get("preset")), switches)
    names = (*names, "", "", "", "")[: rules.players]
    if any(len(name) > NAME_LENGTH for name in names):
        raise _NotSeated(
            ngettext("A name may have {n} letter.", "A name may have {n} letters.", NAME_LENGTH)
        )
    if any(name and names.count(name) > 1 for name in names):
        raise _NotSeated(_("Two players have the same name. Add a letter to one."))
    return Opening(rules, names, dealer % rules.players)


def _seat(snapshot: Snapshot, opening: Opening, start: str | None) -> None:
    live, log = current_site().live, snapshot.book.running
    if start == "evening":
        with suppress(StorageError):  # it only saves time later
            live.note(NOTE, summary_note(snapshot.book))
        live.new_evening(opening)
        return
    sit = ChangeSeating(opening.rules, opening.names, opening.dealer, new_game=start == "game")
    same_hand = not sit.new_game and sit.rules.players == log.hand.rules.players
    # Other rules would show the secret outright, or by what they make of the tricks so far.
    if same_hand and sit.rules != log.hand.rules and log.hand.rules.secret and log.hand.order:
        raise _NotSeated(
            _("Finish this hand before you change the rules: its Schlag and trump are secret.")
        )
    if same_hand and sit.dealer == log.hand.dealer:
        sit = replace(sit, dealer=log.opening.dealer)  # a redeal since then stays a redeal
    with explaining_refusals(snapshot, sit):
        live.tap(sit, origin())


def _settings(rules: Rules) -> dict[str, str]:
    """The switches as the form holds them: cards by name, and the exemptions in one order."""
    settings = switches_of(replace(rules, exempt=tuple(sorted(rules.exempt, reverse=True))))
    return settings | {"kritische": ", ".join(map(Words(rules).card, rules.kritische))}


def _complaint(error: BadInput, switches: dict[str, str]) -> str:
    """Says what is wrong in the players' words. The engine's own message is for the commands."""
    if isinstance(error, Contradiction):
        first, second = map(switch_name, error.switches)
        return _("These rules do not go together: “{a}” and “{b}”.", a=first, b=second)
    if isinstance(error, _NotSeated):
        return str(error)
    unread = (switch_name(name) for name, value in switches.items() if not _is_read(name, value))
    return _("The answer for “{rule}” was not understood.", rule=next(unread, _("Variant")))


def _is_read(switch: str, value: str) -> bool:
    try:
        with_switches(Rules(), {switch: value})
    except BadInput as error:
        return isinstance(error, Contradiction)
    return True


def _form(
    names: tuple[str, ...], dealer: int, switches: dict[str, str], complaint: str | None = None
) -> str:
    snapshot = current_site().live.snapshot
    log = snapshot.book.running
    if (preset := request.form.get("preset", nearest_preset(log.opening.rules))) not in PRESETS:
        abort(400)
    seatings = [s for summary in summaries(_REMEMBERED) for s in summary.seatings]
    groups = [
        {
            "names": s.names,
            "preset": nearest_preset(s.rules),
            "switches": _settings(s.rules),
            "variant": describe_rules(s.rules),
        }
        for s in by_group(seatings)
    ]
    return render_template(
        "play/seating.html",
        evening=snapshot.evening,
        new_evening=request.args.get("evening") == "new",
        under_way=bool(log.calls) or not log.opening.first,
        names=(*names, "", "", "", "")[:4],
        dealer=dealer,
        preset=preset,
        switches=switches,
        groups=groups,
        complaint=complaint,
        variants={
            p: (_(VARIANTS[p]), PRESET_SUMMARIES[p].said_in(current_language())) for p in PRESETS
        },
        presets={name: _settings(rules) for name, rules in PRESETS.items()},
        all_switches=SWITCHES,
        name_length=NAME_LENGTH,
    )
