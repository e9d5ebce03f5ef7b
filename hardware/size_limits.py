"""The sizes and shapes of picture that are taken. docs/decks.md states them."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class SizeLimits:
    """Recognition scales a picture by its shorter side, so a thin strip would grow enormous."""

    min_side_pixels: int
    max_aspect_ratio: int
    max_pixels: int
    max_in_words: str

    def fault(self, width: int, height: int) -> str | None:
        """What is wrong with a picture of that size, in words for the user."""
        shorter, longer = sorted((width, height))
        if width * height > self.max_pixels:
            cause = f"larger than {self.max_in_words}"
        elif shorter < self.min_side_pixels:
            cause = f"too small: each side needs {self.min_side_pixels} pixels"
        elif longer > self.max_aspect_ratio * shorter:
            cause = f"too narrow: one side may be {self.max_aspect_ratio} times the other at most"
        else:
            return None
        return f"{width}×{height} is {cause}"


FRAME_LIMITS = SizeLimits(32, 4, 4096 * 2304, "4K (4096×2304 pixels)")
PHOTO_LIMITS = SizeLimits(16, 10, 64_000_000, "64 megapixels")
# PNG and the like, which no camera writes, would hold a page for seconds while they decode.
UPLOADED_SCAN_LIMITS = replace(
    PHOTO_LIMITS, max_pixels=36_000_000, max_in_words="36 megapixels (JPEG: 64)"
)
