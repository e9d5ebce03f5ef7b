"""Text as people's editors save it."""

import codecs
import json
import re

# Notepad and Excel save umlauts as Windows-1252, in bytes that are no UTF-8.
_OR_WINDOWS_1252 = "kiebitz.windows-1252"
codecs.register_error(
    _OR_WINDOWS_1252,
    lambda error: (error.object[error.start : error.end].decode("cp1252", "replace"), error.end),  # type: ignore[attr-defined]
)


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
