"""The routes that programs may rely on. docs/api.md describes them."""

import json

from flask import Blueprint, Response, abort, request

from kiebitz.engine import BadInput, Refusal, read_call
from kiebitz.table._live import Snapshot
from kiebitz.table._table import Tap
from kiebitz.table._wishes import Enter
from kiebitz.web._passes import require_key
from kiebitz.web._site import site
from kiebitz.web._streams import stream

pages = Blueprint("api", __name__, url_prefix="/api")


@pages.get("/result")
def result() -> Response:
    return Response(_result(site().live.snapshot), mimetype="application/json")


@pages.get("/stream")
def results() -> Response:
    return stream(_result, lambda _: None)


@pages.post("/calls")
def calls() -> tuple[dict[str, object], int]:
    require_key()
    try:
        site().live.tap(_tap(request.get_data()))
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
