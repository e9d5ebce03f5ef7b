"""A real server on the loopback address, and a real Chromium to look at it."""

import json
from contextlib import ExitStack, closing

import pytest
from brokers import LinkedHall
from browsers import launch
from served_hall import ServedHall
from served_site import PATIENCE, ROOM_NAME, ServedSite
from shorthand import cards
from simulated_box import OPENING, SimulatedBox

from kiebitz.engine import BAVARIAN, Play, write_call
from kiebitz.table.book import Opening
from kiebitz.table.live import LiveTable
from kiebitz.table.storage import DataFolder
from kiebitz.tournament.link import connection
from kiebitz.web import listen

KEY = "the-table-key"
NAMES = ("Sepp", "Vroni", "Resi", "Hias")
SIZES = {"phone": (360, 740), "tablet": (1024, 768), "tv": (1920, 1080)}


class ServedTable(ServedSite):
    """A `LiveTable` that is being served."""

    def __init__(self, live, demo=False, port=0):
        super().__init__(live, listen(live, "127.0.0.1", port, key=KEY, demo=demo))

    @property
    def join_url(self):
        return self.server.join_url.replace("127.0.0.1", ROOM_NAME)

    def post(self, body, key=KEY):
        """Posts to /api/calls, as a program would."""
        body = body if isinstance(body, str | bytes) else json.dumps(body)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.ask("POST", "/api/calls", body, headers=headers)

    def tell(self, *steps):
        """Posts calls, which must be accepted. A string such as "H9 EK" is played in turn."""
        for step in steps:
            if isinstance(step, str):
                for card in cards(step):
                    self.tell(Play(self.live.snapshot.book.running.hand.turn, card))
            else:
                reply = self.post(write_call(step))
                assert reply.status == 200, reply.text

    @property
    def score(self):
        return self.result()["games"][-1]["score"]

    def result(self):
        return json.loads(self.ask("GET", "/api/result").body)


@pytest.fixture(scope="session")
def _templates_compiled_once(tmp_path_factory):
    """Each test has a server of its own, which would spend most of its time compiling them."""
    from flask import Flask
    from jinja2 import FileSystemBytecodeCache

    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture
def serve_table(tmp_path, _templates_compiled_once):
    """Serves the table in `tmp_path / "data"`, new or resumed, or else a given `live`."""
    with ExitStack() as stack:

        def serve_table(rules=BAVARIAN, names=NAMES, *, live=None, demo=False, port=0):
            live = live or LiveTable(DataFolder(tmp_path / "data"), Opening(rules, names))
            return stack.enter_context(closing(ServedTable(live, demo, port)))

        yield serve_table


@pytest.fixture
def served(serve_table):
    return serve_table()


@pytest.fixture
def serve_hall(tmp_path, _templates_compiled_once):
    """Serves the hall in `tmp_path / "hall"`, new or resumed."""
    with ExitStack() as stack:
        folder = DataFolder(tmp_path / "hall")
        yield lambda port=0: stack.enter_context(closing(ServedHall(folder, port)))


@pytest.fixture
def served_hall(serve_hall):
    return serve_hall()


@pytest.fixture
def hall(tmp_path, monkeypatch):
    """A hall with a broker and two camera tables, whose messages are repeated quickly."""
    monkeypatch.setattr(connection, "REPEAT_SECONDS", 0.5)
    with closing(LinkedHall(tmp_path / "hall", settings="games = 2")) as hall:
        yield hall


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


@pytest.fixture
def visit(browser):
    """Opens a URL on a screen of its own. A script error or a breach of the CSP fails the test."""
    contexts, troubles = [], []

    def visit(url, size="tablet", *, locale="en", **options):
        width, height = SIZES.get(size, size)
        viewport = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=viewport, locale=locale, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", troubles.append)
        page.on("console", lambda said: "Security Policy" in said.text and troubles.append(said))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not troubles


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def start(folder):
    """Starts a table without a camera. Calling it again is a restart with no warning."""
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(closing(LiveTable(folder, OPENING, **more)))


@pytest.fixture
def box(folder):
    with closing(SimulatedBox(folder.path)) as box:
        yield box
