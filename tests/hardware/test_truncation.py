"""The check rests on how FFmpeg behaves, so these also guard against a change in it."""

from io import BytesIO
from types import SimpleNamespace

import av
import numpy as np
import pytest

from kiebitz.hardware import CameraError, VideoFile
from kiebitz.hardware.truncation import is_cut_off

STATING_THEIR_LENGTH = {
    "mp4": ("mp4", {}),
    "mp4, index first": ("mp4", {"movflags": "faststart"}),
    "mp4 in fragments": ("mp4", {"movflags": "frag_keyframe+empty_moov+skip_trailer"}),
    "mp4 for streaming": ("mp4", {"movflags": "dash+global_sidx+skip_trailer"}),
    "mov": ("mov", {}),
    "avi": ("avi", {}),
    "mkv": ("matroska", {}),
    "mkv, index first": ("matroska", {"reserve_index_space": "500"}),
}


def encode(target, kind, options=None):
    """Twenty frames of noise in H.264, each of which fills many MPEG-TS packets."""
    with av.open(target, "w", kind, options=options) as video:
        stream = video.add_stream("libx264", 10, {"g": "8", "threads": "1"})
        stream.width, stream.height = 96, 64
        for picture in np.random.default_rng(0).integers(0, 256, (20, 64, 96, 3), np.uint8):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        video.mux(stream.encode())


@pytest.fixture
def encoded(tmp_path):
    def content(kind, options=None):
        encode(str(tmp_path / "whole"), kind, options)
        return (tmp_path / "whole").read_bytes()

    return content


def frame_starts(content):
    with av.open(BytesIO(content)) as video:
        return [packet.pos for packet in video.demux() if packet.size]


@pytest.mark.parametrize("layout", STATING_THEIR_LENGTH)
def test_a_file_that_states_its_length_is_cut_off_wherever_it_is_cut(encoded, layout):
    content = encoded(*STATING_THEIR_LENGTH[layout])
    ends = [-1, -7, -60, -300, len(content) // 2, *frame_starts(content)[-3:]]
    assert [end for end in ends if not is_cut_off(BytesIO(content[:end]))] == []


@pytest.mark.parametrize("layout", STATING_THEIR_LENGTH)
def test_a_whole_file_passes_with_trailing_data_and_with_tags_in_latin_1(encoded, layout):
    content = encoded(*STATING_THEIR_LENGTH[layout])
    assert not is_cut_off(BytesIO(content))
    assert not is_cut_off(BytesIO(content + b"the maker's own notes"))
    assert not is_cut_off(BytesIO(content.replace(b"Lavf", b"L\xe4vf")))


def test_an_mp4_that_ends_in_the_header_of_a_fragment_is_cut_off(encoded):
    content = encoded(*STATING_THEIR_LENGTH["mp4 in fragments"])
    ends = range(content.rindex(b"moof") + 4, content.rindex(b"mdat") + 4, 5)
    assert [end for end in ends if not is_cut_off(BytesIO(content[:end]))] == []


@pytest.mark.parametrize("kind", ["avi", "matroska", "mpegts", "h264"])
def test_a_stream_that_was_written_to_a_pipe_gives_all_its_frames(tmp_path, kind):
    with (path := tmp_path / "stream").open("wb") as file:
        encode(SimpleNamespace(write=file.write), kind)
    assert len(list(VideoFile(path).frames())) == 20


@pytest.mark.parametrize("into_the_frame", [100, 188, 3 * 188])
def test_mpeg_ts_that_ends_within_a_packet_or_a_frame_is_refused(encoded, tmp_path, into_the_frame):
    content = encoded("mpegts")
    (path := tmp_path / "game.ts").write_bytes(
        content[: frame_starts(content)[12] + into_the_frame]
    )
    with pytest.raises(CameraError, match="the video is cut off"):
        VideoFile(path)


def test_mpeg_ts_may_begin_within_a_packet(encoded):
    assert not is_cut_off(BytesIO(encoded("mpegts")[100:]))
