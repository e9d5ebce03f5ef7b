import pickle
from contextlib import closing

import cv2
from commands import kiebitz
from simulated_box import GAME, OPENING, SimulatedBox, bare_table, table_with, tell, until

from kiebitz.table.live.housekeeping import PICTURE_LIFETIME_SECONDS, PLAYERS_IDLE_SECONDS
from kiebitz.table.storage import rescue_journal


def test_the_camera_is_off_until_the_players_start_it_also_after_a_restart(box, folder):
    box.wait()
    assert (box.camera.count, box.live.snapshot.camera) == (0, "off")
    box.switch_on()
    with closing(SimulatedBox(folder.path)) as restarted:
        restarted.wait()
        assert (restarted.camera.count, restarted.live.snapshot.camera) == (0, "off")


def test_it_goes_off_when_nobody_plays_even_if_guests_still_move(box):
    box.switch_on()
    box.wait()
    box.wait(PLAYERS_IDLE_SECONDS - 60)
    tell(box.live, GAME[:1])
    box.wait()
    box.wait(PLAYERS_IDLE_SECONDS - 60)
    assert box.live.snapshot.camera == "seeing"

    box.camera.show(cv2.circle(bare_table().copy(), (640, 360), 120, (230, 230, 230), -1))
    box.wait(60)
    assert (box.live.snapshot.camera, box.camera.running, box.feed.latest) == ("off", False, None)


def test_only_crops_of_played_cards_are_kept_and_the_book_holds_only_their_names(box):
    box.switch_on()
    cards = box.play_two_cards()
    box.camera.show(table_with(cards | {"LO": (1150, 360)}), frames=15)  # shown to a partner
    box.live.switch_camera(on=False)
    assert [cv2.imread(str(path)).shape for path in box.pictures] == [(224, 128, 3)] * 2
    in_memory = pickle.dumps(tuple(box.live.snapshot.book.entries))
    for path in box.pictures:
        assert path.stem.encode() in in_memory
        assert path.read_bytes() not in in_memory


def test_pictures_go_when_the_next_evening_starts(box):
    box.switch_on()
    box.play_two_cards()
    assert box.pictures
    box.live.new_evening(OPENING)
    assert not box.pictures


def test_pictures_go_after_twelve_running_hours_even_across_a_restart(box, folder):
    box.switch_on()
    box.play_two_cards()
    box.live.switch_camera(on=False)
    box.wait(PICTURE_LIFETIME_SECONDS / 2)
    with closing(SimulatedBox(folder.path)) as restarted:
        restarted.wait(PICTURE_LIFETIME_SECONDS / 2 - 600)
        assert restarted.pictures
        restarted.wait(600)
        assert not restarted.pictures
        assert restarted.played == ["EA", "HK"]


def test_pictures_of_unknown_age_go(box, folder):
    box.switch_on()
    box.play_two_cards()
    (folder.path / "pictures.json").write_text("{")
    with closing(SimulatedBox(folder.path)) as restarted:
        restarted.wait()
    assert not box.pictures


def test_a_forgotten_evening_leaves_no_byte_of_itself(box, folder):
    box.switch_on()
    box.play_two_cards()
    rescue_journal(folder, 1)

    def traces():
        files = (path for path in folder.path.rglob("*") if path.is_file())
        return [path for path in files if path.suffix == ".jpg" or b"Vroni" in path.read_bytes()]

    assert len(traces()) == 4
    snapshot = box.live.forget(1)
    assert traces() == []
    assert (folder.evenings(), snapshot.book.last.opening.names, box.played) == ([2], (), [])
    until(lambda: not box.camera.running)


def test_forgetting_an_earlier_evening_leaves_the_running_one(start, folder):
    live = start()
    live.new_evening(OPENING)
    tell(live, GAME[:5])
    book = live.snapshot.book
    assert live.forget(1).book is book
    assert folder.evenings() == [2]


def test_onnx_runtime_does_not_report_to_its_maker(tmp_path, monkeypatch):
    """With its telemetry on, it begins by storing an id for the device."""
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    assert "both load" in kiebitz("doctor", "--source", "none").stdout
    assert list(tmp_path.iterdir()) == []
