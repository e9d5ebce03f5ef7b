"""The routes that programs may rely on. docs/api.md describes them."""

from flask import Blueprint, Response, abort, request

from kiebitz.engine import BadInput, Call, Refusal, read_call, read_object
from kiebitz.table.book import EnterCall, public_result
from kiebitz.table.live import Snapshot
from kiebitz.web.common import current_site, reading_needs_key, require_key, stream

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/result")
def result() -> Response:
    _require_reader()
    return Response(_result(current_site().live.snapshot), mimetype="application/json")


@blueprint.get("/stream")
def results() -> Response:
    _require_reader()
    return stream(_result, lambda _: None)


@blueprint.post("/calls")
def calls() -> tuple[dict[str, object], int]:
    require_key()
    try:
        call, tap_id = _posted_call(request.get_data())
        current_site().live.tap(EnterCall(call), "api", tap_id)
    except Refusal as refusal:
        return {"error": str(refusal), "refusal": refusal.kind}, 409
    return {}, 200


def _require_reader() -> None:
    if reading_needs_key(current_site().live.folder):
        require_key()


def _result(snapshot: Snapshot, _: None = None) -> str:
    return public_result(snapshot.book)


def _posted_call(body: bytes) -> tuple[Call, str | None]:
    try:
        written = read_object(body)
        call = read_call(written)
    except BadInput as error:
        abort(400, str(error))
    if not isinstance(given := written.get("id"), str | int | None):
        abort(400, '"id" must be text')
    return call, None if given is None else str(given)
