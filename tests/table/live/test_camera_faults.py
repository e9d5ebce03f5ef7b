import time
from contextlib import closing

import cv2
import numpy as np
import pytest
from simulated_box import (
    BEFORE_THE_SEATS,
    GAME,
    SimulatedBox,
    bare_table,
    boxes_at,
    table_with,
    tell,
    until,
)

from kiebitz.table.live import Calibration, camera_feed


def test_an_unplugged_camera_comes_back_and_no_card_counts_twice(box):
    box.switch_on()
    cards = box.play_two_cards()
    box.camera.plugged_in = False
    until(lambda: box.live.snapshot.camera == "lost")
    assert box.wait()
    box.camera.plugged_in = True
    box.camera.show(box.camera.picture, frames=15)
    box.camera.play(cards, "LO", (1200, 360), (780, 420))
    box.live.switch_camera(on=False)
    assert box.played == ["EA", "HK", "LO"]


@pytest.mark.parametrize("restart", [False, True])
def test_cards_that_still_lie_there_count_once_when_it_is_switched_on_again(box, folder, restart):
    box.switch_on()
    cards = box.play_two_cards()
    box.live.switch_camera(on=False)
    with closing(SimulatedBox(folder.path, box.camera) if restart else box) as box:
        box.switch_on()
        box.camera.play(cards, "LO", (1200, 360), (780, 420))
        box.live.switch_camera(on=False)
        assert box.played == ["EA", "HK", "LO"]


def test_a_lost_camera_can_be_switched_off(box):
    box.camera.plugged_in = False
    box.live.switch_camera(on=True)
    until(lambda: box.live.snapshot.camera == "lost")
    assert box.live.switch_camera(on=False).camera == "off"


def test_a_hung_driver_is_shown_as_lost_and_then_left_to_the_watchdog(box):
    box.switch_on()
    box.camera.answers.clear()
    until(lambda: box.wait() and box.live.snapshot.camera == "lost")
    tell(box.live, GAME[:3])
    assert len(box.played) == 2
    assert not box.wait(60)


@pytest.mark.parametrize("part", ["MotionGate.feed", "Tracker"])
def test_a_camera_thread_that_fails_is_shown_and_is_bad_health(box, monkeypatch, part):
    with monkeypatch.context() as patch:
        patch.setattr(f"{camera_feed.__name__}.{part}", None)
        box.live.switch_camera(on=True)
        box.feed.join()
    assert box.live.snapshot.camera == "lost"
    assert not box.wait()
    box.switch_on()
    assert box.wait()


def test_a_frame_that_cannot_be_processed_is_bad_health(box):
    box.switch_on()
    box.camera.picture = np.zeros((0, 0, 3), np.uint8)
    box.feed.join()
    assert (box.live.snapshot.camera, box.wait()) == ("lost", False)


def test_darkness_is_told_of_while_it_lasts(box):
    box.switch_on()
    box.camera.show(bare_table() // 10)
    box.wait()
    assert not box.live.snapshot.notices  # it may be only an arm
    box.wait()
    box.wait()
    assert box.live.snapshot.notices == {"dark"}
    box.camera.show(bare_table())
    box.wait()
    assert not box.live.snapshot.notices


def test_a_camera_that_was_moved_while_it_was_off_is_noticed_but_a_bump_is_followed(box, folder):
    laid = boxes_at(BEFORE_THE_SEATS.values())
    Calibration.from_cards(table_with(BEFORE_THE_SEATS), laid).save(folder)
    box.switch_on()

    def notices_under(picture):
        box.camera.show(picture)
        assert all(box.wait(30) for _ in range(3))
        return box.live.snapshot.notices

    pushed = {code: (x + 150, y) for code, (x, y) in BEFORE_THE_SEATS.items()}
    assert notices_under(table_with(pushed) // 2) == set()
    assert notices_under(bare_table()) == set()
    knocked = cv2.warpAffine(bare_table(), np.array([[1.0, 0, 110], [0, 1, 40]]), (1280, 720))
    assert notices_under(knocked) == set()
    for picture, notices in (knocked, {"moved"}), (bare_table(), set()):
        box.live.switch_camera(on=False)
        box.camera.picture = picture
        box.switch_on()
        assert notices_under(picture) == notices


def test_a_covered_camera_is_told_of_until_a_card_is_seen_again(box):
    box.switch_on()
    box.camera.show(bare_table(), frames=50)
    cloth = cv2.resize(bare_table(seed=5)[::-40, ::-40], (1280, 720)) * 2
    box.camera.show(cloth, frames=45)
    until(lambda: box.wait() and box.live.snapshot.notices == {"covered"})
    box.camera.show(bare_table(), frames=45)
    box.play_two_cards()
    until(lambda: box.wait() and not box.live.snapshot.notices)


def test_a_damaged_set_up_asks_for_a_new_one(box, folder):
    (folder.path / "camera.json").write_text('{"version": 1, "area": 3}')
    box.switch_on()
    box.wait(30)
    assert box.live.snapshot.notices == {"moved"}


def test_a_camera_that_is_behind_with_its_reading_can_be_switched_off_and_on(box, monkeypatch):
    monkeypatch.setattr("kiebitz.table.live.camera_feed._STOP_TIMEOUT_SECONDS", 1)
    box.feed.report_to(lambda _seen, _now, last: time.sleep(2 * last), lambda _: None)
    box.feed.start()
    box.camera.show(bare_table(), frames=15)
    box.feed.stop()
    box.feed.start()
    assert box.feed.start_count == 2
