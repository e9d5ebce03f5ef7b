"""The pages of score sheets, past evenings and standings."""

from flask import Blueprint, render_template, request

from kiebitz.web.common import current_site
from kiebitz.web.sheets import exports
from kiebitz.web.sheets.archive import sheet_of, summaries
from kiebitz.web.sheets.standings import CHART, by_pair, by_player, chart

blueprint = Blueprint("evenings", __name__)


@blueprint.get("/sheet")
def tonight() -> str:
    return evening(current_site().live.snapshot.evening)


@blueprint.get("/evenings/<int:number>")
def evening(number: int) -> str:
    sheet = sheet_of(number)
    follows, whole = request.endpoint == "evenings.tonight", exports.fit_one_record(sheet.games)
    return render_template("sheets/sheet.html", sheet=sheet, follows=follows, one_record=whole)


@blueprint.get("/evenings")
def evenings() -> str:
    return render_template(
        "sheets/evenings.html", evenings=[each for each in summaries() if each.hands]
    )


@blueprint.get("/standings")
def standings() -> str:
    played = summaries()
    return render_template(
        "sheets/standings.html",
        players=by_player(played),
        pairs=by_pair(played),
        chart=chart(played),
        size=CHART,
    )
