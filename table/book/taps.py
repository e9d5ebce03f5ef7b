"""What people can ask of the book. tap_changes.py turns each tap into entries."""

from dataclasses import dataclass
from typing import TypeAlias

from kiebitz.engine import Call, Rules


class StaleTap(Exception):
    """The table has moved on since the screen was drawn. Nothing was changed."""


@dataclass(frozen=True, slots=True)
class EnterCall:
    """A new call. `hand` and `stake` are the running hand and its `asked_stake`, as shown.

    `then` is a second call that is entered with it or not at all, such as a deal after a penalty.
    """

    call: Call
    hand: int | None = None
    stake: int | None = None
    then: Call | None = None


@dataclass(frozen=True, slots=True)
class ReplaceCall:
    """Replaces the call in a slot of any hand. `None` strikes it out."""

    slot: int
    call: Call | None


@dataclass(frozen=True, slots=True)
class InsertCall:
    """A call that was forgotten: before the one in that slot, or at the hand's end."""

    hand: int
    call: Call
    before: int | None = None


@dataclass(frozen=True, slots=True)
class AddRaise:
    """A raise by this seat that was held but never entered, in a hand that is over."""

    hand: int
    seat: int


@dataclass(frozen=True, slots=True)
class SetOutcome:
    """The table's word on any hand: that side won so many points."""

    hand: int
    side: int
    points: int


@dataclass(frozen=True, slots=True)
class ChangeSeating:
    """Rules, names and dealer, from the running hand on or for a new game.

    `new_game` leaves a game that is under way unscored, and `end_game` counts it as it stands.
    """

    rules: Rules
    names: tuple[str, ...] = ()
    dealer: int = 0
    new_game: bool = False
    end_game: bool = False

    def begins_a_game(self, running: Rules) -> bool:
        return self.new_game or self.end_game or self.rules.players != running.players


@dataclass(frozen=True, slots=True)
class SetPresent:
    """Says who is here to play."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class StrikeHands:
    hands: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RestoreHand:
    """Brings back a hand that was struck, as a whole or call by call."""

    hand: int


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Goes back to the game with this id, which has no winner, with its players and its score."""

    game: int


@dataclass(frozen=True, slots=True)
class CarryOver:
    """Moves a game's hands after its end to the next game.

    If it has no winner, the next game's hands move to it.
    """

    game: int


@dataclass(frozen=True, slots=True)
class AbandonGame:
    """Leaves a game short of the target, also the running one: unscored, or won by the leaders."""

    game: int
    as_it_stands: bool = False


@dataclass(frozen=True, slots=True)
class AnswerQuestion:
    """Picks one of the answers to the question in that slot. `None` leaves the referee's guess."""

    slot: int
    choice: int | None


@dataclass(frozen=True, slots=True)
class DenyHand:
    """Answers the question in that slot with "It was not played", which strikes its hand."""

    slot: int


@dataclass(frozen=True, slots=True)
class Undo:
    """`step` is the number of the step that the screen offered to take back."""

    step: int | None = None


@dataclass(frozen=True, slots=True)
class Redo:
    step: int | None = None


Correction: TypeAlias = ReplaceCall | InsertCall | AddRaise | SetOutcome
GameTap: TypeAlias = StrikeHands | RestoreHand | PlayOn | CarryOver | AbandonGame
Answer: TypeAlias = AnswerQuestion | DenyHand
Tap: TypeAlias = (
    EnterCall | Correction | GameTap | ChangeSeating | SetPresent | Answer | Undo | Redo
)
