"""The keys that look back: undo and redo, the hand just ended, and the referee's question."""

from __future__ import annotations

from dataclasses import dataclass

from kiebitz.engine import Award, Card, Concede, Fold, Play, Take
from kiebitz.table.book import Book, HandLog, Question, Step
from kiebitz.web.common import _
from kiebitz.web.display import VisibleHand
from kiebitz.web.play.keys import Key, tap_json

_USUAL_POINTS = (2, 3, 4, 5)


def undo_key(book: Book) -> Key | None:
    return _step_key(book, book.steps.undo, _("Undo"), "undo")


def redo_key(book: Book) -> Key | None:
    return _step_key(book, book.steps.redo, _("Redo"), "redo")


def _step_key(book: Book, step: Step | None, label: str, verb: str) -> Key | None:
    if step is None:
        return None
    entry, replaced = step.edits[0]
    log = book.hand_log(entry.hand)
    turned_over = not log.hand.is_over or log.hand.rules.secret
    description = VisibleHand(log, turned_over).describe_entry(entry, entry.fact or replaced)
    if (replaced and entry.call is not None) or entry.fact is None:
        description = _("the change to “{what}”", what=description)
    return Key(label, description, tap_json(do=verb, step=step.number))


@dataclass(frozen=True)
class JustEnded:
    """The last hand's result, until anything is entered for the next."""

    visible: VisibleHand
    book: Book

    @classmethod
    def of(cls, book: Book) -> JustEnded | None:
        return cls(VisibleHand(book.just_ended), book) if book.just_ended else None

    @property
    def result(self) -> str:
        return self.visible.words.outcome(self.visible.log.hand, self.visible.view.outcome)

    @property
    def points(self) -> list[Key]:
        """The keys that correct the stake."""
        log, won = self.visible.log, self.visible.view.outcome
        others = (points for points in _USUAL_POINTS if won and points != won.points)
        return [Key(str(n), "", _amend(log, won.side, n)) for n in others] if won else []

    @property
    def others(self) -> list[Key]:
        log, won, undone = self.visible.log, self.visible.view.outcome, self.book.steps.undo
        if won is None:
            return []
        swapped = self.visible.words.points_for(log.hand, 1 - won.side, won.points)
        label = _("Other side won")
        keys = [Key(label, swapped, _amend(log, 1 - won.side, won.points))]
        # Undo does not reach the camera's cards, so a hand that they ended needs its own way back.
        last = log.calls[-1]
        in_reach = undone and any(edit.entry.slot == last.slot for edit in undone.edits)
        if not in_reach:
            struck = _("strikes out {what}", what=self.visible.describe_entry(last, last.fact))
            label = _("Not over yet")
            keys.append(Key(label, struck, tap_json(do="strike", hand=log.number, slot=last.slot)))
        return keys


def _amend(log: HandLog, side: int, points: int) -> str:
    return tap_json(do="amend", hand=log.number, side=side, points=points)


@dataclass(frozen=True)
class OpenQuestion:
    """The referee's question. An answer comes with its card, if it names one."""

    text: str
    picture: str | None
    answers: list[tuple[Key, Card | None]]

    @classmethod
    def of(cls, book: Book) -> OpenQuestion | None:
        entry = book.question
        if entry is None or not isinstance(question := entry.fact, Question):
            return None
        log = book.hand_log(entry.hand)
        words, guess = VisibleHand(log).words, log.by_referee_key.get(question.about)
        text = _("Who won hand {n}?", n=log.number)
        if question.topic == "points":
            text = _("Who won hand {n}, and how much?", n=log.number)
        elif question.topic == "unseen":
            text = _("The camera missed some of hand {n}. Who won, and how much?", n=log.number)
        answers: list[tuple[Key, Card | None]] = []
        for choice, call in enumerate(question.answers):
            chosen = tap_json(do="answer", slot=entry.slot, choice=choice)
            if isinstance(call, Play):
                who = words.seat(call.seat)
                text = _("Which card did {who} play?", who=who)
                name = words.card(call.card) if call.card else _("Another card")
                answers.append((Key(name, "", chosen), call.card))
            elif isinstance(call, Award):
                points = words.points_for(log.hand, log.hand.side_of(call.seat), call.points)
                answers.append((Key(points, "", chosen), None))
            elif isinstance(call, Take | Fold | Concede):
                side = log.hand.side_of(call.seat)
                winners = words.side(log.hand, side if isinstance(call, Take) else 1 - side)
                answers.append((Key(winners, "", chosen), None))
        if question.topic == "unseen":
            denied = tap_json(do="deny-hand", slot=entry.slot)
            answers.append((Key(_("It was not played"), "", denied), None))
        left = Key(_("Leave it"), "", tap_json(do="answer", slot=entry.slot))
        picture = guess.evidence.picture if guess and guess.evidence else None
        return cls(text, picture, [*answers, (left, None)])
