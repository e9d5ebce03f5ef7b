import struct
import sys
import tracemalloc
import zlib
from io import BytesIO

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageOps

from kiebitz.hardware import PhotoError, decode_photo, load_photo, photos

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (150, 200, 3), np.uint8))


def encoded(image, kind, orientation=1):
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    image.save(file, kind, exif=exif)
    return file.getvalue()


def heic(colour):
    file = BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (96, 64), colour)).save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 10))
def test_a_photo_comes_the_right_way_up(kind, orientation):
    data = encoded(NOISE, kind, orientation)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(BytesIO(data))))
    assert np.array_equal(decode_photo(data, "a"), upright[..., ::-1])


@pytest.mark.parametrize(
    ("mode", "colour", "bgr"),
    [
        ("RGBA", (200, 0, 0, 0), [255, 255, 255]),
        ("RGBA", (200, 0, 0, 255), [0, 0, 200]),
        ("L", 90, [90, 90, 90]),
        ("LA", (90, 0), [255, 255, 255]),
        ("I;16", 90 * 256, [90, 90, 90]),
        ("P", (200, 0, 0), [0, 0, 200]),
    ],
)
def test_alpha_grey_and_palettes_become_plain_colour(mode, colour, bgr):
    data = encoded(Image.new(mode, (40, 20), colour), "PNG")
    assert decode_photo(data, "a")[5, 5].tolist() == bgr
    assert decode_photo(data, "a", longest=20)[5, 5].tolist() == bgr


def test_a_name_may_have_umlauts(tmp_path):
    path = tmp_path / "Schöne Grüße 🍺.png"
    NOISE.save(path)
    assert load_photo(path).shape == (150, 200, 3)


def test_heic_is_read():
    assert decode_photo(heic((200, 30, 30)), "a.heic")[9, 9] == pytest.approx([30, 30, 200], abs=6)


def test_heic_without_the_extra_says_what_to_install(monkeypatch):
    data = heic("red")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    monkeypatch.setattr(photos, "_can_read_heic", photos._can_read_heic.__wrapped__)
    with pytest.raises(PhotoError, match=r"^a\.heic: HEIC needs the `heic` extra"):
        decode_photo(data, "a.heic")


def test_a_large_photo_is_copied_only_once():
    data = encoded(Image.new("RGB", (2000, 3000)), "JPEG", orientation=6)
    tracemalloc.start()
    picture = decode_photo(data, "a")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.3 * picture.nbytes


def test_a_photo_can_be_shrunk_as_it_is_read_but_is_never_enlarged():
    data = encoded(NOISE, "JPEG", orientation=6)
    assert decode_photo(data, "a", longest=40).shape == (40, 30, 3)
    assert decode_photo(data, "a", longest=400).shape == (200, 150, 3)


def header_alone(kind, width, height):
    """A small picture that claims to be of that size."""
    data = bytearray(encoded(NOISE, kind))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", width, height)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    else:
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    return bytes(data)


@pytest.mark.parametrize(
    ("kind", "size", "cause"),
    [
        ("JPEG", (8001, 8001), "larger than 64 megapixels"),
        ("PNG", (60_000, 60_000), "larger than 64 megapixels"),
        ("PNG", (8000, 8000), "8000×8000 is larger than 36 megapixels"),
        ("PNG", (1, 1), "1×1 is too small: each side needs 16 pixels"),
        ("PNG", (2, 16_000_000), "too small"),
        ("JPEG", (60_000, 1000), "too narrow: one side may be 10 times the other at most"),
    ],
)
def test_an_absurd_size_is_refused_from_the_header_alone(kind, size, cause):
    with pytest.raises(PhotoError, match=cause):
        decode_photo(header_alone(kind, *size), "a")


def test_a_phone_s_photo_of_fifty_megapixels_is_read():
    data = encoded(Image.new("L", (8192, 6144)), "JPEG")
    assert decode_photo(data, "a", longest=2048).shape == (1536, 2048, 3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"Sepp 11, Resi 6", "not a picture"),
        (encoded(NOISE, "JPEG")[:4000], "the picture is cut off or damaged"),
        (encoded(NOISE, "PNG")[:4000], "the picture is cut off or damaged"),
        (heic("red")[:-20], "the picture is cut off or damaged"),
    ],
    ids=["empty", "text", "jpeg", "png", "heic"],
)
def test_what_is_no_whole_picture_gets_one_line(data, cause, capfd):
    with pytest.raises(PhotoError, match=f"^upload: {cause}$"):
        decode_photo(data, "upload")
    assert capfd.readouterr().err == ""


def test_a_missing_photo_is_named(tmp_path):
    with pytest.raises(PhotoError, match=r"gone\.jpg: No such file"):
        load_photo(tmp_path / "gone.jpg")
