"""Whether a video file is as long as it says. FFmpeg plays a cut-off one without complaint."""

import os
from typing import BinaryIO

_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"moof")
_MATROSKA = b"\x1a\x45\xdf\xa3"


def is_cut_off(file: BinaryIO) -> bool:
    """Knows MP4, QuickTime, AVI, Matroska and WebM. Other formats state no length."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(12)
    if head[4:8] in _MP4_BOXES:
        return _mp4_end(file) > size
    if head.startswith(b"RIFF") and head[4:8] != b"\xff" * 4:
        return 8 + int.from_bytes(head[4:8], "little") > size
    return head.startswith(_MATROSKA) and _matroska_end(file) > size


def _mp4_end(file: BinaryIO) -> int:
    """Where the last box that matters ends. Phones append data of their own after it."""
    start = end = file.seek(0)
    while len(box := file.read(16)) >= 8:
        length = int.from_bytes(box[:4])
        if length == 1:  # too long for 32 bits
            length = int.from_bytes(box[8:])
        if not 8 <= length < 2**48:
            break
        if box[4:8] in _MP4_BOXES:
            end = start + length
        start = file.seek(start + length)
    return end


def _matroska_end(file: BinaryIO) -> int:
    """Where the header and the one segment after it end; 0 for a stream, which cannot know."""
    end = 0
    for _ in ("header", "segment"):
        file.seek(end + 4)
        field = file.read(8).ljust(8, b"\0")
        width = 9 - field[0].bit_length()  # told by the leading zeros
        unknown = 2 ** (7 * width) - 1
        length = int.from_bytes(field[:width]) & unknown
        if length == unknown or (width > 7 and length >= 2**48):
            return 0
        end += 4 + width + length
    return end
