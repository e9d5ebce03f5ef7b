"""The scoreboard, and the stream that keeps it fresh."""

from __future__ import annotations

from dataclasses import dataclass

from flask import Blueprint, Response, abort, render_template

from kiebitz.engine import Phrase, Rank, Suit
from kiebitz.table._live import Snapshot
from kiebitz.table._pairs import probable_pair
from kiebitz.web import _second_thoughts as second_thoughts
from kiebitz.web._discretion import OnShow, ShownTrick, sides_agreed
from kiebitz.web._news import latest_news
from kiebitz.web._offers import Offers
from kiebitz.web._screen import Screen, sound
from kiebitz.web._sheet import GameSheet, Sheet
from kiebitz.web._site import site
from kiebitz.web._streams import stream
from kiebitz.web._taps import as_seen
from kiebitz.web._texts import t

_CAMERA = {
    "none": Phrase("No camera", "Ohne Kamera"),
    "off": Phrase("The camera is off", "Die Kamera ist aus"),
    "starting": Phrase("The camera is starting", "Die Kamera startet"),
    "seeing": Phrase("The camera sees the table", "Die Kamera sieht den Tisch"),
    "lost": Phrase("The camera has no picture", "Die Kamera hat kein Bild"),
}
_NOTICES = {
    "recording": Phrase(
        "Recording: video of the play area is being saved.",
        "Aufnahme: Ein Video der Spielfläche wird gespeichert.",
    ),
    "disk": Phrase(
        "The storage is nearly full or failing. Tell the owner.",
        "Der Speicher ist fast voll oder defekt. Sagt es dem Wirt.",
    ),
    "rescued": Phrase(
        "This evening's file was damaged. What was whole has been rescued: check the sheet.",
        "Die Datei dieses Abends war beschädigt. Was heil war, ist gerettet: Prüft den Zettel.",
    ),
    "moved": Phrase(
        "The camera has been moved. Ask the owner to set it up again.",
        "Die Kamera ist verrutscht. Der Wirt kann sie neu einrichten.",
    ),
    "dark": Phrase(
        "It is too dark for the camera. More light, please.",
        "Der Kamera ist es zu dunkel. Mehr Licht, bitte.",
    ),
}

pages = Blueprint("board", __name__)


@dataclass(frozen=True)
class Tally:
    """One column of the slate. `tricks` is `None` once the game is over."""

    names: tuple[str, ...]
    points: int
    bummerl: list[int]
    tight: bool
    tricks: int | None
    alone: bool
    won: bool


class Board:
    """All that templates/board/ shows of one snapshot."""

    def __init__(self, snapshot: Snapshot, screen: Screen) -> None:
        book, page = snapshot.book, snapshot.book.running
        self.snapshot, self.screen = snapshot, screen
        self._hand = page.hand
        self._sheet = Sheet(snapshot.evening, book, snapshot.notes, screen.language)
        self.shown = OnShow(page)
        self.offers = Offers(self.shown, screen)
        self.just_ended = second_thoughts.JustEnded.of(book)
        self.asked = second_thoughts.Asked.of(book)
        self.undo, self.redo = second_thoughts.undo(book), second_thoughts.redo(book)
        self.news = latest_news(self._sheet)
        self.seen = as_seen(snapshot.evening, book, page)
        self.camera = t(*_CAMERA[snapshot.camera])
        self.notices = {key: t(*text) for key, text in _NOTICES.items() if key in snapshot.notices}
        self.misfits = [page.number for page in book.pages[-2:] if page.misfits]
        self.unnamed = not any(page.opening.names)
        # The deciding trick and the final score stay up until the next hand begins.
        self.lying = self.just_ended.shown if self.just_ended and not page.calls else self.shown
        over = page.is_blank and book.evening.game.winners
        self.finished: GameSheet | None = self._sheet.games[-1] if over else None

    @property
    def tallies(self) -> list[Tally]:
        hand, voice = self._hand, self.shown.voice
        tallies = []
        for column in range(hand.rules.columns):
            seats = range(column, hand.rules.players, hand.rules.columns)
            names, side = tuple(map(voice.seat, seats)), hand.side_of(column)
            marks = self._sheet.bummerl_of(names)
            if self.finished:
                final = self.finished.columns[column]
                tallies.append(Tally(names, final.points, marks, False, None, False, final.won))
            else:
                points, tricks = hand.score[column], hand.tricks_won(side)
                alone = hand.rules.players == 3 and column == hand.forehand
                tight = points >= hand.rules.tight_at
                tallies.append(Tally(names, points, marks, tight, tricks, alone, False))
        return tallies

    @property
    def stakes(self) -> str:
        """Who must answer, or else who may raise."""
        hand, voice, bid = self._hand, self.shown.voice, self._hand.bid
        if bid and bid.seat is None:
            en = "{who}: {tight}. Play for {to}, or give {n}."
            de = "{who}: {tight}. Um {to} spielen oder {n} hergeben."
            who = voice.side(hand, 1 - bid.side)
            return t(en, de, who=who, tight=voice.tight, to=bid.to, n=hand.stake)
        if bid:
            asks = t("Over to {who}.", "Jetzt {who}.", who=voice.side(hand, 1 - bid.side))
            return f"{voice.side(hand, bid.side)}: {voice.raising(bid.to)} {asks}"
        match self.offers.may_raise:
            case []:
                return t("Nobody may raise.", "Niemand darf erhöhen.")
            case [side]:
                return t("Only {who} may raise.", "Erhöhen: nur {who}.", who=voice.side(hand, side))
            case _:
                return t("Either side may raise.", "Beide Seiten dürfen erhöhen.")

    @property
    def pair(self) -> tuple[Rank | None, Suit | None]:
        """As announced, or else as the tricks suggest."""
        view = self.shown.view
        if view.announced or self.shown.secret:
            return view.schlag, view.trump
        return probable_pair(self._hand)

    @property
    def tricks(self) -> tuple[ShownTrick | None, list[ShownTrick]]:
        """The one in the middle, and those beside it."""
        tricks = list(self.lying.tricks.values())
        return tricks[-1] if tricks else None, tricks[:-1]

    @property
    def wanting_a_look(self) -> tuple[str, int] | None:
        """Who would see the earlier tricks, and the side that has yet to agree."""
        match sorted(sides_agreed(self.shown.page, self.snapshot.notes)):
            case [side] if 1 - side in self.screen.sides(self._hand):
                return self.shown.voice.side(self._hand, side), 1 - side
            case _:
                return None


@pages.get("/")
def board() -> str:
    board = Board(site().live.snapshot, Screen.here())
    return render_template("board/page.html", board=board, demo=site().demo, sound=sound())


@pages.get("/live/board")
def boards() -> Response:
    return stream(_drawn, Screen.here)


@pages.get("/live/changes")
def changes() -> Response:
    """For pages that fetch themselves again."""
    return stream(_version, lambda: None)


@pages.get("/live/view.jpg")
def view() -> Response:
    """Players show each other cards, so outside the demo there is never a live view."""
    watch = site().live.watch
    if not (site().demo and watch and (jpeg := watch.view())):
        abort(404)
    return Response(jpeg, mimetype="image/jpeg")


def _drawn(snapshot: Snapshot, screen: Screen) -> str:
    return render_template("board/live.html", board=Board(snapshot, screen), demo=site().demo)


def _version(snapshot: Snapshot, _: None) -> str:
    return str(snapshot.version)
