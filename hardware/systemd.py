"""Telling systemd that we are alive, as in sd_notify(3)."""

import os
import re
import socket
from contextlib import suppress


def notify(state: str) -> None:
    """Sends systemd `READY=1` or `WATCHDOG=1`. Outside a service it does nothing."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(state.encode(), re.sub("^@", "\0", address))
