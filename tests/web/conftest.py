"""A browser without scripts, for tests that need a page's words and forms but no pixels."""

import io
from contextlib import closing
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest
from PIL import Image

from kiebitz.engine import BAVARIAN, Play
from kiebitz.simulator.rendering import OWN_DECK
from kiebitz.table.book import CAMERA, Book, Change, Evidence, Opening, Question, after_changes
from kiebitz.table.storage import DataFolder
from kiebitz.vision import CardSighting


@dataclass
class Button:
    form: dict
    fields: dict
    label: str = ""
    dialog: str | None = None


class ParsedPage(HTMLParser):
    """A page's visible words, and each enabled button with all that it would send."""

    def __init__(self, html):
        super().__init__()
        self.html, self.buttons, self._words = html, [], []
        self._form = self._button = self._dialog = self._named = None
        self.feed(html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "dialog":
            self._dialog = attrs["id"]
        elif tag == "form":
            self._form = attrs | {"fields": {}}
        elif tag == "input" and (attrs.get("type") == "hidden" or "checked" in attrs):
            self._form["fields"].setdefault(attrs["name"], []).append(attrs["value"])
        elif tag == "button" and self._form and not {"disabled", "data-opens"} & attrs.keys():
            own = {attrs["name"]: attrs["value"]} if "name" in attrs else {}
            self._button = Button(self._form, own, attrs.get("aria-label", ""), self._dialog)
            self._named = "aria-label" in attrs
        if tag in ("td", "th", "li", "p"):
            self._words.append(" ")

    def handle_data(self, data):
        self._words.append(data)
        if self._button and not self._named:
            self._button.label += data

    def handle_endtag(self, tag):
        if tag == "button" and self._button:
            self._button.label = " ".join(self._button.label.split())
            self.buttons += [] if self._form.get("method") == "dialog" else [self._button]
            self._button = None
        elif tag == "form":
            self._form = None
        elif tag == "dialog":
            self._dialog = None

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    def button(self, label):
        found = [button for button in self.buttons if button.label.startswith(label)]
        assert found, f"no {label!r} among {self.labels}"
        return found[0]


class Phone:
    """It keeps its cookies and follows redirects. `page` stays as it is until the next `open`."""

    def __init__(self, served):
        self.served, self.cookies = served, SimpleCookie()

    def join(self):
        self.open(urlsplit(self.served.join_url).path)
        return self

    def ask(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        reply = self.served.ask(method, path, body, headers={"Cookie": cookies} | (headers or {}))
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return reply

    def open(self, path, body=None):
        reply = self.ask("GET" if body is None else "POST", path, body)
        if reply.status == 303:
            return self.open(reply.headers["Location"])
        self.path, self.status, self.page = path, reply.status, ParsedPage(reply.text)
        return self.page

    def press(self, button, **chosen):
        """A button, or the start of its label on the page that is open."""
        button = self.page.button(button) if isinstance(button, str) else button
        action = button.form.get("action", self.path)
        fields = button.form["fields"] | chosen | button.fields
        if button.form.get("method") == "post":
            return self.open(action, fields)
        return self.open(f"{urlsplit(action).path}?{urlencode(fields, doseq=True)}")

    def tap(self, label, **chosen):
        """On a fresh scoreboard."""
        self.open("/")
        self.press(label, **chosen)
        assert self.status == 200, self.page.text
        return self.page

    def sit(self, names, preset="bavarian", start="game", **switches):
        """Sends the seating form as it would be after any question that it asks."""
        now = self.served.live.snapshot
        seen = {"evening": now.evening, "seen": len(now.book.entries), "confirmed": "yes"}
        seated = seen | {"name": names, "players": len(names), "dealer": 0}
        return self.open("/setup", seated | {"preset": preset, "start": start} | switches)


@pytest.fixture
def filmed(serve_table, tmp_path):
    """A served table whose journal holds these facts as the camera's, each card with a picture.

    A question can be `about` a card's code, or about "end".
    """

    def filmed(*facts, unsure=""):
        folder, changes = DataFolder(tmp_path / "data"), []
        pictures = folder.pictures(1)
        for time, fact in enumerate(facts, 1):
            evidence = Evidence("ask" if isinstance(fact, Question) else "end")
            if isinstance(fact, Play):
                picture = io.BytesIO()
                face = Image.open(OWN_DECK / f"{fact.card}.png").convert("RGBA")
                face.convert("RGB").save(picture, "JPEG")
                seen = CardSighting(time, ((fact.card, 0.9),), jpeg=picture.getvalue())
                code = str(fact.card)
                evidence = Evidence(code, code in unsure.split(), seen.id)
                pictures.hold(seen.id, seen.jpeg)
            changes.append(Change(1, time, fact, evidence=evidence))
        opening = Opening(BAVARIAN, ("Sepp", "Vroni", "Resi", "Hias"), first=True)
        book = after_changes(Book(), [Change(1, 0, opening)], "table")
        book = after_changes(book, changes, CAMERA)
        with closing(folder.journal(1)) as journal:
            journal.append(book.entries)
        pictures.follow(book.entries)
        served = serve_table()
        served.live.carry_on(1)
        return served

    return filmed


@pytest.fixture
def phone_at():
    return Phone


@pytest.fixture
def phone(served):
    """One that has scanned the code."""
    return Phone(served).join()


@pytest.fixture
def onlooker(served):
    return Phone(served)
