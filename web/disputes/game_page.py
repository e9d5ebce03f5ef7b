"""A game that has no winner, or hands after its end, and the ways out."""

from __future__ import annotations

from collections.abc import Iterator

from flask import Blueprint, abort, render_template

from kiebitz.table.book import HandLog, game_to_join
from kiebitz.web.common import _, current_site
from kiebitz.web.disputes.hand_page import mending_fields
from kiebitz.web.play import Key, tap_json
from kiebitz.web.sheets import GameSheet, Sheet, may_mend, sheet_of

blueprint = Blueprint("games", __name__)


@blueprint.get("/evenings/<int:evening>/games/<int:game_id>")
def game(evening: int, game_id: int) -> str:
    sheet = sheet_of(evening)
    if (found := sheet.game(game_id)) is None:
        abort(404)
    return render_template(
        "disputes/game.html",
        sheet=sheet,
        game=found,
        keys=list(_ways_out(sheet, found)) if may_mend(evening) else None,
        fields=mending_fields(sheet, found.log.logs[-1]),
    )


def _ways_out(sheet: Sheet, game: GameSheet) -> Iterator[Key]:
    book, game_id = sheet.book, game.log.id
    carry_over = tap_json(do="carry-over", game=game_id)
    if after_end := game.log.after_end:
        yield Key(_("Carry the hands over"), _("they count for the next game"), carry_over, True)
        yield Key(_("Strike the hands"), _("they can be brought back"), _strike(after_end))
    elif game.unfinished:
        if sheet.evening == current_site().live.snapshot.evening:
            how = _("from {score}, with its players", score=game.score)
            yield Key(_("Play it on"), how, tap_json(do="play-on", game=game_id), True)
        if game_to_join(book, game.log):
            yield Key(_("Carry the hands over"), _("the next game's count for it"), carry_over)
        if not book.abandonments(game_id):
            how = _("it stays on the sheet, and nobody wins it")
            yield Key(_("Leave it unfinished"), how, tap_json(do="abandon", game=game_id))
        yield Key(_("Strike the hands"), _("they can be brought back"), _strike(game.log.logs))


def _strike(logs: tuple[HandLog, ...]) -> str:
    return tap_json(do="strike-hands", hands=" ".join(str(log.number) for log in logs))
