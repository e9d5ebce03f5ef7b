"""A table's server."""

import socket
from copy import copy
from typing import Any

from kiebitz.engine import Language
from kiebitz.table.live import LiveTable, PhoneLink
from kiebitz.web.app import create_app
from kiebitz.web.base_server import BaseServer, bound
from kiebitz.web.common import Site, for_phones
from kiebitz.web.connection import Connection
from kiebitz.web.joined import link_to_hall
from kiebitz.web.tls_relay import TlsRelay


class Server(BaseServer):
    """The web server that `listen` makes."""

    _site: Site

    def __init__(self, site: Site, listener: socket.socket) -> None:
        super().__init__(site, create_app(site), listener)
        self._https: TlsRelay | None = None
        self.hall_link = link_to_hall(site)

    @property
    def join_url(self) -> str:
        """What the QR code holds: it lets a browser write until the evening ends."""
        return self._site.join_url()

    @property
    def phone_page_url(self) -> str | None:
        """The page that shows the code for a phone as the camera, if one may be."""
        return f"{self.url}phone/" if self._site.phone else None

    def accept_phone(self, phone: PhoneLink, https_port: int) -> None:
        """Lets a phone be the camera, and for that serves HTTPS too. Raises `OSError`."""
        from kiebitz.web.certificate import tls_context  # 10 MB that other cameras can spare

        site = self._site
        context = tls_context(site.live.folder, for_phones(site.host))
        with bound(site.host, https_port) as listener:
            site.phone, site.https_port = phone, listener.getsockname()[1]
            self._https = TlsRelay(listener, context, self._take_decrypted)

    def _take_decrypted(self, connection: socket.socket, peer: Any) -> None:
        """Makes waitress serve a relayed connection as if it had accepted it itself."""
        waitress, settings = self._waitress, copy(self._waitress.adj)
        settings.url_scheme = "https"

        def take() -> None:
            if len(self._sockets) < settings.connection_limit:
                Connection(waitress, connection, peer, settings, self._sockets)
            else:
                connection.close()

        waitress.trigger.pull_trigger(take)

    def close(self) -> None:
        self._end_loop()
        with self._running:
            if self._https:
                self._https.close()
            super().close()
            self.hall_link.close()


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
    with bound(host, port) as listener:
        host, port = listener.getsockname()[:2]
        return Server(Site(live, host, port, key or None, demo, language), listener)
