"""The entries that follow from others: each hand's opening, its game and its outcome.

They are stored, so that no later Kiebitz scores an old evening otherwise.
"""

from collections.abc import Sequence
from typing import cast

from kiebitz.engine import Call, Opening, Outcome
from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import CAMERA, DERIVED, Change, Fact, InGame, Verb
from kiebitz.table.book.hand_log import HandLog


def after_changes(before: Book, changes: Sequence[Change], origin: str, verb: Verb = "say") -> Book:
    """The book with these changes as one step, and with all that follows from them."""
    step = len(before.entries) + 1
    book = before.appended(changes, step, origin, verb)

    def derive(derived: Sequence[Change]) -> None:
        nonlocal book
        book = book.appended(derived, step, DERIVED, verb)

    # A journal of the first format names no games, and a correction must not regroup its hands.
    unnamed = (log for log in before.hand_logs if log.calls and log.stated_game is None)
    derive([c for log in unnamed for c in _game_named(book.hand_log(log.number), log.game)])
    hands = sorted({change.hand for change in changes})
    for number in hands:
        derive(_opening_due(book.hand_log(number)))
        if any(_may_change_outcome(book, c) for c in changes if c.hand == number):
            derive(_outcome_due(book.hand_log(number)))
    for number in range(hands[0], book.last.number + 1):
        revised = origin == CAMERA and number > hands[0]
        derive(_game_due(book, book.hand_log(number), revised=revised))
    blank_at_the_end = book.all_logs[book.last.number :]
    leftovers = (entry for log in blank_at_the_end for entry in log.in_force(Opening | InGame))
    derive([entry.changed_to(None) for entry in leftovers])
    return book


def change_to(log: HandLog, fact: Fact, time: float | None = None) -> Change:
    """For a fact that a hand has once: it replaces the one that stands."""
    if written := log.in_force(type(fact)):
        return written[-1].changed_to(fact)
    return Change(log.number, log.entries[0].time if time is None else time, fact)


def _may_change_outcome(book: Book, change: Change) -> bool:
    """Moving a hand to another game or another target does not score it anew."""
    fact = book.entries[change.slot - 1].fact if change.slot else change.fact
    return isinstance(fact, Call) or (isinstance(fact, Opening) and change.hand == book.last.number)


def _opening_due(log: HandLog) -> list[Change]:
    if log.calls and not log.in_force(Opening):
        return [Change(log.number, log.calls[0].time, log.usual)]
    return []


def _outcome_due(log: HandLog) -> list[Change]:
    outcome = log.replay().outcome
    for closing in log.in_force(Outcome):
        return [] if closing.fact == outcome else [closing.changed_to(outcome)]
    return [Change(log.number, log.calls[-1].time, outcome)] if outcome else []


def _game_named(log: HandLog, game: int) -> list[Change]:
    return [] if log.in_force(InGame) else [change_to(log, InGame(game))]


def _game_due(book: Book, log: HandLog, *, revised: bool) -> list[Change]:
    """A hand stays in its game once it is over. Until then it follows the hands before it.

    If the referee has `revised` an earlier hand there may be nobody to ask, so then all follow.
    """
    if log.is_blank or log.stated_game is None:
        return _game_named(log, log.game) if log.calls else []
    games = book.games_before(log.number)
    is_running = log.number == book.running.number
    if log.chosen_by_people(InGame):
        stated = games.by_id.get(log.stated_game)
        is_past_its_end = is_running and stated and stated.game.winners
        return [change_to(log, InGame(games.new_id(log.number)))] if is_past_its_end else []
    if not (is_running or revised):
        return []
    new_game = any(cast("Opening", entry.fact).first for entry in log.chosen_by_people(Opening))
    game = games.usual_game(log.number, new_game=new_game)
    return [] if game == log.stated_game else [change_to(log, InGame(game))]
