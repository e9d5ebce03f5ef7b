"""An evening as JSON: what `replay`, `score` and the API answer."""

from typing import Any

from kiebitz.engine._fouls import Breach
from kiebitz.engine._game import Evening, Game
from kiebitz.engine._hand import Hand
from kiebitz.engine._views import TrickView, announcers_view, room_view
from kiebitz.engine._words import Words


def result(evening: Evening, *, for_room: bool = False, questions: int = 0) -> dict[str, Any]:
    """Every game, hand and trick. With `for_room`, only what `room_view` shows."""
    games = [
        game_result(game, [hand_result(hand, for_room) for hand in game.hands])
        for game in evening.games
    ]
    return {"questions": questions, "games": games}


def game_result(game: Game, hands: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "score": list(game.score),
        "winner": _columns(game.hand, game.winners),
        "bummerl": game.bummerl,
        "hands": hands,
    }


def _columns(hand: Hand, columns: tuple[int, ...]) -> int | list[int] | None:
    if not columns:
        return None
    return list(columns) if hand.rules.columns == 3 else columns[0]


def hand_result(hand: Hand, for_room: bool) -> dict[str, Any]:
    view, words = room_view(hand) if for_room else announcers_view(hand), Words(hand.rules)
    won = view.outcome
    return {
        "dealer": view.dealer,
        "schlag": view.schlag and str(view.schlag),
        "trump": view.trump and str(view.trump),
        "stake": view.stake,
        "winner": won and _columns(hand, hand.columns_of(won.side)),
        "points": won and won.points,
        "ending": won and str(won.ending),
        "breaches": [breach_result(hand, breach) for breach in view.breaches],
        "tricks": [_trick(trick, words) for trick in view.tricks],
    }


def breach_result(hand: Hand, breach: Breach) -> dict[str, Any]:
    return {
        "seat": breach.seat,
        "kind": str(breach.kind),
        "cards": [str(breach.card), str(breach.proof)],
        "reason": Words(hand.rules).breach(breach),
    }


def _trick(trick: TrickView, words: Words) -> dict[str, Any]:
    return {
        "leader": trick.leader,
        "cards": [card and str(card) for card in trick.cards],
        "winner": trick.taker,
        "reason": trick.verdict and words.verdict(trick.verdict),
        "overruled": trick.overruled,
    }
