"""What the pages make of the referee's entries."""

import re

import pytest
from shorthand import THREE_FOR_FOREHAND, announce, card, cards
from simulated_box import SimulatedCamera, networks

from kiebitz.engine import BAVARIAN, Award, Concede, Play, Raise, Take
from kiebitz.table.book import Opening, Question
from kiebitz.table.live import CameraFeed, LiveTable
from kiebitz.table.storage import DataFolder
from kiebitz.vision.geometry import PlayArea

PLAYS = [Play((1 + n) % 4, each) for n, each in enumerate(cards(THREE_FOR_FOREHAND))]


def test_who_won_is_asked_of_the_room_and_answered_with_one_tap(filmed, phone_at):
    served = filmed(PLAYS[0], Concede(0), Question("winner", (Concede(1), Concede(0)), "end"))
    assert "Who won hand 1?" in phone_at(served).open("/").text
    page = phone_at(served).join().tap("Sepp and Resi")
    assert served.score == [2, 0]
    assert "Who won" not in page.text


OUTCOMES = tuple(Award(seat, points) for seat in (0, 1) for points in (2, 3, 4))


def test_a_hand_that_was_not_seen_gets_its_winner_and_points_with_one_tap(filmed, phone_at):
    served = filmed(PLAYS[0], Award(1, 2), Question("unseen", OUTCOMES, "end"))
    phone = phone_at(served).join()
    assert "The camera missed some of hand 1. Who won, and how much?" in phone.page.text
    assert "The camera missed" not in phone.tap("3 for Sepp and Resi").text
    assert served.score == [3, 0]


@pytest.mark.parametrize("seen", [[], PLAYS[:4]], ids=["no card", "a trick of the hand before"])
def test_a_hand_that_was_not_seen_may_not_have_been_played(filmed, phone_at, seen):
    served = filmed(*seen, Award(1, 2), Question("unseen", OUTCOMES, "end"))
    assert "The camera missed" not in phone_at(served).join().tap("It was not played").text
    running = served.live.snapshot.book.running.hand
    assert (running.score, running.dealer) == ((0, 0), 0)


def test_a_doubtful_card_is_asked_about_with_its_picture(filmed, phone_at):
    answers = Play(0, card("SU")), Play(0, card("HK"))
    served = filmed(announce(), *PLAYS[:4], Question("card", answers, "EU"), unsure="EU")
    phone = phone_at(served).join()
    assert "Which card did Sepp play?" in phone.page.text
    assert "unsure" in phone.page.text
    [picture] = re.findall(r'src="([^"]+\.jpg)"', phone.page.html)
    assert phone.ask("GET", picture).body.startswith(b"\xff\xd8")
    assert "Trick to Sepp. The Maxi beats the Rechte." in phone.tap("Maxi").text


def test_a_question_can_be_left_to_the_referees_guess(filmed, phone_at):
    served = filmed(Take(1), Take(1), Take(1), Question("winner", (Take(0), Take(1)), "end"))
    assert "Who won" not in phone_at(served).join().tap("Leave it").text
    assert served.score == [0, 2]


def test_one_tap_takes_back_a_raise_that_the_camera_saw(filmed, phone_at):
    phone = phone_at(filmed(PLAYS[0], Raise(1))).join()
    assert "Vroni and Hias: Gehen? For 3." in phone.page.text
    page = phone.tap("Undo: Vroni and Hias: raised")
    assert "Taken back." in page.text
    assert "Either side may raise." in page.text


def test_one_tap_takes_back_a_hand_that_the_cameras_cards_ended(filmed, phone_at):
    served = filmed(announce(), *PLAYS)
    phone = phone_at(served).join()
    assert "2 for Vroni and Hias. 0 to 2." in phone.page.text
    assert "Taken back." in phone.tap("Not over yet").text
    assert served.score == [0, 0]


def test_the_evidence_has_the_cameras_picture_of_each_card(filmed, phone_at):
    page = phone_at(filmed(announce(), *PLAYS)).open("/evenings/1/hands/1")
    assert len(set(re.findall(r"pictures/\w+\.jpg", page.html))) == len(PLAYS)


def test_the_players_start_and_stop_the_camera(serve_table, phone_at, tmp_path):
    feed = CameraFeed(SimulatedCamera(), networks(), PlayArea())
    live = LiveTable(DataFolder(tmp_path), Opening(BAVARIAN), feed)
    phone = phone_at(serve_table(live=live)).join()
    assert "The camera is off" in phone.page.text
    phone.tap("Start the camera")
    assert feed.is_on
    assert "The camera is off" in phone.tap("Stop the camera").text
    assert not feed.is_on


def test_the_demos_link_gives_keys_and_its_picture_goes_with_the_camera(box, serve_table, phone_at):
    served = serve_table(live=box.live, demo=True)
    box.switch_on()
    phone = phone_at(served).join()
    assert '<figure id="view">' in phone.page.html
    assert '<figure id="view" hidden>' in phone.tap("Stop the camera").html
