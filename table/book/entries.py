"""What the journal holds, and how it is written down. docs/storage.md describes the format."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from kiebitz.engine import (
    BAVARIAN,
    Call,
    Ending,
    Opening,
    Outcome,
    read_call,
    switches_of,
    with_switches,
    write_call,
)

CAMERA = "camera"
DERIVED = "clerk"  # the origin of what follows from other entries: see derived.py

Verb: TypeAlias = Literal["say", "undo", "redo"]
# The last two ask for the winner and the points at once: `unseen` if too little was seen.
Topic: TypeAlias = Literal["card", "winner", "points", "unseen"]


@dataclass(frozen=True, slots=True)
class InGame:
    """The id of the game that a hand counts for. It goes before the opening's `first`."""

    game: int


@dataclass(frozen=True, slots=True)
class Abandoned:
    """The table has left the game with this id short of the target: unscored, or as it stands."""

    game: int
    as_it_stands: bool = False


@dataclass(frozen=True, slots=True)
class Present:
    """Who is here to play from this hand on, at the table or waiting for a seat."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Struck:
    """The hand does not count. Its calls stay, so that it can be brought back."""


@dataclass(frozen=True, slots=True)
class Question:
    """The referee's doubt. An answer replaces the entry whose evidence has the key `about`."""

    topic: Topic
    answers: tuple[Call, ...]
    about: str


Fact: TypeAlias = Opening | InGame | Call | Outcome | Question | Struck | Abandoned | Present


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why the referee made an entry. `key` is its own name for it, which corrections keep.

    `seen` is how the card in the `picture` was read. It is kept as the journal's JSON, which
    takes a third of the memory, since every entry stays in memory all evening.
    """

    key: str
    unsure: bool = False
    picture: str | None = None
    seen: str = "{}"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Change:
    """An entry still to be made. With `slot` it replaces what stands there."""

    hand: int
    time: float
    fact: Fact | None
    slot: int | None = None
    evidence: Evidence | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the journal.

    `slot` is the `seq` of the entry that first took this place, so a correction names what it
    replaces. A `fact` of `None` strikes it out. Entries that one tap made share a `step`.
    """

    seq: int
    step: int
    hand: int
    slot: int
    time: float
    origin: str
    verb: Verb
    fact: Fact | None
    evidence: Evidence | None = None

    @property
    def call(self) -> Call | None:
        return self.fact if isinstance(self.fact, Call) else None

    @property
    def by_people(self) -> bool:
        return self.origin not in (CAMERA, DERIVED)

    def changed_to(self, fact: Fact | None) -> Change:
        return Change(self.hand, self.time, fact, self.slot, self.evidence)


def write_fact(fact: Fact | None) -> dict[str, Any] | None:
    match fact:
        case None:
            return None
        case Opening(rules, names, dealer, first):
            return {"open": switches_of(rules), "names": names, "dealer": dealer, "first": first}
        case Outcome():
            return {"close": asdict(fact)}
        case Question(topic, answers, about):
            return {"ask": topic, "answers": list(map(write_call, answers)), "about": about}
        case InGame(game):
            return {"game": game}
        case Abandoned(game, as_it_stands):
            return {"abandoned": game} | ({"as_it_stands": True} if as_it_stands else {})
        case Present(names):
            return {"present": names}
        case Struck():
            return {"struck": True}
        case _:
            return write_call(fact)


def read_fact(written: dict[str, Any] | None) -> Fact | None:
    match written:
        case None:
            return None
        case {"open": switches, "names": names, "dealer": dealer, "first": first}:
            return Opening(with_switches(BAVARIAN, switches), tuple(names), dealer, first)
        case {"close": {"side": side, "points": points, "ending": ending}}:
            return Outcome(side, points, Ending(ending))
        case {"ask": topic, "answers": answers, "about": about}:
            return Question(topic, tuple(map(read_call, answers)), about)
        case {"game": int(game)}:
            return InGame(game)
        case {"abandoned": int(game)}:
            return Abandoned(game, written.get("as_it_stands", False))
        case {"present": list(names)}:
            return Present(tuple(names))
        case {"struck": True}:
            return Struck()
        case _:
            return read_call(written)


def write_evidence(evidence: Evidence | None) -> dict[str, Any] | None:
    if evidence is None:
        return None
    written: dict[str, Any] = {"key": evidence.key, "unsure": evidence.unsure}
    if evidence.picture:
        written["seen"] = {"id": evidence.picture, **json.loads(evidence.seen)}
    return written


def read_evidence(written: dict[str, Any] | None) -> Evidence | None:
    if written is None:
        return None
    seen = dict(written.get("seen", {}))
    return Evidence(written["key"], written["unsure"], seen.pop("id", None), compact(seen))
