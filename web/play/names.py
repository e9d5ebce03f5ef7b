"""Players' names as they are typed: what is kept of one, and when two count as the same."""

import unicodedata
from collections.abc import Iterable

import regex

# Controls, and the marks that would turn the rest of a line around.
_UNWANTED = regex.compile(r"[\p{Cc}\u202a-\u202e\u2066-\u2069]")
# Unicode does not count the empty Braille cell and the null notehead as ignorable.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800\U0001d159]")
# The tags of a region's flag cannot be seen, but they decide which flag is.
_FLAG_OR_INVISIBLE = regex.compile(
    rf"(\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f)|{_INVISIBLE.pattern}"
)


def tidy_name(name: str) -> str:
    """One line of text. Joiners stay, since emoji and some scripts need them."""
    return _UNWANTED.sub("", " ".join(unicodedata.normalize("NFC", name).split())).strip()


def is_invisible(name: str) -> bool:
    """Whether something was typed of which nothing would show."""
    return bool(name) and not _appearance(name)


def any_look_alike(names: Iterable[str]) -> bool:
    """Whether two of the names differ only in what cannot be seen, or in a letter's form."""
    appearances = [_appearance(name) for name in names if name]
    return len(set(appearances)) < len(appearances)


def _appearance(name: str) -> str:
    visible = _FLAG_OR_INVISIBLE.sub(r"\1", name)
    return " ".join(unicodedata.normalize("NFKC", visible).split())
