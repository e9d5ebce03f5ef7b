import pytest
from shorthand import announce, rules

from kiebitz.engine import Award

NAMES = ["Sepp", "Vroni", "Resi", "Hias"]


def opening(tavern):
    return tavern.live.snapshot.book.running.opening


def test_a_table_without_names_asks_for_them_and_can_score_meanwhile(open_tavern, phone_at):
    phone = phone_at(open_tavern(names=())).join()
    assert "Who is playing?" in phone.leaf.text
    assert "2 for Player 1 and Player 3" in phone.tap("Won").text


def test_a_variant_and_the_tables_own_answers_make_the_rules(tavern, phone):
    phone.sit(NAMES[:3], "south-tyrolean", target=18, direction="anticlockwise", exempt="rechte")
    switches = {"target": 18, "direction": "anticlockwise", "exempt": "rechte", "players": 3}
    assert opening(tavern).rules == rules("south-tyrolean", **switches)
    assert opening(tavern).names == ("Sepp", "Vroni", "Resi")


def test_same_as_last_time_brings_back_a_groups_names_and_rules(tavern, phone):
    phone.sit(["Anni", "Toni"], "tyrolean", target=13)
    phone.sit(NAMES, start="evening")
    phone.open("/setup?evening=new")
    phone.press("Anni, Toni Tyrolean, to 13")
    assert tavern.live.snapshot.evening == 3
    assert opening(tavern).rules == rules("tyrolean", players=2, target=13)


def test_a_forgotten_evening_leaves_no_name_behind(tavern, phone):
    phone.sit(["Anni", "Toni"])
    tavern.tell(Award(0, 11))
    phone.sit(NAMES, start="evening")
    paths = ("/setup?evening=new", "/evenings", "/standings", "/evenings/1")
    assert all("Anni" in phone.open(path).html for path in paths)
    tavern.live.forget(1)
    assert not any("Anni" in phone.open(path).html for path in paths)
    files = (path for path in tavern.live.folder.path.rglob("*.*") if path.is_file())
    assert not any(b"Anni" in path.read_bytes() for path in files)


def test_players_swap_between_games_and_the_last_game_keeps_its_names(tavern, phone):
    tavern.tell(Award(0, 11))
    assert "Sepp & Vroni" in phone.sit(["Sepp", "Resi", "Vroni", "Hias"]).text
    tavern.tell(Award(0, 11))
    sheet = phone.open("/sheet").text
    assert "Game to Sepp and Resi." in sheet
    assert "Game to Sepp and Vroni." in sheet
    assert "The round is on Hias." in sheet


def test_a_name_can_be_put_right_in_the_middle_of_a_hand(tavern, phone):
    tavern.tell(Award(0, 3), announce(), "H9")
    phone.sit(["Josef", *NAMES[1:]], start="hand", dealer=1)
    assert "Josef & Resi 3" in phone.leaf.text
    assert tavern.result()["games"][0]["hands"][1]["tricks"][0]["cards"] == ["H9"]


@pytest.mark.parametrize(
    ("names", "switches", "complaint"),
    [
        (["Sepp", " Sepp "], {}, "same name"),
        (["Sepp", "x" * 25], {}, "24 letters"),
        (NAMES, {"exempt": "rechte"}, "do not go together: exempt and duty"),
        (NAMES, {"target": "many"}, "not understood"),
    ],
)
def test_what_cannot_be_is_said_and_the_form_is_kept(tavern, phone, names, switches, complaint):
    before = opening(tavern)
    assert complaint in phone.sit(names, **switches).text
    assert f'value="{names[1].strip()}"' in phone.leaf.html
    assert (phone.status, opening(tavern)) == (400, before)


def test_a_name_is_one_line_and_cannot_turn_its_neighbours_round(tavern, phone):
    phone.sit(["Se\x00pp\r\nHuber", "\u202eResi"])
    assert opening(tavern).names == ("Sepp Huber", "Resi")
