"""Server-sent events. Each change is written out once, however many screens wait for it."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from flask import Response, request, stream_with_context
from werkzeug.exceptions import ServiceUnavailable

from kiebitz.table.live import Snapshot
from kiebitz.web.common import limits
from kiebitz.web.common.language import _
from kiebitz.web.common.permissions import may_write
from kiebitz.web.common.site import Site, current_site

_Audience = TypeVar("_Audience", bound=Hashable)

HEARTBEAT_SECONDS = 5.0  # seconds; static/js/stream.js gives up on a stream that has missed two
_BEAT = b"event: beat\ndata:\n\n"


class _Streams:
    def __init__(self, site: Site) -> None:
        self._live, self._lock = site.live, threading.Lock()
        self._open, self._version = 0, -1
        self._events: dict[Hashable, bytes] = {}

    def enter(self, most: int) -> None:
        with self._lock:
            if self._open >= most:
                raise ServiceUnavailable(_("too many screens are watching"), retry_after=10)
            self._open += 1

    def leave(self) -> None:
        with self._lock:
            self._open -= 1

    def latest(
        self,
        render: Callable[[Snapshot, _Audience], str],
        audience: Callable[[Snapshot], _Audience],
    ) -> tuple[int, bytes]:
        with self._lock:
            snapshot = self._live.snapshot
            key = render, audience(snapshot)
            if snapshot.version != self._version or len(self._events) > limits.STREAMS:
                self._version, self._events = snapshot.version, {}
            if key not in self._events:
                self._events[key] = _event(render(snapshot, key[1]))
            return snapshot.version, self._events[key]


def stream(
    render: Callable[[Snapshot, _Audience], str], audience: Callable[[Snapshot], _Audience]
) -> Response:
    """One event now, and one after each change. Requests of one audience get the same bytes."""
    site, streams = current_site(), current_site().shared_state(_Streams)
    hung_up = request.environ.get("waitress.client_disconnected", lambda: False)

    def events() -> Iterator[bytes]:
        version, sent = -1, 0.0
        while not site.closing.is_set() and not hung_up():
            # Waking each second frees the thread soon after its screen has gone.
            if site.live.wait(version, timeout=1).version != version:
                version, event = streams.latest(render, audience)
            elif time.monotonic() - sent >= HEARTBEAT_SECONDS:
                event = _BEAT
            else:
                continue
            sent = time.monotonic()
            yield event

    streams.enter(limits.STREAMS if may_write() else limits.ROOM_STREAMS)
    response = Response(stream_with_context(events()), mimetype="text/event-stream")
    response.call_on_close(streams.leave)
    return response


def _event(text: str) -> bytes:
    """An event of one line. JSON has no line breaks, and in HTML they are only spaces."""
    return f"data: {' '.join(map(str.strip, text.splitlines()))}\n\n".encode()
