"""The app on a production server."""

import logging
import socket
import threading
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from kiebitz.engine import Language
from kiebitz.table.live import LiveTable
from kiebitz.web.app import create_app
from kiebitz.web.common import BODY_BYTES, PHOTO_FORM_BYTES, STREAMS, WILDCARDS, Site, url_of
from kiebitz.web.connection import Connection

_SPARE_THREADS = 12  # each stream holds a thread, and these answer everything else


class Server:
    """The web server that `listen` makes. Closing it leaves the table open."""

    def __init__(self, site: Site, listener: socket.socket) -> None:
        self._site, self._running = site, threading.RLock()
        self._sockets: dict[int, Any] = {}
        waitress: Any = create_server(
            create_app(site),
            map=self._sockets,
            sockets=[listener],
            ident="Kiebitz",
            threads=STREAMS + _SPARE_THREADS,
            connection_limit=8 * STREAMS,  # a browser opens up to six
            channel_timeout=30,
            channel_request_lookahead=1,  # so that a stream learns when its screen has gone
            outbuf_high_watermark=1 << 19,  # a stalled screen skips changes, and queues none
            max_request_body_size=PHOTO_FORM_BYTES,
            max_request_header_size=BODY_BYTES,
            clear_untrusted_proxy_headers=False,  # they show that a request is not the box's own
        )
        waitress.channel_class = Connection
        self._waitress = waitress

    @property
    def url(self) -> str:
        """The scoreboard, for a browser on the box itself."""
        host = self._site.host
        return url_of("localhost" if host in WILDCARDS else host, self._site.port)

    @property
    def join_url(self) -> str:
        """What the QR code holds: it lets a browser write until the evening ends."""
        return self._site.join_url()

    def run(self) -> None:
        """Serves until `close` is called, from another thread or a signal handler."""
        with self._running:
            try:
                while not self._site.closing.is_set():
                    wasyncore.loop(timeout=0.2, use_poll=True, map=self._sockets, count=1)
            finally:
                self.close()

    def close(self) -> None:
        self._site.closing.set()
        with self._running:
            # A thread that is just finishing its answer would wake the loop through a closed pipe.
            self._waitress.pull_trigger = lambda: None
            self._waitress.task_dispatcher.set_thread_count(0)
            for channel in list(self._waitress.active_channels.values()):
                channel.handle_close()  # unlike `close`, this tells the thread that writes to it
            wasyncore.close_all(self._sockets)


def listen(
    live: LiveTable,
    host: str,
    port: int,
    *,
    key: str | None = None,
    demo: bool = False,
    language: Language | None = None,
) -> Server:
    """Binds at once, or raises `OSError`. Only with `demo` is the camera's view ever shown."""
    # It warns of a queue whenever a request comes before a new thread has gone idle.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    try:
        host, port = listener.getsockname()[:2]
        return Server(Site(live, host, port, key or None, demo, language), listener)
    except BaseException:
        listener.close()
        raise
