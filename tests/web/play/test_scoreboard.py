import random
import re

import pytest
from shorthand import THREE_FOR_FOREHAND, TWO_TRICKS_EACH, announce, card, rules

from kiebitz.engine import PRESETS, Award, Hold, Play, Raise, Take
from kiebitz.table.storage import StorageError

RAISES = "Gehen?: Sepp and Resi: to 3", "Gehen?: Vroni and Hias: to 3"


def calls_on(page):
    return [button.label for button in page.buttons if button.form.get("id") == "calls"]


def test_only_legal_calls_are_offered_and_each_names_its_result(phone):
    wins = "Won: 2 for Sepp and Resi", "Won: 2 for Vroni and Hias"
    assert calls_on(phone.open("/")) == [*RAISES, *wins]
    assert calls_on(phone.tap(RAISES[0])) == [
        "Schauen: play for 3",
        "Aufgeben: 2 for Sepp and Resi",
        "Gehen?: Vroni and Hias: to 4",
    ]
    assert "Only Vroni and Hias may raise." in phone.tap("Schauen").text


def test_a_players_own_phone_speaks_only_for_their_side(served, phone):
    phone.open("/screen", {"me": "Hias"})
    assert [label for label in phone.page.labels if label in RAISES] == [RAISES[1]]
    assert calls_on(phone.tap("Gehen?")) == []
    assert served.live.snapshot.book.last.calls[-1].fact == Raise(3)


def test_the_variant_brings_its_own_words_in_either_language(serve_table, phone_at):
    phone = phone_at(serve_table(rules("south-tyrolean"))).join()
    phone.open("/screen", {"language": "de"})
    page = phone.tap("Drei!: Sepp und Resi")
    assert calls_on(page)[:2] == ["Halten: es geht um 3", "Gehen: 2 für Sepp und Resi"]
    assert "Ass" in page.text
    assert "Laub" in page.labels


def test_a_gespannt_side_is_shown_its_forced_stake(serve_table, phone_at):
    served = serve_table(rules("tyrolean", **{"four-when": "zero"}))
    served.tell(Award(0, 13))
    page = phone_at(served).join().page
    assert "Sepp and Resi: gestrichen. Play for 4, or give 2." in page.text
    assert calls_on(page) == ["Halten: play for 4", "Gehen: 2 for Vroni and Hias"]


def test_only_the_current_and_the_last_trick_lie_face_up(served, onlooker):
    served.tell(announce(), "H9 E8 E10 EU  E9 L8 L10 LU  LA")
    page = onlooker.open("/")
    assert all(f"cards/{code}.svg" in page.html for code in ("L8", "L10", "LU", "LA"))
    assert not any(f"cards/{code}.svg" in page.html for code in ("E8", "E10", "EU"))


def test_a_face_down_card_shows_nowhere(serve_table, phone_at):
    served = serve_table(rules(**{"face-down-raise": True}))
    served.tell(announce(), Play(1, card("LA"), face_down=True))
    phone = phone_at(served).join()
    assert "Gras-Sau" in phone.page.labels
    for path in ("/", "/evenings/1/hands/1", "/evenings/1/hands/1/tricks/1", "/evenings/1.jsonl"):
        page = phone.open(path)
        assert "Gras-Sau" not in page.text
        assert "cards/LA" not in page.html


def test_the_probable_pair_shows_once_the_takers_suggest_it(served, onlooker):
    served.tell("EA E10 LA L8", Take(0), "SA SK L9 S10", Take(2))
    assert re.search(r"probably Schlag \S+ trump Gras", onlooker.open("/").text)


def test_a_second_tap_on_the_same_screen_changes_nothing(served, phone):
    for label in (RAISES[0], "Schauen", "Vroni: takes the trick", "Won", "Undo"):
        key = phone.open("/").button(label)
        phone.press(key)
        entries = served.live.snapshot.book.entries
        assert "has moved on" in phone.press(key).text
        assert (phone.status, served.live.snapshot.book.entries) == (409, entries)


def test_a_fold_from_a_stale_screen_does_not_answer_a_later_raise(served, phone):
    fold = phone.tap(RAISES[0]).button("Aufgeben")
    served.tell(Raise(1), Raise(0))
    phone.press(fold)
    assert (phone.status, served.score) == (409, [0, 0])


def test_a_tap_from_the_last_evening_changes_nothing(served, phone):
    won = phone.open("/").button("Won")
    phone.sit(["Sepp", "Resi"], start="evening")
    phone.press(won)
    assert (phone.status, served.result()["games"]) == (409, [])


def test_one_tap_changes_the_points_or_the_winner_of_the_hand_just_ended(served, phone):
    served.tell(announce(), THREE_FOR_FOREHAND)
    phone.tap("4")
    assert served.score == [0, 4]
    phone.tap("Other side won: 4 for Sepp and Resi")
    assert served.score == [4, 0]
    phone.tap("Undo")
    assert served.score == [0, 4]
    phone.tap("Redo")
    assert served.score == [4, 0]


def test_the_last_trick_can_be_challenged(serve_table, phone_at):
    served = serve_table(rules(**{"last-trick": "bluff"}))
    served.tell(announce(), TWO_TRICKS_EACH, "S10")
    phone = phone_at(served).join()
    page = phone.tap("Gehen?: Hias: to 3")
    phone.press(next(b for b in page.buttons if (b.dialog, b.label) == ("challenge", "Gras-7")))
    assert served.result()["games"][0]["hands"][0]["ending"] == "challenge"
    assert served.score == [2, 0]


def test_after_a_restart_the_table_is_asked_whether_to_continue(serve_table, phone_at):
    served = serve_table()
    served.tell(Raise(1), Hold(0))
    served.close()
    phone = phone_at(serve_table()).join()
    assert "Begin a new evening" in phone.page.text
    page = phone.tap("Continue")
    assert "still your evening" not in page.text
    assert "stake 3" in page.text


@pytest.mark.parametrize("notice", ["disk", "rescued", "moved", "dark", "recording"])
def test_the_room_is_told_of_each_notice(served, onlooker, notice):
    served.live.set_notice(notice)
    assert f'id="notice-{notice}"' in onlooker.open("/").html
    assert ("Recording" in onlooker.open("/sheet").text) == (notice == "recording")


def test_a_tap_that_cannot_be_stored_says_so_and_names_no_path(served, phone, monkeypatch):
    def fail(*_, **__):
        raise StorageError("/somewhere/0001.sqlite: disk I/O error")

    monkeypatch.setattr(served.live, "tap", fail)
    page = phone.press("Won")
    assert phone.status == 503
    assert "nothing was changed" in page.text
    assert "somewhere" not in page.html


def test_the_evening_takes_its_date_from_the_first_phone_not_from_the_box(served, phone):
    served.ask("POST", "/carry-on", {"evening": 1, "date": "1970-01-01"}, as_box=True)
    for day in ("never", "2031-03-07", "2031-03-08"):
        phone.open("/carry-on", {"evening": 1, "date": day})
    assert "Evening 1, 2031-03-07" in phone.open("/sheet").text


def test_a_garbled_tap_is_refused(served, phone):
    seen = {"evening": 1, "seen": 1, "hand": 1, "stake": 2}
    taps = ["{", "[]", "7", '{"do":[]}', '{"do":"amend","side":2,"points":2}', '{"call":"x"}']
    taps += ['{"do":"fix","slot":"1e9"}', '{"call":"raise","seat":1,"and":7}', '{"hand":0}']
    assert {phone.ask("POST", "/tap", seen | {"tap": tap}).status for tap in taps} == {400}
    assert served.result()["games"] == []


@pytest.mark.parametrize(("preset", "players"), list(zip(PRESETS, (4, 3, 4, 2, 4, 3), strict=True)))
def test_whatever_keys_are_pressed_none_is_refused_and_a_game_ends(
    serve_table, phone_at, preset, players
):
    switches = {"players": players, "target": 7, "face-down-raise": True, "last-trick": "bluff"}
    served, rng = serve_table(rules(preset, **switches)), random.Random(preset)
    phone = phone_at(served).join()
    for _ in range(400):
        forms = [button.form for button in phone.page.buttons]
        key = rng.choice([b for b in phone.page.buttons if rng.random() < 4 / forms.count(b.form)])
        phone.press(key, schlag=rng.choice("AK987"))
        assert phone.status == 200, (key.label, phone.page.text)
        if served.live.snapshot.book.just_won:
            break
    assert "Game to" in phone.page.text
