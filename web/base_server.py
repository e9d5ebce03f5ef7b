"""A Flask app on a production server."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from kiebitz.web.common import BODY_BYTES, PHOTO_FORM_BYTES, WILDCARDS, BaseSite, url_of
from kiebitz.web.connection import Connection

_SPARE_THREADS = 12  # each stream holds a thread, and these answer everything else


class _GrowingPool(ThreadedTaskDispatcher):
    """Starts a thread only when all are busy. Waitress would start a hall's hundreds at once."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most, self._resizing = most, threading.Lock()

    def add_task(self, task: Any) -> None:
        super().add_task(task)
        with self._resizing:
            with self.lock:
                needed = min(self.active_count + len(self.queue), self._most)
            if needed > len(self.threads):
                self.set_thread_count(needed)

    def close(self) -> None:
        with self._resizing:
            self._most = 0
            self.set_thread_count(0)


class BaseServer:
    """Serves a site. Closing it leaves the table or the hall open."""

    def __init__(self, site: BaseSite, app: Flask, listener: socket.socket) -> None:
        self._site, self._running, self._waking = site, threading.RLock(), threading.Lock()
        self._sockets: dict[int, Any] = {}
        # It warns of a queue whenever a request comes before its thread has started.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        waitress: Any = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            ident="Kiebitz",
            threads=0,
            connection_limit=8 * site.streams,  # a browser opens up to six
            recv_bytes=1 << 16,  # a camera phone sends megabytes a second
            channel_timeout=30,
            channel_request_lookahead=1,  # so that a stream learns when its screen has gone
            # A stalled screen skips changes, and each stream keeps up to this much of what it sent.
            outbuf_high_watermark=1 << 16,
            max_request_body_size=PHOTO_FORM_BYTES,
            max_request_header_size=BODY_BYTES,
            clear_untrusted_proxy_headers=False,  # they show that a request is not the box's own
        )
        waitress.channel_class = Connection
        waitress.task_dispatcher = _GrowingPool(site.streams + _SPARE_THREADS)
        self._waitress = waitress

    @property
    def url(self) -> str:
        """The first page, for a browser on the box itself."""
        host = self._site.host
        return url_of("localhost" if host in WILDCARDS else host, self._site.port)

    def run(self) -> None:
        """Serves until `close` is called from another thread, or a signal raises an exception."""
        with self._running:
            try:
                while not self._site.closing.is_set():
                    wasyncore.loop(timeout=0.2, use_poll=True, map=self._sockets, count=1)
            finally:
                self.close()

    def _end_loop(self) -> None:
        with self._waking:
            self._site.closing.set()
            self._waitress.pull_trigger()
            # Whoever comes later, such as a thread that ends its answer, would find a closed pipe.
            self._waitress.pull_trigger = lambda: None

    def close(self) -> None:
        self._end_loop()
        with self._running:
            self._waitress.task_dispatcher.close()
            for channel in list(self._waitress.active_channels.values()):
                channel.handle_close()  # unlike `close`, this tells the thread that writes to it
            wasyncore.close_all(self._sockets)
            self._site.resources.close()


@contextmanager
def bound(host: str, port: int) -> Iterator[socket.socket]:
    """A listening socket, which is closed if the block fails. Raises `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    try:
        yield listener
    except BaseException:
        listener.close()
        raise
