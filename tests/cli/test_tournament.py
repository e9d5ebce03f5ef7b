import json

import pytest
from commands import complaint, kiebitz
from typer.testing import CliRunner

from kiebitz.cli.app import make_app
from kiebitz.cli.output import Failure

HEADINGS = "round,pair_a,pair_b,points_a,points_b\n"
GAMES = "1,Huber / Maier,Die Blinden,12,6\n1,Feuerwehr,Stammtisch,11,9\n1,Die Neuen,,,\n"


@pytest.fixture
def slips(tmp_path):
    path = tmp_path / "slips.csv"
    path.write_text(HEADINGS + GAMES)
    return path


def run(*args):
    """In this process, which spares the second that a start takes."""
    return CliRunner().invoke(make_app(), ["tournament", *map(str, args)], catch_exceptions=False)


def test_the_ranking_is_json_in_which_level_pairs_share_a_place(slips):
    done = kiebitz(
        "tournament", "ranking", slips, "--target", 11, "--rank", "wins,points", "--json"
    )
    keys = "place", "pair", "wins", "points", "conceded"
    assert [tuple(map(row.get, keys)) for row in json.loads(done.stdout)["ranking"]] == [
        (1, "Die Neuen", 1, 11, 0),
        (1, "Feuerwehr", 1, 11, 9),
        (1, "Huber / Maier", 1, 11, 6),
        (4, "Stammtisch", 0, 9, 11),
        (5, "Die Blinden", 0, 6, 11),
    ]


def test_a_fault_is_one_line_with_the_file_the_line_and_the_cause(slips):
    assert complaint(kiebitz("tournament", "draw", slips, "--target", 12)) == (
        f"kiebitz: {slips}: line 3: 11:9 is impossible: neither pair has reached 12"
    )


def test_the_ranking_for_people_shows_what_ranks(slips):
    assert run("ranking", slips, "--rank", "ratio").stdout.splitlines()[:3] == [
        "Place  Games  Wins  Points  Conceded  Ratio  Pair",
        "    1      1     1      11         0    inf  Die Neuen",
        "    2      1     1      11         6  1.833  Huber / Maier",
    ]


def test_by_rank_neighbours_meet_and_the_last_has_the_bye(slips):
    flags = "--target", 11, "--rank", "difference", "--by", "rank", "--seed", 7
    drawn = json.loads(run("draw", slips, *flags, "--json").stdout)
    assert drawn["tables"] == [["Die Neuen", "Feuerwehr"], ["Huber / Maier", "Stammtisch"]]
    assert drawn["bye"] == "Die Blinden"
    assert run("draw", slips, *flags).stdout.splitlines() == [
        "Round 2, drawn by rank with seed 7",
        "Table 1    Die Neuen  against  Feuerwehr",
        "Table 2    Huber / Maier  against  Stammtisch",
        "Bye        Die Blinden",
    ]


def test_the_seed_that_was_chosen_gives_the_same_draw_again(slips):
    drawn = run("draw", slips, "--json").stdout
    assert run("draw", slips, "--seed", json.loads(drawn)["seed"], "--json").stdout == drawn


def test_pairs_come_late_and_leave(slips):
    changes = "--add", "Spät", "--withdraw", "huber/maier", "--withdraw", "Die Neuen"
    drawn = json.loads(run("draw", slips, *changes, "--json").stdout)
    pairs = sorted(pair for table in drawn["tables"] for pair in table)
    assert (pairs, drawn["bye"]) == (["Die Blinden", "Feuerwehr", "Spät", "Stammtisch"], None)


def test_single_players_are_paired_for_the_first_round(slips):
    slips.write_text(HEADINGS)
    players = "Anni", "Resi", "Sepp", "Toni"
    done = run("draw", slips, "--format", "oberndorf", *(f"--add={p}" for p in players), "--json")
    [table] = json.loads(done.stdout)["tables"]
    assert sorted(player for pair in table for player in pair.split(" / ")) == list(players)


def test_a_format_of_ones_own_leads_from_groups_to_the_final(slips, tmp_path):
    own = tmp_path / "own.toml"
    own.write_text("format = 1\nrounds = 1\ngroups = 2\n[knock-out]\npairs = 4\nthird-place = true")
    rows = "group," + HEADINGS + "A,1,W,X,11,0\nB,1,Y,Z,11,0\n"
    slips.write_text(rows)
    assert "Group B\n" in run("ranking", slips, "--format", own).stdout
    groups = json.loads(run("ranking", slips, "--format", own, "--json").stdout)["groups"]
    assert [row["pair"] for row in groups["B"]] == ["Y", "Z"]
    slips.write_text(rows + ",2,W,Z,11,0\n,2,Y,X,0,11\n")
    assert run("draw", slips, "--format", own).stdout.splitlines() == [
        "Round 3, the final",
        "Table 1    W  against  X",
        "Table 2    Z  against  Y  (for third place)",
    ]


def test_a_bye_with_fewer_rows_than_its_round_is_pointed_out(slips):
    assert run("ranking", slips).stderr == ""
    slips.write_text(HEADINGS + GAMES + "1,Feuerwehr,Stammtisch,11,9\n")
    assert "Die Neuen in round 1 counts for 1 of 2 games" in run("ranking", slips).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--rank", "wins,pionts"], "--rank: unknown rank key 'pionts'; did you mean 'points'?"),
        (["--target", 0], "--target: target must be from 2 to 99, not 0"),
        (
            ["--format", "obendorf"],
            "--format: unknown format 'obendorf'; did you mean 'oberndorf'?",
        ),
        (["--format", "none.toml"], "none.toml: No such file or directory"),
        (["--add", "feuerwehr"], "--add: Feuerwehr is already taking part"),
        (
            ["--withdraw", "Huber"],
            "--withdraw: no pair is called 'Huber'; did you mean 'Huber / Maier'?",
        ),
    ],
)
def test_a_wrong_option_is_named(slips, flags, message):
    with pytest.raises(Failure) as failure:
        run("draw", slips, *flags)
    assert str(failure.value) == message
