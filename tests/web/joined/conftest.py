import pytest
from brokers import until
from parsed_page import ParsedPage

from kiebitz.engine import Award
from kiebitz.table.book import Opening
from kiebitz.table.live import LiveTable
from kiebitz.table.storage import DataFolder


class Box:
    """A served table with its own screen, which can be switched off and on."""

    def __init__(self, serve):
        self._serve = serve
        self.start()

    def start(self):
        self.served = self._serve()
        self.live, self.link = self.served.live, self.served.server.hall_link

    def stop(self):
        self.served.close()

    @property
    def view(self):
        return self.link.view(self.live.snapshot)

    @property
    def page(self):
        return ParsedPage(self.served.ask("GET", "/", as_box=True).text)

    def says(self, words):
        until(lambda: words in self.page.text, every=0.1)

    def plays(self, table):
        until(lambda: (view := self.view).slip and view.slip.table == table == view.kept.followed)

    def press(self, button):
        button = until(lambda: self._button(button), 0.1) if isinstance(button, str) else button
        fields = button.form["fields"] | button.fields
        return self.served.ask("POST", button.form["action"], fields, as_box=True).status

    def play(self, scores):
        """Such as `11:3 4:11`, by seat 0 against seat 1."""
        for game in scores.split():
            points = sorted((int(n), seat) for seat, n in enumerate(game.split(":")))
            self.served.tell(*(Award(seat, n) for n, seat in points if n))

    def confirm(self):
        for _ in range(2):
            assert self.press("That is right") == 303

    def _button(self, label):
        return next((each for each in self.page.buttons if each.label.startswith(label)), None)


@pytest.fixture
def new_box(hall, serve_table, tmp_path):
    def new_box(name="box", *, joined=True, live=None):
        folder, opening = DataFolder(tmp_path / name), Opening(hall.hall.format.rules)
        box = Box(lambda: serve_table(live=live or LiveTable(folder, opening)))
        if joined:
            box.link.join(hall.login(1))
        return box

    return new_box


@pytest.fixture
def box(new_box):
    """It has joined the hall as table 1."""
    return new_box()
