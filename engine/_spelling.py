"""Cards, suits and ranks as people write them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from kiebitz.engine._cards import BY_CODE, RANKS, Card, Rank, Suit

T = TypeVar("T")

_SUITS = {
    Suit.ACORNS: "E Eichel Eicheln Oachl Oachel acorn acorns",
    Suit.LEAVES: "L G Laub Gras Grün Blatt leaf leaves",
    Suit.HEARTS: "H Herz Herzen Rot heart hearts",
    Suit.BELLS: "S Schellen Schelln Schell Schelle bell bells",
}
_RANKS = {
    Rank.ACE: "A Sau Ass As Daus ace",
    Rank.KING: "K König Konig Kini king",
    Rank.OBER: "O Ober",
    Rank.UNTER: "U Unter",
    Rank.TEN: "10 10er Zehn Zehner ten",
    Rank.NINE: "9 9er Neun Neuner nine",
    Rank.EIGHT: "8 8er Acht Achter eight",
    Rank.SEVEN: "7 7er Sieben Siebener Siebner seven",
    Rank.SIX: "6 6er Sechs Sechser six",
    Rank.WELI: "W Weli Welli",
}
_NICKNAMES = {
    "HK": "Maxi Max Martl",
    "S7": "Belli Belle",
    "E7": "Spitz Soacher",
    "S6": "Weli Welli",
}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class BadInput(ValueError):
    """Something written cannot be understood. The message names the cause."""


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _plain(word: str) -> str:
    folded = unicodedata.normalize("NFKC", word).casefold().translate(_UMLAUTS)
    return re.sub(r"[\s_\-\u2010-\u2015\u200b\ufeff]+", "", folded)


class Vocabulary(Generic[T]):
    """Known words. Case, spaces, hyphens and the spelling of umlauts do not matter."""

    def __init__(self, kind: str, words: Mapping[str, T]) -> None:
        self._kind, self._exact = kind, dict(words)
        self._spellings = {_plain(word): word for word in reversed(self._exact)}

    def get(self, word: str) -> T | None:
        return self._exact.get(
            word if word in self._exact else self._spellings.get(_plain(word), "")
        )

    def nearest(self, word: str, cutoff: float = 0.5) -> str | None:
        close = difflib.get_close_matches(_plain(word[:40]), self._spellings, 1, cutoff)
        return self._spellings[close[0]] if close else None

    def read(self, word: object) -> T:
        if isinstance(word, bool) or not isinstance(word, str | int):
            raise BadInput(f"{quoted(word)} is no {self._kind}")
        if (meaning := self.get(str(word))) is None:
            raise BadInput(f"unknown {self._kind} {quoted(word)}; {self._advice(str(word))}")
        return meaning

    def _advice(self, word: str) -> str:
        if nearest := self.nearest(word):
            return f"did you mean {nearest!r}?"
        usual: dict[T, str] = {}
        for spelling, meaning in self._exact.items():
            usual.setdefault(meaning, spelling)
        known = list(usual.values())
        return f"known are {', '.join(known if len(known) < 16 else [*known[:5], '...'])}"


def _spread(names: Mapping[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, words in names.items() for word in words.split()}


def _card_names() -> Iterable[tuple[str, Card]]:
    yield from BY_CODE.items()
    yield from ((name, BY_CODE[code]) for name, code in _spread(_NICKNAMES).items())
    for suit_name, suit in _spread(_SUITS).items():
        for rank_name, rank in _spread(_RANKS).items():
            if rank in RANKS:
                yield f"{suit_name} {rank_name}", Card(suit, rank)
                if len(suit_name) > 1:
                    yield f"{rank_name} {suit_name}", Card(suit, rank)
                    yield f"{rank_name} of {suit_name}", Card(suit, rank)


_CARD_WORDS = Vocabulary("card", dict(_card_names()))
_SUIT_WORDS = Vocabulary("suit", _spread(_SUITS))
_RANK_WORDS = Vocabulary("Schlag", _spread(_RANKS))


def read_card(word: object) -> Card:
    """The card meant by `HK`, `hk`, `Herz König`, `Gras-Sau`, `Schelln 7`, `Weli` or `Maxi`."""
    return _CARD_WORDS.read(word)


def is_card(word: str) -> bool:
    return _CARD_WORDS.get(word) is not None


def read_suit(word: object) -> Suit:
    """The suit meant by `L`, `Gras`, `Laub` or `leaves`."""
    return _SUIT_WORDS.read(word)


def read_schlag(word: object) -> Rank:
    """The Schlag meant by `9`, `Neuner`, `Sau` or `Weli`."""
    return _RANK_WORDS.read(word)


def read_number(value: object, name: str, lowest: int, highest: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,9}(\.0+)?\s*", value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or value % 1 != 0:
        raise BadInput(f"{name} must be a whole number, not {quoted(value)}")
    if not lowest <= value <= highest:
        raise BadInput(f"{name} must be from {lowest} to {highest}, not {quoted(int(value))}")
    return int(value)


def read_flag(value: object, name: str) -> bool:
    word = str(value).strip().casefold()
    if word in ("true", "yes", "on", "ja", "1"):
        return True
    if word in ("false", "no", "off", "nein", "0"):
        return False
    raise BadInput(f"{name} must be true or false, not {quoted(value)}")
