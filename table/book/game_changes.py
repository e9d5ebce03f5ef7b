"""The entries for taps about whole hands and games: striking, carrying over and playing on."""

from dataclasses import replace
from typing import assert_never

from kiebitz.engine import Opening
from kiebitz.table.book.book import Book
from kiebitz.table.book.call_changes import named_log
from kiebitz.table.book.derived import change_to
from kiebitz.table.book.entries import Abandoned, Change, InGame, Question, Struck
from kiebitz.table.book.game_log import GameLog
from kiebitz.table.book.hand_log import HandLog
from kiebitz.table.book.seating_changes import new_game, next_free_log
from kiebitz.table.book.taps import (
    AbandonGame,
    CarryOver,
    DenyHand,
    GameTap,
    PlayOn,
    RestoreHand,
    StaleTap,
    StrikeHands,
)


def game_changes(book: Book, tap: GameTap, now: float) -> list[Change]:
    match tap:
        case StrikeHands(numbers):
            logs = (named_log(book, number) for number in sorted(set(numbers)))
            changes = [change_to(log, Struck()) for log in logs if log.calls and not log.is_struck]
        case RestoreHand(number):
            changes = _restore(named_log(book, number))
        case PlayOn(game_id):
            changes = _play_on(book, _unfinished(book, game_id), now)
        case CarryOver(game_id):
            game = book.game(game_id)
            changes = _carry_over(book, game) if game else []
        case AbandonGame(game_id, as_it_stands):
            changes = _abandon(book, Abandoned(game_id, as_it_stands), now)
        case _:
            assert_never(tap)
    if not changes:
        raise StaleTap
    return changes


def deny_hand(book: Book, tap: DenyHand, now: float) -> list[Change]:
    asked = book.entry(tap.slot)
    if asked is None or not isinstance(asked.fact, Question):
        raise StaleTap
    log, following = book.hand_log(asked.hand), book.hand_log(asked.hand + 1)
    changes = [change_to(log, Struck()), asked.changed_to(None)]
    if log.number == book.last.number:  # nobody dealt it, so the deal has not moved on
        changes.append(change_to(following, log.opening, now))
    return changes


def game_to_join(book: Book, game: GameLog) -> GameLog | None:
    """The game that was played right after this one, if players and target are the same."""
    last = (*game.logs, *game.after_end)[-1]
    later = (log for log in book.hand_logs if log.number > last.number and not log.is_struck)
    if (first := next(later, None)) is None or _seating(first) != _seating(last):
        return None
    return book.game(first.game)


def _seating(log: HandLog) -> object:
    return log.opening.names, log.opening.rules.players, log.opening.rules.target


def _unfinished(book: Book, game_id: int) -> GameLog:
    game = book.game(game_id)
    if game is None or not (book.is_unfinished(game) or game.ended_early):
        raise StaleTap
    return game


def _abandon(book: Book, mark: Abandoned, now: float) -> list[Change]:
    if book.under_way and book.under_way.id == mark.game:
        changes = new_game(book, next_free_log(book).opening, now, as_it_stands=mark.as_it_stands)
        return changes[::-1]  # Undo names a step by its first entry
    game = _unfinished(book, mark.game)
    if earlier := book.abandonments(game.id):
        return [entry.changed_to(mark) for entry in earlier if entry.fact != mark]
    return [Change(game.logs[-1].number, now, mark)]


def _restore(log: HandLog) -> list[Change]:
    marks = [entry.changed_to(None) for entry in log.in_force(Struck)]
    if log.calls:
        return marks
    # Struck call by call: each comes back as it last stood.
    last_versions = {entry.slot: entry for entry in log.entries if entry.call}
    return [*(entry.changed_to(entry.fact) for entry in last_versions.values()), *marks]


def _play_on(book: Book, game: GameLog, now: float) -> list[Change]:
    taken_up = [entry.changed_to(None) for entry in book.abandonments(game.id)]
    later = [log for log in book.hand_logs if log.number > game.logs[-1].number]
    if not any(log.calls for log in later):  # the players have only sat down for another game
        seatings = (entry for log in later for entry in log.in_force(Opening | InGame))
        return [*(entry.changed_to(None) for entry in seatings), *taken_up]
    log = next_free_log(book)
    opening = replace(game.opening, dealer=game.game.next_dealer, first=False)
    return [change_to(log, InGame(game.id), now), change_to(log, opening, now), *taken_up]


def _carry_over(book: Book, game: GameLog) -> list[Change]:
    following = game_to_join(book, game)
    moved = (*following.logs, *following.after_end) if following else ()
    if game.after_end:
        target = InGame(book.games_before(book.running.number + 1).new_id(book.last.number))
        return [change_to(log, target) for log in (*game.after_end, *moved)]
    if not moved or not book.is_unfinished(game):
        return []
    taken_up = [entry.changed_to(None) for entry in book.abandonments(game.id)]
    return [*(change_to(log, InGame(game.id)) for log in moved), *taken_up]
