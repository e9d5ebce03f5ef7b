import pytest
from shorthand import announce, rules

from kiebitz.engine import Award

NAMES = ["Sepp", "Vroni", "Resi", "Hias"]


def opening(served):
    return served.live.snapshot.book.running.opening


def test_a_table_without_names_asks_for_them_and_can_score_meanwhile(serve_table, phone_at):
    phone = phone_at(serve_table(names=())).join()
    assert "Who is playing?" in phone.page.text
    assert "2 for Player 1 and Player 3" in phone.tap("Won").text


def test_a_variant_and_the_tables_own_answers_make_the_rules(served, phone):
    phone.sit(NAMES[:3], "south-tyrolean", target=18, direction="anticlockwise", exempt="rechte")
    switches = {"target": 18, "direction": "anticlockwise", "exempt": "rechte", "players": 3}
    assert opening(served).rules == rules("south-tyrolean", **switches)
    assert opening(served).names == ("Sepp", "Vroni", "Resi")


def test_same_as_last_time_brings_back_a_groups_names_and_rules(served, phone):
    phone.sit(["Anni", "Toni"], "tyrolean", target=13)
    phone.sit(NAMES, start="evening")
    phone.open("/setup?evening=new")
    phone.press("Anni, Toni Tyrolean, to 13")
    assert served.live.snapshot.evening == 3
    assert opening(served).rules == rules("tyrolean", players=2, target=13)


def test_a_forgotten_evening_leaves_no_name_behind(served, phone):
    phone.sit(["Anni", "Toni"])
    served.tell(Award(0, 11))
    phone.sit(NAMES, start="evening")
    paths = ("/setup?evening=new", "/evenings", "/standings", "/evenings/1")
    assert all("Anni" in phone.open(path).html for path in paths)
    served.live.forget(1)
    assert not any("Anni" in phone.open(path).html for path in paths)
    files = (path for path in served.live.folder.path.rglob("*.*") if path.is_file())
    assert not any(b"Anni" in path.read_bytes() for path in files)


def test_players_swap_between_games_and_the_last_game_keeps_its_names(served, phone):
    served.tell(Award(0, 11))
    assert "Sepp & Vroni" in phone.sit(["Sepp", "Resi", "Vroni", "Hias"]).text
    served.tell(Award(0, 11))
    sheet = phone.open("/sheet").text
    assert "Game to Sepp and Resi." in sheet
    assert "Game to Sepp and Vroni." in sheet
    assert "The round is on Hias." in sheet


def test_a_name_can_be_put_right_in_the_middle_of_a_hand(served, phone):
    served.tell(Award(0, 3), announce(), "H9")
    phone.sit(["Josef", *NAMES[1:]], start="hand", dealer=1)
    assert "Josef & Resi 3" in phone.page.text
    assert served.result()["games"][0]["hands"][1]["tricks"][0]["cards"] == ["H9"]


@pytest.mark.parametrize(
    ("names", "switches", "complaint"),
    [
        (["Sepp", " Sepp "], {}, "same name"),
        (["Se\u200bpp\u3164", "Sepp"], {}, "same name"),
        (["\uff33epp", "Sepp"], {}, "same name"),
        (["\u200b\u200d \u2060\ufeff", "Sepp"], {}, "can be seen"),
        (["\u3164\u115f\uffa0\u2800\ufe0f", "Sepp"], {}, "can be seen"),
        (["Sepp", "x" * 25], {}, "24 letters"),
        (
            NAMES,
            {"exempt": "rechte"},
            "do not go together: “Cards that may be kept back” and “Duty to follow”",
        ),
        (NAMES, {"target": "many"}, "“Points to win” was not understood"),
    ],
)
def test_what_cannot_be_is_said_and_the_form_is_kept(served, phone, names, switches, complaint):
    before = opening(served)
    assert complaint in phone.sit(names, **switches).text
    assert f'value="{names[1].strip()}"' in phone.page.html
    assert (phone.status, opening(served)) == (400, before)


def test_a_name_is_one_line_and_cannot_turn_its_neighbours_round(served, phone):
    phone.sit(["Se\x00pp\r\nHuber", "\u202eResi"])
    assert opening(served).names == ("Sepp Huber", "Resi")


def seating_form(phone, path="/setup"):
    """The fields that a browser would send from the form as it opens."""
    fields = phone.open(path).buttons[-1].form["fields"]
    return fields | {"name": ["Sepp", "Vroni", "Resi", "Hias"], "target": 11}


@pytest.mark.parametrize("start", ["hand", "game", "evening"])
def test_a_form_that_was_open_while_play_went_on_changes_nothing(served, phone, start):
    form = seating_form(phone)
    served.tell(Award(0, 4))
    before = served.live.snapshot.book
    page = phone.open("/setup", form | {"start": start, "confirmed": "yes"})
    assert (phone.status, served.live.snapshot.book) == (409, before)
    assert "Play has gone on" in page.text
    assert page.buttons[-1].form["fields"]["dealer"] == ["1"]


@pytest.mark.parametrize(
    "change", [{"start": "game"}, {"start": "hand", "players": 3}, {"start": "evening"}]
)
def test_what_would_cost_a_running_game_says_so_and_asks(served, phone, change):
    served.tell(Award(0, 4))
    page = phone.open("/setup", seating_form(phone) | change)
    assert "Game 1 stands at 4 : 0. It would end without a winner." in page.text
    assert served.live.snapshot.book.running.hand.score == (4, 0)
    phone.press(page.buttons[-1])
    assert not any(served.live.snapshot.book.running.hand.score)


def test_a_target_that_is_already_passed_says_who_would_win(served, phone):
    phone.sit(["Sepp", "Vroni", "Resi", "Hias"], target=15)
    served.tell(Award(1, 2), Award(0, 12))
    page = phone.open("/setup", seating_form(phone) | {"start": "hand"})
    assert "12 : 2. Game to Sepp and Resi." in page.text
    assert "None" not in phone.press("Change it").text
    phone.tap("Won: 2 for Sepp and Resi")
    games = served.result()["games"]
    assert [(game["winner"], game["hands"][-1]["number"]) for game in games] == [(0, 2), (None, 3)]


def test_in_a_browser_enter_goes_to_the_next_name_and_three_keep_a_dealer(served, visit):
    served.tell(Award(0, 2), Award(0, 2), Award(0, 2))
    page = visit(served.join_url, "phone")
    page.goto(f"{served.room_url}setup?evening=new")
    names = page.locator("#setup [name=name]")
    names.first.press("Enter")
    assert names.nth(1).evaluate("field => field === document.activeElement")
    page.locator("#setup label:has([name=players][value='3'])").click()
    assert page.locator("#setup [name=dealer]:checked").input_value() == "0"
    assert served.live.snapshot.evening == 1


def test_emoji_sequences_survive_in_names(served, phone):
    def flag(region):
        return f"\U0001f3f4{''.join(chr(0xE0000 + ord(letter)) for letter in region)}\U000e007f"

    names = ["\U0001f469\u200d\U0001f33e", "Resi \u2764\ufe0f", flag("gbsct"), flag("gbwls")]
    phone.sit(names)
    assert list(opening(served).names) == names
