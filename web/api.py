"""The routes that programs may rely on. docs/api.md describes them."""

import json

from flask import Blueprint, Response, abort, request

from kiebitz.engine import BadInput, Refusal, read_call
from kiebitz.table.book import Enter
from kiebitz.table.live import Snapshot
from kiebitz.table.scoring import Tap
from kiebitz.web.common import current_site, require_key, stream

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/result")
def result() -> Response:
    return Response(_result(current_site().live.snapshot), mimetype="application/json")


@blueprint.get("/stream")
def results() -> Response:
    return stream(_result, lambda _: None)


@blueprint.post("/calls")
def calls() -> tuple[dict[str, object], int]:
    require_key()
    try:
        current_site().live.tap(_tap(request.get_data()))
    except Refusal as refusal:
        return {"error": str(refusal), "refusal": refusal.kind}, 409
    return {}, 200


def _result(snapshot: Snapshot, _: None = None) -> str:
    return snapshot.book.public_result()


def _tap(body: bytes) -> Tap:
    try:
        written = json.loads(body)
        call = read_call(written)
    except BadInput as error:
        abort(400, str(error))
    except (ValueError, RecursionError):
        abort(400, "the body is not JSON")
    if not isinstance(given := written.get("id"), str | int | None):
        abort(400, '"id" must be text')
    return Tap(Enter(call), "api", None if given is None else str(given))
