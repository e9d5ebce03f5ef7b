"""What can be undone and redone. Both are new entries, so the history stays whole."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeAlias

from kiebitz.engine import Concede, Fold, Raise, Take
from kiebitz.table.book.entries import CAMERA, Entry, Fact

Facts: TypeAlias = Callable[[int], Fact | None]  # what stands in a slot

_MOST_STEPS = 200  # steps that can be undone in a row


class Edit(NamedTuple):
    entry: Entry
    replaced: Fact | None


@dataclass(frozen=True, slots=True)
class Step:
    """All that one tap changed, or a raise or an ending that the referee took from the picture."""

    number: int
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Steps:
    undo: Step | None
    redo: Step | None


@dataclass(frozen=True, slots=True)
class UndoHistory:
    """The latest steps that were taken, and those that were taken back since."""

    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()

    def after(self, entries: Sequence[Entry], before: Facts) -> UndoHistory:
        done, undone = list(self.done), list(self.undone)
        facts: dict[int, Fact | None] = {}
        for number, group in groupby(entries, lambda entry: entry.step):
            edits = [Edit(e, facts[e.slot] if e.slot in facts else before(e.slot)) for e in group]
            facts.update((entry.slot, entry.fact) for entry, _ in edits)
            step = Step(number, tuple(filter(_can_be_taken_back, edits)))
            if not step.edits or number == 1:  # the evening's first step seats the players
                continue
            first = step.edits[0].entry
            if first.verb == "undo":
                _move(first.slot, done, undone)
            elif first.verb == "redo":
                _move(first.slot, undone, done)
            else:
                done, undone = [*done, step][-_MOST_STEPS:], []
        return UndoHistory(tuple(done), tuple(undone))

    def steps(self, now: Facts) -> Steps:
        """A step that the referee has revised since is passed over."""
        undo = (s for s in self.done[::-1] if all(now(e.slot) == e.fact for e, _ in s.edits))
        redo = (s for s in self.undone[::-1] if all(now(e.slot) == old for e, old in s.edits))
        return Steps(next(undo, None), next(redo, None))


def _can_be_taken_back(edit: Edit) -> bool:
    entry = edit.entry
    if entry.origin == CAMERA:
        return edit.replaced is None and isinstance(entry.fact, Raise | Fold | Concede | Take)
    return entry.by_people


def _move(slot: int, source: list[Step], target: list[Step]) -> None:
    for position in reversed(range(len(source))):
        if source[position].edits[0].entry.slot == slot:
            target.append(source.pop(position))
            return
