"""The Flask app: its pages, its headers, and how it says no."""

import logging

from flask import Flask, Response, jsonify, make_response, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from kiebitz.engine import Suit
from kiebitz.table._journal import StorageError
from kiebitz.web import (
    _access,
    _api,
    _board,
    _corrections,
    _disputes,
    _evenings,
    _fouls,
    _judge,
    _limits,
    _passes,
    _rulebook,
    _screen,
    _seating,
    _taps,
    owner,
)
from kiebitz.web._notices import recording_sign
from kiebitz.web._offers import wish
from kiebitz.web._pack import pack_keys, schlags_of
from kiebitz.web._sheet import evening_title, mark_name
from kiebitz.web._site import Site
from kiebitz.web._texts import language, t
from kiebitz.web._variants import setting_name
from kiebitz.web._voice import sentence

_PARTS = (
    _passes,
    _access,
    _api,
    _board,
    _taps,
    _screen,
    _seating,
    _disputes,
    _corrections,
    _fouls,
    _judge,
    _evenings,
    _rulebook,
    owner,
)
_FOR_TEMPLATES = (
    t,
    language,
    sentence,
    wish,
    pack_keys,
    schlags_of,
    mark_name,
    evening_title,
    setting_name,
    recording_sign,
    Suit,
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_log = logging.getLogger(__name__)


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["kiebitz"] = site
    app.secret_key = site.secret
    app.config.update(
        MAX_CONTENT_LENGTH=_limits.BODY_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=3600,
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.jinja_options = app.jinja_options | {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": StrictUndefined,
    }
    app.jinja_env.globals.update({each.__name__: each for each in _FOR_TEMPLATES})
    for part in _PARTS:
        app.register_blueprint(part.pages)
    app.after_request(_guarded)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(StorageError, _storage_failed)
    return app


def _guarded(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refused(error: HTTPException) -> Response:
    own_words = error.description != type(error).description
    if request.path.startswith("/api/"):
        response = jsonify(error=error.description if own_words else error.name.lower())
    else:
        reason = error.description if own_words else _usual_reason(error)
        if request.accept_mimetypes.best == "application/json":
            response = jsonify(error=reason)
        else:
            response = make_response(render_template("refused.html", reason=reason))
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    if error.code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    response.status_code = error.code or 500
    return response


def _usual_reason(error: HTTPException) -> str:
    if error.code == 404:
        return t("There is no such page.", "Diese Seite gibt es nicht.")
    if error.code == 413:
        return t("That is too large.", "Das ist zu groß.")
    if isinstance(error, InternalServerError):
        return t("Something went wrong here.", "Da ist bei uns etwas schiefgegangen.")
    return t("That was not understood.", "Das war nicht zu verstehen.")


def _storage_failed(error: StorageError) -> Response:
    """The message names a path, which is for the owner's log and not for the room."""
    _log.error("%s", error)
    en = "The box could not use its storage, so nothing was changed. Tell the owner."
    de = "Der Speicher macht nicht mit, es wurde nichts geändert. Sagt es dem Wirt."
    return _refused(ServiceUnavailable(t(en, de)))
