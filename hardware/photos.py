"""Reads photos in any common format, orientation and colour mode."""

import warnings
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from kiebitz.hardware.frame import Picture
from kiebitz.hardware.size_limits import PHOTO_LIMITS, UPLOADED_SCAN_LIMITS, SizeLimits

_STRIP_ROWS = 128  # converted at a time
_PIXEL = np.dtype("V3")
_CAMERA_FORMATS = ("JPEG", "MPO", "HEIF")  # MPO is a JPEG with a second picture
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")

# For each EXIF orientation, the view of the upright picture in which it looks as it is stored.
_AS_STORED: dict[int, Callable[[Picture], Picture]] = {
    2: lambda upright: upright[:, ::-1],
    3: lambda upright: upright[::-1, ::-1],
    4: lambda upright: upright[::-1],
    5: lambda upright: upright.swapaxes(0, 1),
    6: lambda upright: np.rot90(upright),
    7: lambda upright: upright[::-1, ::-1].swapaxes(0, 1),
    8: lambda upright: np.rot90(upright, -1),
}


class PhotoError(Exception):
    """A file is no picture that we can use. The message is meant for the user."""


def load_photo(path: Path, longest: int | None = None) -> Picture:
    """The photo the right way up, as BGR. What is transparent in it becomes white.

    `longest` shrinks it to so many pixels a side. A JPEG is then never decoded in full.
    """
    try:
        with path.open("rb") as file:
            return _read(file, str(path), longest, PHOTO_LIMITS)
    except OSError as error:
        raise PhotoError(f"{path}: {error.strerror}") from None


def decode_photo(data: bytes, name: str, longest: int | None = None) -> Picture:
    """Like `load_photo`, for an upload. `name` serves only the error's message."""
    return _read(BytesIO(data), name, longest, UPLOADED_SCAN_LIMITS)


def _read(file: BinaryIO, name: str, longest: int | None, scan_limits: SizeLimits) -> Picture:
    if not (head := file.read(12)):
        raise PhotoError(f"{name}: the file is empty")
    if head[4:8] == b"ftyp" and head[8:] in _HEIC_BRANDS and not _can_read_heic():
        raise PhotoError(f"{name}: HEIC needs the `heic` extra: pip install pillow-heif")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            limits = PHOTO_LIMITS if image.format in _CAMERA_FORMATS else scan_limits
            if fault := limits.fault(*image.size):
                raise PhotoError(f"{name}: {fault}")
            if longest and (scale := longest / max(image.size)) < 1:
                image.draft(None, (int(image.width * scale) or 1, int(image.height * scale) or 1))
                image.thumbnail((longest, longest), Image.Resampling.BOX, reducing_gap=None)
            return _upright(image)
    except Image.DecompressionBombError:
        raise PhotoError(f"{name}: larger than {PHOTO_LIMITS.max_in_words}") from None
    except UnidentifiedImageError:
        raise PhotoError(f"{name}: not a picture") from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError):
        raise PhotoError(f"{name}: the picture is cut off or damaged") from None


@cache
def _can_read_heic() -> bool:
    try:
        import pillow_heif
    except ImportError:
        return False
    pillow_heif.register_heif_opener(thumbnails=False)
    return True


def _upright(image: Image.Image) -> Picture:
    """The image as upright BGR, copied in strips: a whole copy of 48 megapixels takes 190 MB."""
    image.load()  # a TIFF turns itself as it loads
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    width, height = image.size
    on_its_side = orientation in (5, 6, 7, 8)
    upright = np.empty((width, height, 3) if on_its_side else (height, width, 3), np.uint8)
    whole = upright.view(_PIXEL)  # which NumPy turns much quicker than three separate bytes
    stored = _AS_STORED[orientation](whole) if orientation in _AS_STORED else whole
    for top in range(0, height, _STRIP_ROWS):
        strip = _as_rgb(image.crop((0, top, width, min(top + _STRIP_ROWS, height))))
        pixels = np.frombuffer(strip.tobytes("raw", "BGR"), _PIXEL)
        stored[top : top + _STRIP_ROWS] = pixels.reshape(-1, width, 1)
    return upright


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
