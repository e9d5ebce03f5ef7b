"""The pages of score sheets, past evenings and standings."""

from flask import Blueprint, Response, abort, render_template, request

from kiebitz.web import _exports as exports
from kiebitz.web import _standings
from kiebitz.web._archive import sheet_of, summaries
from kiebitz.web._site import site

pages = Blueprint("evenings", __name__)


@pages.get("/sheet")
def tonight() -> str:
    return evening(site().live.snapshot.evening)


@pages.get("/evenings/<int:number>")
def evening(number: int) -> str:
    sheet = sheet_of(number)
    follows, whole = request.endpoint == "evenings.tonight", exports.fit_one_record(sheet.games)
    return render_template("sheet.html", sheet=sheet, follows=follows, one_record=whole)


@pages.get("/evenings/<int:number>.<any(pdf, csv, jsonl):suffix>")
def download(number: int, suffix: str) -> Response:
    site().spare_the_camera()
    sheet, only = sheet_of(number), request.args.get("game", type=int)
    games = [game for game in sheet.games if only in (None, game.number)]
    if not games or (suffix == "jsonl" and not exports.fit_one_record(games)):
        abort(404)
    if suffix == "pdf":
        from kiebitz.web._pdf import as_pdf  # fpdf2 would add half a second to every start

        response = Response(as_pdf(sheet, games), mimetype="application/pdf")
    elif suffix == "csv":
        response = Response(exports.as_csv(sheet, games), mimetype="text/csv")
    else:
        response = Response(exports.as_record(games), mimetype="application/jsonl")
    name = exports.file_name(sheet, suffix, only)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@pages.get("/evenings")
def evenings() -> str:
    return render_template("evenings.html", evenings=[each for each in summaries() if each.hands])


@pages.get("/standings")
def standings() -> str:
    played = summaries()
    return render_template(
        "standings.html",
        players=_standings.by_player(played),
        pairs=_standings.by_pair(played),
        chart=_standings.chart(played),
        size=_standings.CHART,
    )
