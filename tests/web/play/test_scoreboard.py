import random
import re

import pytest
from shorthand import THREE_FOR_FOREHAND, TWO_TRICKS_EACH, announce, card, rules

from kiebitz.engine import PRESETS, Award, Hold, Play, Raise, Take
from kiebitz.table.storage import StorageError

RAISES = "Gehen?: Sepp and Resi: to 3", "Gehen?: Vroni and Hias: to 3"


def calls_on(leaf):
    return [button.label for button in leaf.buttons if button.form.get("id") == "calls"]


def test_only_legal_calls_are_offered_and_each_names_its_result(phone):
    wins = "Won: 2 for Sepp and Resi", "Won: 2 for Vroni and Hias"
    assert calls_on(phone.open("/")) == [*RAISES, *wins]
    assert calls_on(phone.tap(RAISES[0])) == [
        "Schauen: play for 3",
        "Aufgeben: 2 for Sepp and Resi",
        "Gehen?: Vroni and Hias: to 4",
    ]
    assert "Only Vroni and Hias may raise." in phone.tap("Schauen").text


def test_a_players_own_phone_speaks_only_for_their_side(tavern, phone):
    phone.open("/screen", {"me": "Hias"})
    assert [label for label in phone.leaf.labels if label in RAISES] == [RAISES[1]]
    assert calls_on(phone.tap("Gehen?")) == []
    assert tavern.live.snapshot.book.entries[-1].fact == Raise(3)


def test_the_variant_brings_its_own_words_in_either_language(open_tavern, phone_at):
    phone = phone_at(open_tavern(rules("south-tyrolean"))).join()
    phone.open("/screen", {"language": "de"})
    leaf = phone.tap("Drei!: Sepp und Resi")
    assert calls_on(leaf)[:2] == ["Halten: es geht um 3", "Gehen: 2 für Sepp und Resi"]
    assert "Ass" in leaf.text
    assert "Laub" in leaf.labels


def test_a_gespannt_side_is_shown_its_forced_stake(open_tavern, phone_at):
    tavern = open_tavern(rules("tyrolean", **{"four-when": "zero"}))
    tavern.tell(Award(0, 13))
    leaf = phone_at(tavern).join().leaf
    assert "Sepp and Resi: gestrichen. Play for 4, or give 2." in leaf.text
    assert calls_on(leaf) == ["Halten: play for 4", "Gehen: 2 for Vroni and Hias"]


def test_only_the_current_and_the_last_trick_lie_face_up(tavern, onlooker):
    tavern.tell(announce(), "H9 E8 E10 EU  E9 L8 L10 LU  LA")
    leaf = onlooker.open("/")
    assert all(f"cards/{code}.svg" in leaf.html for code in ("L8", "L10", "LU", "LA"))
    assert not any(f"cards/{code}.svg" in leaf.html for code in ("E8", "E10", "EU"))


def test_a_face_down_card_shows_nowhere(open_tavern, phone_at):
    tavern = open_tavern(rules(**{"face-down-raise": True}))
    tavern.tell(announce(), Play(1, card("LA"), face_down=True))
    phone = phone_at(tavern).join()
    assert "Gras-Sau" in phone.leaf.labels
    for path in ("/", "/evenings/1/hands/1", "/evenings/1/hands/1/tricks/1", "/evenings/1.jsonl"):
        leaf = phone.open(path)
        assert "Gras-Sau" not in leaf.text
        assert "cards/LA" not in leaf.html


def test_the_probable_pair_shows_once_the_takers_suggest_it(tavern, onlooker):
    tavern.tell("EA E10 LA L8", Take(0), "SA SK L9 S10", Take(2))
    assert re.search(r"probably Schlag \S+ trump Gras", onlooker.open("/").text)


def test_a_second_tap_on_the_same_screen_changes_nothing(tavern, phone):
    for label in (RAISES[0], "Schauen", "Vroni: takes the trick", "Won", "Undo"):
        key = phone.open("/").button(label)
        phone.press(key)
        entries = tavern.live.snapshot.book.entries
        assert "has moved on" in phone.press(key).text
        assert (phone.status, tavern.live.snapshot.book.entries) == (409, entries)


def test_a_fold_from_a_stale_screen_does_not_answer_a_later_raise(tavern, phone):
    fold = phone.tap(RAISES[0]).button("Aufgeben")
    tavern.tell(Raise(1), Raise(0))
    phone.press(fold)
    assert (phone.status, tavern.score) == (409, [0, 0])


def test_a_tap_from_the_last_evening_changes_nothing(tavern, phone):
    won = phone.open("/").button("Won")
    phone.sit(["Sepp", "Resi"], start="evening")
    phone.press(won)
    assert (phone.status, tavern.result()["games"]) == (409, [])


def test_one_tap_changes_the_points_or_the_winner_of_the_hand_just_ended(tavern, phone):
    tavern.tell(announce(), THREE_FOR_FOREHAND)
    phone.tap("4")
    assert tavern.score == [0, 4]
    phone.tap("Other side won: 4 for Sepp and Resi")
    assert tavern.score == [4, 0]
    phone.tap("Undo")
    assert tavern.score == [0, 4]
    phone.tap("Redo")
    assert tavern.score == [4, 0]


def test_the_last_trick_can_be_challenged(open_tavern, phone_at):
    tavern = open_tavern(rules(**{"last-trick": "bluff"}))
    tavern.tell(announce(), TWO_TRICKS_EACH, "S10")
    phone = phone_at(tavern).join()
    leaf = phone.tap("Gehen?: Hias: to 3")
    phone.press(next(b for b in leaf.buttons if (b.dialog, b.label) == ("challenge", "Gras-7")))
    assert tavern.result()["games"][0]["hands"][0]["ending"] == "challenge"
    assert tavern.score == [2, 0]


def test_after_a_restart_the_table_is_asked_whether_to_continue(open_tavern, phone_at):
    tavern = open_tavern()
    tavern.tell(Raise(1), Hold(0))
    tavern.close()
    phone = phone_at(open_tavern()).join()
    assert "Begin a new evening" in phone.leaf.text
    leaf = phone.tap("Continue")
    assert "still your evening" not in leaf.text
    assert "stake 3" in leaf.text


@pytest.mark.parametrize("notice", ["disk", "rescued", "moved", "dark", "recording"])
def test_the_room_is_told_of_each_notice(tavern, onlooker, notice):
    tavern.live.tell(notice)
    assert f'id="notice-{notice}"' in onlooker.open("/").html
    assert ("Recording" in onlooker.open("/sheet").text) == (notice == "recording")


def test_a_tap_that_cannot_be_stored_says_so_and_names_no_path(tavern, phone, monkeypatch):
    def fail(_):
        raise StorageError("/somewhere/0001.sqlite: disk I/O error")

    monkeypatch.setattr(tavern.live, "tap", fail)
    leaf = phone.press("Won")
    assert phone.status == 503
    assert "nothing was changed" in leaf.text
    assert "somewhere" not in leaf.html


def test_the_evening_takes_its_date_from_the_first_phone_not_from_the_box(tavern, phone):
    tavern.ask("POST", "/carry-on", {"evening": 1, "date": "1970-01-01"}, as_box=True)
    for day in ("never", "2031-03-07", "2031-03-08"):
        phone.open("/carry-on", {"evening": 1, "date": day})
    assert "Evening 1, 2031-03-07" in phone.open("/sheet").text


def test_a_garbled_tap_is_refused(tavern, phone):
    seen = {"evening": 1, "seen": 1, "hand": 1, "stake": 2}
    wishes = ["{", "[]", "7", '{"do":[]}', '{"do":"amend","side":2,"points":2}', '{"call":"x"}']
    wishes += ['{"do":"fix","slot":"1e9"}', '{"call":"raise","seat":1,"and":7}', '{"hand":0}']
    assert {phone.ask("POST", "/tap", seen | {"wish": wish}).status for wish in wishes} == {400}
    assert tavern.result()["games"] == []


@pytest.mark.parametrize(("preset", "players"), list(zip(PRESETS, (4, 3, 4, 2, 4, 3), strict=True)))
def test_whatever_keys_are_pressed_none_is_refused_and_a_game_ends(
    open_tavern, phone_at, preset, players
):
    switches = {"players": players, "target": 7, "face-down-raise": True, "last-trick": "bluff"}
    tavern, rng = open_tavern(rules(preset, **switches)), random.Random(preset)
    phone = phone_at(tavern).join()
    for _ in range(400):
        forms = [button.form for button in phone.leaf.buttons]
        key = rng.choice([b for b in phone.leaf.buttons if rng.random() < 4 / forms.count(b.form)])
        phone.press(key, schlag=rng.choice("AK987"))
        assert phone.status == 200, (key.label, phone.leaf.text)
        if tavern.live.snapshot.book.evening.game.winners:
            break
    assert "Game to" in phone.leaf.text
