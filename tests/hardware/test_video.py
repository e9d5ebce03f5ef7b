import itertools
import struct
import subprocess
import sys

import cv2
import numpy as np
import pytest

from kiebitz.hardware import CameraError, VideoFile


def record(path, count=20, fps=10):
    """Noise, so that the frames outweigh the headers, with a white top left corner."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, (96, 64))
    for picture in np.random.default_rng(0).integers(0, 90, (count, 64, 96, 3), np.uint8):
        picture[:16, :16] = 255
        writer.write(picture)
    writer.release()
    return path


def overwrite(path, box, offset, data):
    content = bytearray(path.read_bytes())
    start = content.rindex(box) + offset
    content[start : start + len(data)] = data
    path.write_bytes(content)


def times(video):
    return [frame.time for frame in video.frames()]


@pytest.fixture
def refusal(capfd):
    def cause(path):
        with pytest.raises(CameraError) as refused:
            times(VideoFile(path))
        assert capfd.readouterr() == ("", "")
        return str(refused.value).removeprefix(f"{path}: ")

    return cause


@pytest.mark.parametrize("suffix", ["mp4", "mov", "avi", "mkv"])
def test_frames_carry_their_time_in_the_file(tmp_path, suffix):
    video = VideoFile(record(tmp_path / f"game.{suffix}"))
    assert (video.size, video.seconds) == ((96, 64), pytest.approx(2))
    assert times(video) == times(video) == pytest.approx(np.arange(20) / 10)


def test_a_variable_frame_rate_keeps_true_time(tmp_path):
    path = record(tmp_path / "game.mp4")
    content = bytearray(path.read_bytes())
    at = content.rindex(b"stts")
    [step] = struct.unpack_from(">I", content, at + 16)
    # Ten frames at half the distance and ten at one and a half: the table grows by one row.
    content[at + 8 : at + 20] = struct.pack(">5I", 2, 10, step // 2, 10, step * 3 // 2)
    for box in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stts"):
        start = content.rindex(box, 0, at + 4) - 4
        struct.pack_into(">I", content, start, struct.unpack_from(">I", content, start)[0] + 8)
    path.write_bytes(content)
    assert np.diff(times(VideoFile(path))) == pytest.approx([0.05] * 10 + [0.15] * 9)


def test_sixty_frames_a_second_are_thinned_to_thirty(tmp_path):
    assert times(VideoFile(record(tmp_path / "a.mp4", fps=60))) == pytest.approx(np.arange(10) / 30)


def test_upright_phone_video_comes_the_right_way_up(tmp_path):
    path = record(tmp_path / "phone.mp4")
    overwrite(path, b"tkhd", 44, struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0))
    video = VideoFile(path)
    picture = next(video.frames()).picture
    assert (video.size, picture.shape) == ((64, 96), (96, 64, 3))
    assert picture[:12, -12:].min() > 200


def test_a_clock_paces_and_stamps_the_frames(tmp_path, monkeypatch):
    naps = [500.0]
    monkeypatch.setattr("time.sleep", lambda seconds: naps.append(seconds + 1e-6))
    video = VideoFile(record(tmp_path / "game.mp4"), clock=lambda: sum(naps))
    assert times(video) == pytest.approx(500 + np.arange(20) / 10, abs=1e-3)


@pytest.mark.parametrize("name", ["Schöne Grüße 🍺.mp4", "100%d.mp4", "concat:a.mp4", "no suffix"])
def test_any_name_will_do(tmp_path, name):
    assert len(times(VideoFile(record(tmp_path / "a.mp4").rename(tmp_path / name)))) == 20


def test_what_a_phone_appends_does_no_harm(tmp_path):
    path = record(tmp_path / "phone.mp4")
    path.write_bytes(path.read_bytes() + b"the maker's own notes")
    assert len(times(VideoFile(path))) == 20


def test_frames_that_are_kept_stay_as_they_were(tmp_path):
    first, second = itertools.islice(VideoFile(record(tmp_path / "a.mp4")).frames(), 2)
    assert not np.array_equal(first.picture, second.picture)


@pytest.mark.parametrize("suffix", ["mp4", "mov", "avi", "mkv"])
def test_a_cut_off_video_is_refused(tmp_path, suffix, refusal):
    path = record(tmp_path / f"game.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert refusal(path) == "the video is cut off"


def test_a_video_whose_second_half_is_lost_is_refused_there(tmp_path, refusal):
    path = record(tmp_path / "game.mkv", count=200, fps=1)
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))
    assert refusal(path) in {f"the video is damaged after {s} of 200 s" for s in range(95, 105)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"Sepp 11, Resi 6\n" * 500, "not a video, or a damaged one"),
        (cv2.imencode(".png", np.zeros((64, 64), np.uint8))[1], "a single picture, not a video"),
    ],
    ids=["empty", "text", "picture"],
)
def test_what_is_no_video_gets_one_line(tmp_path, content, cause, refusal):
    (path := tmp_path / "game.txt").write_bytes(content)
    assert refusal(path) == cause


def test_a_missing_file_and_a_folder_are_refused(tmp_path, refusal):
    assert refusal(tmp_path / "gone.mp4") == "No such file or directory"
    assert refusal(tmp_path) == "Is a directory"


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((4096, 2320), "4096×2320 is larger than 4K (4096×2304 pixels)"),
        ((4096, 2), "4096×2 is too small: each side needs 32 pixels"),
        ((16, 16), "16×16 is too small: each side needs 32 pixels"),
        ((64, 4096), "64×4096 is too narrow: one side may be 4 times the other at most"),
    ],
)
def test_an_absurd_size_is_refused(tmp_path, size, cause, refusal):
    path = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, size)
    for _ in range(2):
        writer.write(np.zeros((*size[::-1], 3), np.uint8))
    writer.release()
    assert refusal(path) == cause


def test_pyav_is_not_loaded_until_a_video_is_opened():
    code = "import sys, kiebitz.hardware; sys.exit('av' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
