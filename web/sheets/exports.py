"""A sheet as a table for Excel, and as a record for `kiebitz replay`."""

import csv
import io
from collections.abc import Iterator, Sequence

from kiebitz.engine import N_, Award, Call, Deal, Rules, write_record
from kiebitz.table.book import HandLog
from kiebitz.web.common import _
from kiebitz.web.display import house_rules, nearest_preset
from kiebitz.web.sheets.score_sheet import GameSheet, Row, Sheet, mark_name

_HEADS = (
    N_("Evening"),
    N_("Date"),
    N_("Game"),
    N_("Hand"),
    N_("Dealer"),
    "Schlag",
    N_("Trump"),
    N_("Ending"),
    N_("Column"),
    N_("Points"),
    N_("Score"),
    "Bummerl",
)


def file_name(sheet: Sheet, suffix: str, game: int | None = None) -> str:
    """A download's name. It holds nothing that a player typed."""
    parts = ("watten", f"{sheet.evening:04}", sheet.date, game)
    return "-".join(str(part) for part in parts if part) + f".{suffix}"


def as_csv(sheet: Sheet, games: Sequence[GameSheet]) -> bytes:
    """A line for each hand and column. German Excel needs the semicolons and the BOM."""
    text = io.StringIO()
    table = csv.writer(text, delimiter=";")
    table.writerow(map(_, _HEADS))
    for game in games:
        for row in game.rows:
            table.writerows([sheet.evening, sheet.date, *line] for line in _lines(game, row))
    return text.getvalue().encode("utf-8-sig")


def _lines(game: GameSheet, row: Row) -> Iterator[list[object]]:
    words, hand = game.words, row.log.hand
    order = hand.order if hand.outcome or not hand.rules.secret else None
    about = [
        game.number,
        row.log.number,
        _as_text(words.seat(hand.dealer)),
        order and words.rank(order.schlag),
        order and words.suit(order.trump),
        hand.outcome and words.ending(hand.outcome.ending),
    ]
    for column, points, score in zip(game.columns, row.points, hand.score, strict=True):
        marked = column.bummerl and row is game.rows[-1]
        mark = mark_name(column.bummerl) if marked else None
        yield [*about, _as_text(words.listing(column.names)), points, score, mark]


def _as_text(name: str) -> str:
    """Quotes a name that a spreadsheet would run (`=1+1`) or make a date of (`1.5`)."""
    return f"'{name}" if name[0] in "=+-@＝＋－＠" or name[0].isdigit() else name  # noqa: RUF001


def fit_one_record(games: Sequence[GameSheet]) -> bool:
    """Whether one record can hold these games: it has one set of rules, and no game given up."""
    finished = all(game.game.winners for game in games[:-1])
    return finished and len({game.game.rules for game in games}) == 1


def as_record(games: Sequence[GameSheet]) -> bytes:
    """A record, headed by the command that replays it. A running hand's cards are left out."""
    rules = games[-1].game.rules
    preset = nearest_preset(rules)
    flags = "".join(f" --set {name}={value}" for name, value in house_rules(rules, preset).items())
    calls = (call for game in games for log in game.logs for call in _calls(log, rules))
    return f"# kiebitz replay --rules {preset}{flags} FILE\n{write_record(calls)}".encode()


def _calls(log: HandLog, rules: Rules) -> Iterator[Call]:
    hand = log.hand
    if hand.outcome and hand.rules == rules:
        yield Deal(log.opening.dealer)
        yield from log.record
        return
    yield Deal(hand.dealer)
    yield from hand.penalties
    if hand.outcome:  # under other rules its cards might give another result
        yield Award(hand.seats_of(hand.outcome.side)[0], hand.outcome.points)
