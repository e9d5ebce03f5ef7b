"""The thread with which either end of the link keeps up."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from typing import Protocol

from kiebitz.table.live import Versioned
from kiebitz.table.storage import StorageError

_TICK_SECONDS = 1.0

_logger = logging.getLogger(__name__)


class _Live(Protocol):
    def wait(self, version: int, timeout: float) -> Versioned: ...

    def announce(self) -> None: ...


class Worker:
    """Does its work after each change of a live table or hall, and otherwise every second."""

    def __init__(self, live: _Live, work: Callable[[], None]) -> None:
        self._live, self._work, self._done = live, work, threading.Event()
        self._thread = threading.Thread(target=self._run, name="link", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._done.set()
        self._live.announce()
        self._thread.join()

    def _run(self) -> None:
        version, failure = -1, ""
        while True:
            version = self._live.wait(version, _TICK_SECONDS).version
            if self._done.is_set():
                return
            try:
                self._work()
                failure = ""
            except Exception as error:  # the next try may succeed
                if failure != (failure := repr(error)):
                    _logger.error("%s", error, exc_info=not isinstance(error, StorageError))
