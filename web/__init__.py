"""The scoreboard, the API and the event stream."""

from kiebitz.web.server import Server, listen

__all__ = ["Server", "listen"]
