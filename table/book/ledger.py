"""Entries in their order. Old ones are hardly ever read, so they are kept packed."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

from kiebitz.table.book.entries import Entry

_BUNDLE = 256


class _Bundle(NamedTuple):
    """Never stored or sent anywhere, so that it may be a pickle."""

    size: int
    packed: bytes

    @classmethod
    def of(cls, entries: tuple[Entry, ...]) -> _Bundle:
        return cls(len(entries), zlib.compress(pickle.dumps(entries)))

    def unpacked(self) -> tuple[Entry, ...]:
        return tuple(pickle.loads(zlib.decompress(self.packed)))


@dataclass(frozen=True, slots=True, eq=False)
class Ledger(Sequence[Entry]):
    _loose: tuple[Entry, ...] = ()
    _bundles: tuple[_Bundle, ...] = ()

    def followed_by(self, entries: Iterable[Entry]) -> Ledger:
        loose, bundles = (*self._loose, *entries), self._bundles
        while len(loose) >= 2 * _BUNDLE:
            loose, bundles = loose[_BUNDLE:], (*bundles, _Bundle.of(loose[:_BUNDLE]))
        return Ledger(loose, bundles)

    def packed(self) -> Ledger:
        return Ledger((), (*self._bundles, _Bundle.of(self._loose))) if self._loose else self

    def __len__(self) -> int:
        return sum(bundle.size for bundle in self._bundles) + len(self._loose)

    def __iter__(self) -> Iterator[Entry]:
        for bundle in self._bundles:
            yield from bundle.unpacked()
        yield from self._loose

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @overload
    def __getitem__(self, index: int) -> Entry: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Entry, ...]: ...

    def __getitem__(self, index: int | slice) -> Entry | tuple[Entry, ...]:
        places = range(len(self))[index]
        return self._at(places) if isinstance(places, int) else tuple(map(self._at, places))

    def _at(self, place: int) -> Entry:
        for bundle in self._bundles:
            if place < bundle.size:
                return bundle.unpacked()[place]
            place -= bundle.size
        return self._loose[place]
