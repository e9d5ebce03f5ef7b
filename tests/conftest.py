"""A real server on the loopback address, and a real Chromium to look at it."""

import json
import shutil
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from shorthand import cards
from simulated_box import OPENING, SimulatedBox

from kiebitz.engine import BAVARIAN, Play, write_call
from kiebitz.table.book import Opening
from kiebitz.table.live import LiveTable
from kiebitz.table.storage import DataFolder
from kiebitz.web import listen

KEY = "the-table-key"
NAMES = ("Sepp", "Vroni", "Resi", "Hias")
SIZES = {"phone": (360, 740), "tablet": (1024, 768), "tv": (1920, 1080)}
ROOM_NAME = "box.test"  # Chromium sends this to the loopback address, but it is not the box's name
PATIENCE = 60_000  # milliseconds


class ServedTable:
    """A `LiveTable` that is being served."""

    def __init__(self, live, demo=False, port=0):
        self.live, self.server = live, listen(live, "127.0.0.1", port, key=KEY, demo=demo)
        self.port = urlsplit(self.server.url).port
        self.room_url = f"http://{ROOM_NAME}:{self.port}/"
        threading.Thread(target=self.server.run, daemon=True).start()

    @property
    def join_url(self):
        return self.server.join_url.replace("127.0.0.1", ROOM_NAME)

    def ask(self, method, path, body=None, *, as_box=False, headers=None):
        """One request, from the room or from the box's own browser. A dict is sent as a form."""
        host = f"{'127.0.0.1' if as_box else ROOM_NAME}:{self.port}"
        usual = {"Host": host, "Accept-Language": "en"}
        if as_box:
            usual["Origin"] = f"http://{host}"
        if isinstance(body, dict):
            body = urlencode(body, doseq=True)
            usual["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE / 1000)) as line:
            line.request(method, path, body, usual | (headers or {}))
            reply = line.getresponse()
            reply.body = reply.read()
            reply.text = reply.body.decode(errors="replace")
            return reply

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

    def close(self):
        self.server.close()
        self.live.close()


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


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    executable = next(found, None)
    assert executable, "the browser tests need Chromium on the PATH; scripts/test installs it"
    expect.set_options(timeout=PATIENCE)
    # No other name resolves, so a page that needed the internet would fail here.
    names = f"MAP {ROOM_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    flags = [f"--host-resolver-rules={names}", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=flags)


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
