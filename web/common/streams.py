"""Server-sent events. Each change is written out once, however many screens wait for it."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from flask import Response, request, stream_with_context
from werkzeug.exceptions import ServiceUnavailable

from kiebitz.table.live import Snapshot, Versioned
from kiebitz.web.common import limits
from kiebitz.web.common.language import _
from kiebitz.web.common.permissions import may_write
from kiebitz.web.common.site import BaseSite, base_site, current_site

HANG_UP = "kiebitz.hang_up"  # the WSGI environment's key for a function that ends the connection
HEARTBEAT_SECONDS = 5.0  # static/js/stream.js gives up on a stream that has missed two
_BEAT = b"event: beat\ndata:\n\n"


_Snapshot = TypeVar("_Snapshot", bound=Versioned, covariant=True)
_Audience = TypeVar("_Audience", bound=Hashable)


class _Live(Protocol[_Snapshot]):
    """A live table, or a live hall."""

    @property
    def snapshot(self) -> _Snapshot: ...

    def wait(self, version: int, timeout: float) -> _Snapshot: ...


@dataclass(frozen=True, eq=False)
class _Place:
    """One open stream."""

    since: float
    hang_up: Callable[[], None]


class _Places:
    """Limits the number of open streams.

    A client that has stopped reading looks like any other until its buffers are full, which on a
    quiet evening is never. So when the places run out, all older streams are closed: a client
    that is still reading connects again.
    """

    def __init__(self, site: BaseSite) -> None:
        self._lock = threading.RLock()
        self._taken: set[_Place] = set()

    def take(self, most: int, hang_up: Callable[[], None]) -> _Place:
        with self._lock:
            if len(self._taken) >= most:
                self.close_older_than(limits.STREAM_LEASE_SECONDS)
            if len(self._taken) >= most:
                raise ServiceUnavailable(_("too many screens are watching"), retry_after=10)
            self._taken.add(place := _Place(time.monotonic(), hang_up))
            return place

    def release(self, place: _Place) -> None:
        with self._lock:
            self._taken.discard(place)

    def close_older_than(self, seconds: float) -> None:
        with self._lock:
            for place in [p for p in self._taken if time.monotonic() - p.since >= seconds]:
                place.hang_up()
                self._taken.remove(place)


class _EventCache:
    """The latest snapshot's event for each audience."""

    def __init__(self, site: BaseSite) -> None:
        self._most, self._lock, self._version = site.streams, threading.Lock(), -1
        self._events: dict[Hashable, bytes] = {}

    def latest(
        self,
        live: _Live[_Snapshot],
        render: Callable[[_Snapshot, _Audience], str],
        audience: Callable[[_Snapshot], _Audience],
    ) -> tuple[int, bytes]:
        with self._lock:
            snapshot = live.snapshot
            key = render, audience(snapshot)
            if snapshot.version != self._version or len(self._events) > self._most:
                self._version, self._events = snapshot.version, {}
            if key not in self._events:
                self._events[key] = _event(render(snapshot, key[1]))
            return snapshot.version, self._events[key]


def stream(
    render: Callable[[Snapshot, _Audience], str], audience: Callable[[Snapshot], _Audience]
) -> Response:
    """The current table's stream."""
    site, most = current_site(), base_site().streams if may_write() else base_site().room_streams
    return stream_from(site, site.live, render, audience, most)


def stream_from(
    site: BaseSite,
    live: _Live[_Snapshot],
    render: Callable[[_Snapshot, _Audience], str],
    audience: Callable[[_Snapshot], _Audience],
    most: int,
    *,
    repeats: bool = True,
) -> Response:
    """One event now, and one after each change. Requests of one audience get the same bytes.

    It is refused if `most` streams are open. Without `repeats`, an event that is the same as the
    last is left out.
    """
    places, cache = base_site().shared_state(_Places), site.shared_state(_EventCache)
    hung_up = request.environ.get("waitress.client_disconnected", lambda: False)

    def events() -> Iterator[bytes]:
        version, sent, last = -1, 0.0, b""
        while not site.closing.is_set() and not hung_up():
            event = None
            # Waking each second frees the thread soon after its screen has gone.
            if live.wait(version, timeout=1).version != version:
                version, latest = cache.latest(live, render, audience)
                if repeats or latest != last:
                    event = last = latest
            if event or time.monotonic() - sent >= HEARTBEAT_SECONDS:
                sent = time.monotonic()
                yield event or _BEAT

    place = places.take(most, request.environ.get(HANG_UP, lambda: None))
    response = Response(stream_with_context(events()), mimetype="text/event-stream")
    response.call_on_close(lambda: places.release(place))
    return response


def close_streams() -> None:
    """Makes every client connect again, and so show again that it may read."""
    base_site().shared_state(_Places).close_older_than(0)


def _event(text: str) -> bytes:
    """An event of one line. JSON has no line breaks, and in HTML they are only spaces."""
    return f"data: {' '.join(map(str.strip, text.splitlines()))}\n\n".encode()
