"""Taps at a `Table`, for tests of the book."""

from kiebitz.engine import (
    BAVARIAN,
    Announce,
    Opening,
    Play,
    Rank,
    Suit,
    read_card,
    read_lines,
    replay_record,
)
from kiebitz.table.book import EnterCall, Tap, record_of

NINE_OF_HEARTS = Announce(Rank.NINE, Suit.HEARTS)


def enter(table, *taps):
    for tap in taps:
        table.tap(tap if isinstance(tap, Tap) else EnterCall(tap), len(table.book.entries))


def plays(leader, codes):
    return [Play((leader + i) % 4, read_card(code)) for i, code in enumerate(codes.split())]


def slot_of(table, call):
    return next(entry.slot for entry in table.book.entries if entry.fact == call)


def score(table):
    return scores(table)[-1]


def scores(table):
    return [game.game.score for game in table.book.games]


def replayed(table):
    """The games that the exported record gives."""
    lines = read_lines(record_of(table.book.games))
    return [recorded.game for recorded in replay_record(lines, Opening(BAVARIAN))]
