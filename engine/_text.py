"""Text as people's editors save it."""

import codecs
import json
import re

_OR_WINDOWS_1252 = "kiebitz.windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Notepad and Excel save umlauts so, in bytes that are no UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def decode(data: bytes | str) -> str:
    """The text with plain line ends, quotes and spaces. The one place where bytes become text."""
    if not isinstance(data, str):
        data = data.decode(json.detect_encoding(data), _OR_WINDOWS_1252)
    text = re.sub(r"\r\r?\n?", "\n", data.replace("\ufeff", "").replace("\u00a0", " "))
    # A word processor curls the quotes of a whole line; inside straight ones they are just text.
    curled = r'(?m)^[^"\n]*$'
    if re.search("[“”„]", text):
        text = re.sub(curled, lambda line: re.sub("[“”„]", '"', line[0]), text)
    return text.rstrip("\x1a\x00")
