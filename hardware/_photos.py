"""Photos as people bring them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from kiebitz.hardware._frame import Picture

MOST_PIXELS = 64_000_000


class PhotoError(Exception):
    """A file is no picture that we can use. The message is meant for the user."""


def load_photo(path: Path) -> Picture:
    """The photo the right way up, as BGR. What is transparent in it becomes white."""
    too_large = PhotoError(f"{path}: larger than {MOST_PIXELS // 1_000_000} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return cv2.cvtColor(np.asarray(_as_rgb(image)), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        cause = "not a picture" if path.stat().st_size else "the file is empty"
        raise PhotoError(f"{path}: {cause}") from None
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "the picture is cut off or damaged"
        raise PhotoError(f"{path}: {cause}") from None


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
