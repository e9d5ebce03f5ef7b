"""Groups an evening's hands into games. No other code decides which game a hand counts for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kiebitz.engine import BAVARIAN, Opening
from kiebitz.table.book.entries import Entry
from kiebitz.table.book.game_log import GameLog
from kiebitz.table.book.hand_log import HandLog


@dataclass(frozen=True)
class Games:
    """The games by id, oldest first, up to and with the `last` hand that is not blank."""

    by_id: Mapping[int, GameLog] = field(default_factory=dict)
    last: HandLog | None = None

    def next_log(self, number: int, entries: tuple[Entry, ...] = ()) -> HandLog:
        """The following hand, in its game and at that game's score."""
        log = HandLog(number, entries, self._usual_opening())
        game_id = log.stated_game or self.usual_game(number, new_game=log.opening.first)
        game = self.by_id.get(game_id)
        if game is None or game.game.winners:
            return replace(log, game=game_id)
        if not game.game._can_go_on(log.opening.rules):
            return replace(log, game=self.new_id(number))
        return replace(log, game=game_id, score_before=game.game.score)

    def after(self, log: HandLog) -> Games:
        if log.is_blank:
            return self
        if log.is_struck:  # it was dealt all the same, so the deal moves on
            return Games(self.by_id, log)
        game = self.by_id.get(log.game)
        game = game.followed_by(log) if game else GameLog.opened_by(log)
        return Games({**self.by_id, log.game: game}, log)

    def usual_game(self, number: int, *, new_game: bool) -> int:
        """The following hand goes on with the game of the last one, unless that is won."""
        if self.last is None or new_game or self._last_game_is_won:
            return self.new_id(number)
        return self.last.game

    def new_id(self, number: int) -> int:
        """As a rule the number of the game's first hand, which no other game can have."""
        return max(number, max(self.by_id, default=0) + 1)

    @property
    def _last_game_is_won(self) -> bool:
        game = self.by_id.get(self.last.game) if self.last else None
        return bool(game and game.game.winners)

    def _usual_opening(self) -> Opening:
        if self.last is None:
            return Opening(BAVARIAN, first=True)
        hand = self.last.hand
        dealer = hand.forehand if hand.begun else hand.dealer
        opening, game = self.last.opening, self.by_id.get(self.last.game)
        if game and not game.game.winners:  # a struck hand takes its seating with it
            opening = game.opening
        return replace(opening, dealer=dealer % opening.rules.players, first=self._last_game_is_won)
