import json
import math
from contextlib import closing

import cv2
import numpy as np
import pytest
from commands import complaint, kiebitz
from server_process import served
from shorthand import announce
from simulated_box import SimulatedBox, bare_table, table_with, tell, until

from kiebitz.engine import Award, Raise
from kiebitz.hardware import VideoFile
from kiebitz.table.live import Recording
from kiebitz.vision.geometry import PlayArea


@pytest.fixture
def box(tmp_path):
    with closing(SimulatedBox(tmp_path / "data")) as box:
        yield box


def test_a_recorded_game_is_a_case_that_score_gets_right(box, tmp_path):
    video = tmp_path / "Spiel: 100%d.mp4"
    recording = Recording(box.live, box.feed, video)
    assert box.live.snapshot.notices == {"recording"}
    box.switch_on()
    tell(box.live, [announce()])
    box.play_two_cards()
    tell(box.live, [Raise(3), Award(1, 11)], first_id=1)
    until(lambda: not box.live.snapshot.notices)  # the filming ends with the game
    assert recording.close()

    case = json.loads(video.with_suffix(".json").read_text())
    assert case["flags"] == "--rules bavarian --dealer 0"
    assert case["seconds"] == pytest.approx(VideoFile(video).seconds, abs=0.01)
    announced, raised, _ = (call["t"] for call in case["calls"])
    assert announced < case["rested"][0] < case["rested"][1] < raised

    calls = "\n".join(map(json.dumps, case["calls"]))
    done = kiebitz("score", video, "--calls", "-", *case["flags"].split(), "--json", stdin=calls)
    [game], [scored] = case["result"]["games"], json.loads(done.stdout)["games"]
    assert scored["score"] == game["score"] == [0, 11]
    assert (
        scored["hands"][0]["tricks"][0]["cards"]
        == game["hands"][0]["tricks"][0]["cards"]
        == ["EA", "HK"]
    )


def test_only_the_play_area_is_filmed_with_the_first_seat_at_the_bottom(box, tmp_path):
    box.feed.aim(PlayArea(seats=(math.pi / 2, 3 * math.pi / 2)))  # seat 0 is at the left
    guest, marker = (255, 0, 0), (0, 255, 0)
    picture = cv2.circle(bare_table().copy(), (120, 360), 110, guest, -1)
    box.camera.picture = cv2.circle(picture, (440, 360), 30, marker, -1)
    recording = Recording(box.live, box.feed, tmp_path / "game.mp4")
    box.switch_on()
    recording.close()
    with closing(VideoFile(tmp_path / "game.mp4").frames()) as frames:
        filmed = next(frames).picture.astype(int)
    assert np.abs(filmed - guest).sum(axis=2).min() > 150
    assert filmed[560, 640] == pytest.approx(marker, abs=20)


def test_forgetting_the_evening_takes_its_film_along(box, tmp_path):
    recording = Recording(box.live, box.feed, tmp_path / "game.mp4")
    box.switch_on()
    box.camera.show(table_with({}))
    tell(box.live, [announce()])
    box.camera.show(table_with({}))
    box.live.forget(1)
    assert not recording.close()
    assert not list(tmp_path.glob("game.*"))


def test_the_command_shows_the_sign_and_films_nothing_until_the_players_start(tmp_path):
    source, video = tmp_path / "source.avi", tmp_path / "game.mp4"
    writer = cv2.VideoWriter(str(source), cv2.VideoWriter.fourcc(*"MJPG"), 15, (64, 48))
    for _ in range(5):
        writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    with served("record", video, "--agreed", "--source", source, "--data", tmp_path) as table:
        assert "Recording" in table.get()
        assert table.stop() == ("Nothing was filmed.\n", "")
    assert not video.exists()


def test_nothing_is_filmed_without_consent_and_nothing_overwritten(tmp_path):
    video = tmp_path / "game.mp4"
    assert "every player must agree" in complaint(kiebitz("record", video, "--data", tmp_path))
    video.with_suffix(".json").touch()
    assert "is there already" in complaint(kiebitz("record", video, "--agreed", "--data", tmp_path))
