"""What a tap would change on the sheet, for the pages that ask before they write."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from kiebitz.engine import Play, Take
from kiebitz.table.book import HandLog, Tap, apply_tap
from kiebitz.web.common import _
from kiebitz.web.display import VisibleHand
from kiebitz.web.sheets.score_sheet import GameSheet, Sheet


class Difference(NamedTuple):
    what: str
    now: str
    then: str


def differences(before: Sheet, tap: Tap) -> list[Difference]:
    """Raises `StaleTap` or the engine's `Refusal`, as the tap itself would."""
    time = max(entry.time for entry in before.book.entries)
    after = replace(before, book=apply_tap(before.book, tap, time, "preview"))
    found = [d for log in before.book.all_logs for d in _hand(before, after, log.number)]
    for was, now in zip_longest(before.games, after.games):
        if _standing(was) != _standing(now):
            found.append(Difference((was or now).title, _standing(was), _standing(now)))
    return found


def _hand(before: Sheet, after: Sheet, number: int) -> Iterator[Difference]:
    old, new = before.book.hand_log(number), after.book.hand_log(number)
    visible = VisibleHand(old, turned_over=not old.hand.is_over)
    title, words = _("Hand {n}", n=number), visible.words
    # In Blind, who would take a trick under other cards or seats tells Schlag and trump.
    if not visible.secret and old.hand.rules.players == new.hand.rules.players:
        for trick, takers in enumerate(zip_longest(old.hand.takers, new.hand.takers), 1):
            if takers[0] != takers[1]:
                was, now = ("–" if seat is None else words.seat(seat) for seat in takers)
                yield Difference(_("Hand {n}, trick {trick}", n=number, trick=trick), was, now)
    if old.calls and (was := _points(before, old)) != (now := _points(after, new)):
        yield Difference(title, was, now)
    known = {entry.slot for entry, _refusal in old.misfits}
    for entry, _refusal in new.misfits:
        if entry.slot not in known and not (visible.secret and isinstance(entry.fact, Play | Take)):
            yield Difference(title, visible.describe_entry(entry, entry.fact), _("no longer fits"))


def _points(sheet: Sheet, log: HandLog) -> str:
    if not sheet.game_counting(log) or (log.hand.is_over and not log.hand.outcome):
        return _("does not count")
    return VisibleHand(log).words.outcome(log.hand, log.hand.outcome)


def _standing(game: GameSheet | None) -> str:
    if game is None:
        return "–"
    told = " ".join(filter(None, (game.verdict, game.remark)))
    return f"{game.score}. {told}" if told else game.score
