import random
import sqlite3
from contextlib import closing

import pytest
from simulated_box import GAME, NAMES, OPENING, tell

from kiebitz.engine import Award
from kiebitz.table.live import Housekeeping, LiveTable
from kiebitz.table.storage import Damaged, DataFolder, TooNew
from kiebitz.table.storage.journal import PAGE_BYTES


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The bytes of a whole game's journal, and its book."""
    folder = DataFolder(tmp_path_factory.mktemp("played"))
    with closing(LiveTable(folder, OPENING)) as live:
        live.set_date("2026-03-07")
        tell(live, GAME)
    return folder.journal_path(1).read_bytes(), live.snapshot.book


def put(folder, data):
    folder.journal_path(1).parent.mkdir(parents=True, exist_ok=True)
    folder.journal_path(1).write_bytes(data)


def without_page(data, page):
    return data[: page * PAGE_BYTES] + bytes(PAGE_BYTES) + data[(page + 1) * PAGE_BYTES :]


def facts(book):
    return [(entry.hand, entry.time, entry.fact) for entry in book.entries]


@pytest.mark.parametrize("page", [0, 1], ids=["header", "root of the entries"])
def test_a_lost_page_that_held_no_rows_costs_nothing(folder, start, played, page):
    data, book = played
    put(folder, damaged := without_page(data, page))
    live = start()
    assert live.snapshot.book.entries == book.entries
    assert live.snapshot.notes["date"] == "2026-03-07"
    assert live.snapshot.notices == {"rescued"}
    assert [kept.read_bytes() for kept in folder.path.glob("damaged/*")] == [damaged]
    tell(live, GAME[-1:], first_id=len(GAME) - 1)  # its id is still known
    assert live.snapshot.book.entries == book.entries


def test_a_flipped_bit_costs_one_entry_and_not_the_score(folder, start, played):
    data, book = played
    put(folder, data[::-1].replace(b'"KH"', b'"OH"', 1)[::-1])
    rescued = start().snapshot.book
    assert len(rescued.entries) == len(book.entries) - 1
    assert rescued.last.hand.score == book.last.hand.score


def test_a_lost_beginning_keeps_the_names_and_the_later_hands(folder, start, played):
    data, book = played
    put(folder, without_page(data, data.rindex(b'"first": true') // PAGE_BYTES))
    rescued = start().snapshot.book
    first = rescued.hand_logs[0]
    assert (first.opening.names, first.hand.dealer) == (
        NAMES,
        book.hand_log(first.number).hand.dealer,
    )
    assert rescued.last.hand.tricks == book.last.hand.tricks


@pytest.mark.parametrize("seed", range(24))
def test_whatever_the_damage_nothing_is_invented_and_play_goes_on(folder, start, played, seed):
    (data, book), rng = played, random.Random(seed)
    at, junk = rng.randrange(100, len(data)), rng.randbytes(rng.choice([1, 512, 9000]))
    put(folder, data[:at] + (junk + data[at + len(junk) :]) * (seed % 3 > 0))
    live = start()
    whole = facts(live.snapshot.book) == facts(book)
    assert whole or "rescued" in live.snapshot.notices
    assert all(fact in facts(book) for fact in facts(live.snapshot.book)[1:])
    tell(live, [Award(0, 2)], first_id=1000)
    assert start().snapshot.book.entries == live.snapshot.book.entries


@pytest.mark.parametrize("data", [b"", b"not a database"])
def test_with_nothing_to_rescue_the_evening_begins_again(folder, start, data):
    put(folder, data)
    live = start()
    assert live.snapshot.notices == {"rescued"}
    assert live.snapshot.book.last.opening.names == NAMES


def test_damage_while_it_runs_is_mended_from_memory(folder, start):
    live = start()
    tell(live, GAME[:30])
    with folder.journal_path(1).open("r+b") as file:
        file.write(bytes(8 * PAGE_BYTES))
    tell(live, GAME[30:31], first_id=30)
    assert "rescued" in live.snapshot.notices
    assert [entry.call for entry in start().snapshot.book.entries if entry.call] == GAME[:31]


def test_an_earlier_evening_is_rescued_by_housekeeping(folder, start, played):
    put(folder, played[0])
    (live := start()).new_evening(OPENING)
    put(folder, without_page(played[0], 0))
    with pytest.raises(Damaged):
        folder.read(1)
    housekeeping = Housekeeping(live)
    assert all(housekeeping.check() for _ in folder.evenings())
    book, notes = folder.read(1)
    assert book.entries == played[1].entries
    assert "rescued" in notes


def test_a_newer_journal_is_refused_untouched(folder, start, played):
    put(folder, played[0])
    with closing(sqlite3.connect(folder.journal_path(1))) as db:
        db.execute("PRAGMA user_version = 3")
    before = folder.journal_path(1).read_bytes()
    with pytest.raises(TooNew):
        start()
    assert [path.read_bytes() for path in folder.path.rglob("*.*")] == [before]
