"""An evening as the JSON of docs/api.md."""

from collections.abc import Iterable
from typing import Any

from kiebitz.engine import game_result
from kiebitz.table.book.book import Book
from kiebitz.table.book.entries import compact
from kiebitz.table.book.game_log import GameLog


def result_of(book: Book, *, for_room: bool) -> dict[str, Any]:
    """Every game, hand and trick. With `for_room`, only what the room may see."""
    games = [
        _game(game, for_room=for_room)
        | {"hands": [log.result(for_room=for_room) for log in game.hands]}
        for game in book.games
    ]
    return {"questions": book.questions_asked, "games": games}


def public_result(book: Book) -> str:
    """The room's `result_of` as text, for which each hand is written out only once an evening."""
    games = (
        _filled(_game(game, for_room=True), (log.public_result for log in game.hands))
        for game in book.games
    )
    return _filled({"questions": book.questions_asked, "games": []}, games)


def _game(game: GameLog, *, for_room: bool) -> dict[str, Any]:
    after_end = [log.result(for_room=for_room) for log in game.after_end if log.hand.begun]
    return ({"after_end": after_end} if after_end else {}) | game_result(game.game, [])


def _filled(value: dict[str, Any], items: Iterable[str]) -> str:
    """As JSON, with these texts in the empty list that ends it."""
    return compact(value).removesuffix("]}") + ",".join(items) + "]}"
