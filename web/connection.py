"""Two things that waitress's connections lack: hanging up, and a readable "too large"."""

import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.task import WSGITask
from waitress.utilities import RequestEntityTooLarge

from kiebitz.web.common import DRAIN_SECONDS, HANG_UP

_DRAIN_CHUNK_BYTES = 1 << 18


class _Task(WSGITask):
    """Gives the app a function that ends the request's connection, from any thread."""

    def get_environment(self) -> Any:
        return super().get_environment() | {HANG_UP: partial(_hang_up, self.channel.socket)}


def _hang_up(connection: socket.socket | None) -> None:
    with suppress(OSError):  # the client was quicker
        if connection:
            connection.shutdown(socket.SHUT_RDWR)


class Connection(HTTPChannel):
    """Lets the app refuse a body that is too large, and sees that the refusal arrives."""

    task_class = _Task
    _has_unread_body = False
    _map: dict[int, Any]

    def service(self) -> None:
        request = self.requests[0]
        if isinstance(request.error, RequestEntityTooLarge):
            # The app goes by the stated length, which a chunked body does not have.
            too_long = str(self.adj.max_request_body_size + 1)
            request.headers = {**request.headers, "CONTENT_LENGTH": too_long, "CONNECTION": "close"}
            request.error, self._has_unread_body = None, True
        super().service()

    def handle_close(self) -> None:
        if self._has_unread_body and self.socket:
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                _Drain(self.socket.dup(), self._map)
        super().handle_close()


class _Drain(wasyncore.dispatcher):
    """Discards the rest of an upload. Closing on it would reset the connection, answer and all."""

    def __init__(self, connection: socket.socket, sockets: dict[int, Any]) -> None:
        super().__init__(connection, sockets)
        self._deadline = time.monotonic() + DRAIN_SECONDS

    def writable(self) -> bool:
        return time.monotonic() > self._deadline

    def handle_write(self) -> None:
        self.close()

    def handle_read(self) -> None:
        self.recv(_DRAIN_CHUNK_BYTES)

    def handle_close(self) -> None:
        self.close()
