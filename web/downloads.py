"""A score sheet as a file: PDF, CSV or record."""

from flask import Blueprint, Response, abort, request

from kiebitz.web.common import current_site
from kiebitz.web.sheets import Sheet, as_csv, as_record, sheet_of

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/evenings/<int:number>.<any(pdf, csv, jsonl):suffix>")
def download(number: int, suffix: str) -> Response:
    current_site().count_heavy_request()
    sheet, only = sheet_of(number), request.args.get("game", type=int)
    games = [game for game in sheet.games if only in (None, game.number)]
    if not games:
        abort(404)
    if suffix == "pdf":
        from kiebitz.web.pdf import as_pdf

        response = Response(as_pdf(sheet, games), mimetype="application/pdf")
    elif suffix == "csv":
        response = Response(as_csv(sheet, games), mimetype="text/csv")
    else:
        response = Response(as_record(games), mimetype="application/jsonl")
    name = _file_name(sheet, suffix, only)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _file_name(sheet: Sheet, suffix: str, game: int | None = None) -> str:
    """A download's name. It holds nothing that a player typed."""
    parts = ("watten", f"{sheet.evening:04}", sheet.date, game)
    return "-".join(str(part) for part in parts if part) + f".{suffix}"
