"""Records as people write them, and as their editors save them."""

import json

import pytest
from hypothesis import given, settings, strategies as st
from shorthand import announce, card

from kiebitz.engine import (
    BadInput,
    Play,
    Raise,
    _records,
    read_call,
    read_card,
    read_record,
    write_call,
)

RECORD = """\
{"call": "announce", "schlag": "9", "trump": "Herz"}
{"call": "play", "seat": 1, "card": "Eichel König"}
{"call": "raise", "seat": 2}
"""
CALLS = [announce(), Play(1, card("EK")), Raise(2)]

SAVED = {
    "clean": RECORD.encode(),
    "with a BOM": RECORD.encode("utf-8-sig"),
    "CRLF": RECORD.replace("\n", "\r\n").encode(),
    "CR": RECORD.replace("\n", "\r").encode(),
    "Windows-1252": RECORD.encode("cp1252"),
    "UTF-16": RECORD.encode("utf-16"),
    "UTF-16 without a BOM": RECORD.encode("utf-16-le"),
    "UTF-16, big end first": RECORD.encode("utf-16-be"),
    "UTF-32": RECORD.encode("utf-32"),
    "two editors": "# Jörg\n".encode() + RECORD.encode("cp1252"),
    "Windows-1252 with curled quotes": RECORD.replace('"', "”").encode("cp1252"),
    "decomposed umlauts": RECORD.replace("ö", "o\u0308"),
    "blank lines": RECORD.replace("\n", "\n \t\n\n"),
    "no last line end": RECORD.rstrip(),
    "comments": "# Thursday\n" + RECORD.replace("\n", "  // noted by Resi\n"),
    "curled quotes": RECORD.replace('"', "”"),
    "no-break spaces": RECORD.replace(" ", "\u00a0"),
    "capitals": RECORD.upper(),
    "numbers as text": RECORD.replace("1", '"1"').replace('"9"', "9"),
    "notes of its own": RECORD.replace("}", ', "beer": "Helles"}'),
    "one indented list": json.dumps([json.loads(line) for line in RECORD.splitlines()], indent=2),
}


def calls_in(record):
    return [line.call for line in read_record(record)]


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("HK", "HK"),
        ("hk", "HK"),
        ("Herz König", "HK"),
        (" herz-koenig ", "HK"),
        ("king of hearts", "HK"),
        ("Maxi", "HK"),
        ("Gras-Sau", "LA"),
        ("Laub Ass", "LA"),
        ("Schelln 7", "S7"),
        ("Eichel Zehner", "E10"),
        ("Weli", "S6"),
    ],
)
def test_a_card_may_be_written_as_it_is_spoken(written, code):
    assert str(read_card(written)) == code


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_record_means_the_same_however_it_was_saved(saved):
    assert calls_in(saved) == CALLS


def test_an_unread_card_is_written_as_null():
    written = {"call": "play", "seat": 0, "card": None}
    assert (write_call(Play(0, None)), read_call(written)) == (written, Play(0, None))


@pytest.mark.parametrize("written", [72.5, "72,5", "1:12.5"])
def test_a_time_is_seconds_or_minutes_and_seconds(written):
    [line] = read_record(json.dumps({"call": "hold", "seat": 0, "t": written}))
    assert line.time == 72.5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"call": "play", "seat": 2, "card": "Gras Sua"}', "did you mean 'Gras Sau'"),
        ('{"call": "play", "seat": 2, "card": "Pik 7"}', "unknown card 'Pik 7'; known are EA, EK"),
        ('{"call": "play", "seat": 2, "card": "HX"}', "unknown card 'HX'"),
        ('{"call": "play", "seat": 2, "card": ["HK"]}', "is no card"),
        ('{"call": "play", "seat": 2}', 'play needs "card"'),
        ('{"call": "rase", "seat": 2}', "unknown call 'rase'; did you mean 'raise'"),
        ('{"call": "hold", "saet": 2}', "unknown key 'saet'; did you mean 'seat'"),
        ('{"call": "hold", "seat": 4}', "seat must be from 0 to 3, not 4"),
        ('{"call": "hold", "seat": true}', "seat must be a whole number"),
        ('{"call": "hold", "seat": NaN}', "seat must be a whole number"),
        ('{"call": "hold", "seat": 1, "seat": 2}', "a key is given twice"),
        ('{"call": "hold", "seat": 1, "t": -1}', "t must be seconds"),
        ('{"call": "announce", "schlag": "9", "trump": "Hertz"}', "did you mean 'Herz'"),
        ('{"seat": 2}', '"call" is missing'),
        ('{"call": "hold", "se', "not JSON"),
        ("42", "expected an object"),
        pytest.param("[" * 100_000, "too long or too deep", id="nested without end"),
    ],
)
def test_an_error_names_the_line_the_cause_and_the_nearest_known_word(line, cause):
    with pytest.raises(BadInput, match=f"^line 5: .*{cause}"):
        calls_in(f"{RECORD}\n{line}".replace("\n", "\r\n"))


def test_a_record_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(_records, "MOST_RECORD_BYTES", 1_000_000)
    with pytest.raises(BadInput, match="larger than 1 MB"):
        calls_in(b"\n" * 1_000_001)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(at=st.integers(0, len(RECORD)), lost=st.integers(0, 5), junk=st.binary(max_size=5))
def test_a_damaged_record_is_read_or_refused_in_one_line(at, lost, junk):
    clean = RECORD.encode()
    try:
        answer = f"{len(calls_in(clean[:at] + junk + clean[at + lost :]))} calls"
    except BadInput as error:
        answer = str(error)
    assert len(answer.splitlines()) == 1
    assert answer.startswith("line ") or answer.endswith(" calls")
