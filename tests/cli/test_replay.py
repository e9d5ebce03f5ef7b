import json
import re

import pytest
from commands import complaint, kiebitz
from shorthand import announce, cards

from kiebitz.engine import Award, Fold, Hold, Penalty, Play, Raise, Take, write_record

FIRST_TRICK = [announce(), *map(Play, (1, 2, 3, 0), cards("HA E8 H7 H8"))]
RENEGE = [*FIRST_TRICK, *map(Play, (1, 2), cards("LA HO"))]


@pytest.fixture
def record(tmp_path):
    return tmp_path / "Stammtisch März.jsonl"


def replay(record, calls, *flags):
    record.write_text(write_record(calls))
    return kiebitz("replay", record, *flags)


def test_the_result_holds_the_score_the_tricks_and_the_breaches(record):
    done = replay(record, [*RENEGE, Raise(2), Fold(3)], "--rules", "tyrolean", "--json")
    [game] = json.loads(done.stdout)["games"]
    [hand] = game["hands"]
    assert (game["score"], hand["winner"], hand["points"]) == ([2, 0], 0, 2)
    assert [trick["winner"] for trick in hand["tricks"]] == [1, None]
    assert hand["breaches"][0].items() >= {"seat": 2, "kind": "renege"}.items()


def test_replay_hides_nothing_in_blind(record):
    [game] = json.loads(replay(record, FIRST_TRICK, "--rules", "blind", "--json").stdout)["games"]
    assert (game["hands"][0]["schlag"], game["hands"][0]["trump"]) == ("9", "H")


def test_without_json_the_game_is_told_as_a_story(record):
    calls = [*RENEGE, Take(3), Penalty(2, 2), Award(1, 11), Hold(1), Award(1, 3)]
    done = replay(record, calls, "--rules", "tyrolean", "--names", "Sepp,Resi,Hias,Vroni")
    assert done.stdout.splitlines() == [
        "Game 1, to 15",
        "",
        "Hand 1: Sepp deals. Schlag 9, trump Herz.",
        "  1. Resi leads: Herz-Sau, Eichel-8, Herz-7, Herz-8."
        " Resi takes it: Herz-Sau is the highest trump.",
        "  2. Resi leads: Laub-Sau, Herz-Ober. Vroni takes it.",
        "  Breach: Hias played Eichel-8 to trick 1"
        " while holding Herz-Ober, which had to be played.",
        "  Penalty: 2 points against Hias.",
        "  11 points for Resi and Vroni by the table's word. Score 0 : 13.",
        "",
        "Hand 2: Resi deals. Schlag and trump are not known.",
        "  Gestrichen: Resi and Vroni must fold or play for 3. Held.",
        "  3 points for Resi and Vroni by the table's word. Score 0 : 16.",
        "",
        "The game goes to Resi and Vroni, 0 : 16. A Schneider, two Bummerl, for Sepp and Hias.",
    ]


def test_the_story_does_not_call_a_fold_a_hold(record):
    done = replay(record, [Award(1, 13), Fold(1)], "--rules", "tyrolean", "--set", "tight-stake=2")
    assert "must fold or play for 2.\n" in done.stdout


def test_a_record_may_come_from_standard_input_with_another_first_dealer():
    done = kiebitz("replay", "-", "--dealer", 3, stdin=write_record([Award(0, 2)]))
    assert "Hand 1: seat 3 deals." in done.stdout


def test_an_empty_record_is_an_evening_without_games(record):
    assert replay(record, []).stdout == "Nothing has been played.\n"


def test_a_refused_call_is_named_with_its_file_and_line(record):
    done = replay(record, [announce(), Raise(1), Hold(2), Raise(3)], "--json")
    assert complaint(done) == f"kiebitz: {record}: line 4: the other side must raise next"
    assert done.stdout == ""


def test_a_misspelt_card_in_a_windows_file_gets_the_nearest_known_word(record):
    record.write_bytes('\r\n{"call": "play", "seat": 1, "card": "Herz Köng"}'.encode("cp1252"))
    assert complaint(kiebitz("replay", record)) == (
        f"kiebitz: {record}: line 2: unknown card 'Herz Köng'; did you mean 'Herz König'?"
    )


def test_a_missing_file_is_named(record):
    assert complaint(kiebitz("replay", record)).startswith(f"kiebitz: {record}: ")


def test_a_file_past_the_size_limit_is_refused(record):
    with record.open("wb") as file:
        file.truncate(200_000_001)
    assert complaint(kiebitz("replay", record)) == f"kiebitz: {record}: larger than 200 MB"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--dealer", 2, "--set", "players=2"), "--dealer 2: the seats are 0 to 1"),
        (("--names", "Sepp,Resi"), "--names: 4 play, but 2 are named"),
    ],
)
def test_flags_must_fit_the_table(record, flags, cause):
    assert complaint(replay(record, [], *flags)) == f"kiebitz: {cause}"


def scores(done):
    return [game["score"] for game in json.loads(done.stdout)["games"]]


AWARD = '{"call": "award", "seat": 0, "points": 12}\n'


@pytest.mark.parametrize(
    "head",
    [
        '{"rules": "bavarian", "set": {"target": 15}}\n',
        "# kiebitz replay --rules bavarian --set target=15 FILE\r\n",
    ],
)
def test_a_record_carries_its_rules_and_flags_override_them(head):
    def replayed(*flags):
        return scores(kiebitz("replay", "-", "--json", *flags, stdin=head + 2 * AWARD))

    assert replayed() == [[24, 0]]
    assert replayed("--rules", "bavarian") == replayed("--set", "target=12") == [[12, 0], [12, 0]]


def test_names_hold_from_the_line_that_gives_them():
    record = "".join(f'{{"names": ["{name}", "B", "C", "D"]}}\n{AWARD}' for name in "AZ")
    story = kiebitz("replay", "-", "--set", "target=20", stdin=record).stdout
    assert re.findall(r"12 points for (\w)", story) == ["A", "Z"]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ('{"format": 3, "rules": "bavarian"}', "line 1: format 3 needs a newer Kiebitz"),
        (
            '{"rules": "bavarian", "delaer": 1}',
            "line 1: unknown key 'delaer'; did you mean 'dealer'",
        ),
        (
            '{"rules": "tyrolean"}\n' + AWARD + '{"rules": "bavarian"}',
            "line 3: a side already has 11",
        ),
        (
            '{"call": "penalty", "seat": 0, "points": 1}\n' * 5000,
            "line 201: a hand may have 200 calls",
        ),
        (
            '{"call": "penalty", "seat": 0, "points": 2}\n{"call": "concede", "seat": 1}\n' * 5000,
            "line 2001: a game may have 1000 hands",
        ),
    ],
    ids=["newer", "misspelt", "target passed", "long hand", "endless game"],
)
def test_a_bad_opening_line_or_a_passed_limit_is_named(record, cause):
    done = kiebitz("replay", "-", "--set", "penalty=subtract", stdin=record)
    assert cause in complaint(done)
    assert done.stdout == ""
