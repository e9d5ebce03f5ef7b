"""One error for each kind of call that the rules refuse."""

import re
from dataclasses import dataclass

from kiebitz.engine._cards import Card, Rank
from kiebitz.engine._phrases import REFUSALS


class Refusal(Exception):
    """A call that the rules do not allow now. `Words.refusal` puts it in the table's words."""

    @property
    def kind(self) -> str:
        """The class's name as it stands in JSON, such as `raised-twice`."""
        return re.sub(r"\B(?=[A-Z])", "-", type(self).__name__).lower()

    def __str__(self) -> str:
        seats = {key: f"seat {value}" for key, value in vars(self).items() if key in SEAT_FIELDS}
        return REFUSALS[self.kind].format_map(vars(self) | seats | {"tight": "gespannt"})


SEAT_FIELDS = ("seat", "turn")


@dataclass(eq=False)
class NoSuchSeat(Refusal):
    """The table has fewer seats."""

    number: int
    last: int


@dataclass(eq=False)
class NoSuchSchlag(Refusal):
    """That Schlag is not in the pack, or is the Weli where that is a Kritische."""

    schlag: Rank


@dataclass(eq=False)
class NotInPack(Refusal):
    """The table's pack does not have this card."""

    card: Card
    pack: int


@dataclass(eq=False)
class PlayedTwice(Refusal):
    """The card has already fallen in this hand."""

    card: Card


@dataclass(eq=False)
class OutOfTurn(Refusal):
    """Another seat is to play."""

    seat: int
    turn: int


class TakerUnknown(Refusal):
    """The last trick may have ended the hand, and nobody has said who took it."""


@dataclass(eq=False)
class NotAtThisTable(Refusal):
    """The call needs a switch that is not set."""

    switch: str


class RaisedTwice(Refusal):
    """The other side must raise next."""


@dataclass(eq=False)
class RaisedWhileTight(Refusal):
    """A side that is gespannt may not raise."""

    seat: int


class StakeIsFixed(Refusal):
    """Nobody raises while a side is gespannt, where that side had to decide."""


@dataclass(eq=False)
class WrongRaise(Refusal):
    """A raise goes up by one."""

    asked: int
    allowed: int


class NoQuickFour(Refusal):
    """The side is not far enough behind, or the hand is under way."""


@dataclass(eq=False)
class NothingToAnswer(Refusal):
    """No raise waits for this seat's side."""

    seat: int


class NothingToChallenge(Refusal):
    """The raise was not made in the last trick."""


@dataclass(eq=False)
class WrongCardShown(Refusal):
    """The raiser's last card already lies there, and is another."""

    card: Card


class ChallengeUndecided(Refusal):
    """A challenge has ended the play, but the shown card cannot be judged yet."""


class CannotDemand(Refusal):
    """Only forehand may demand, with the Rechte led to the first trick."""


class MaschineTooLate(Refusal):
    """A Maschine is shown before the first card."""


class NoPoints(Refusal):
    """An award or a penalty is at least one point."""


class AlreadyPunished(Refusal):
    """The table has already given a penalty for that foul."""


@dataclass(eq=False)
class TooManyCalls(Refusal):
    """The hand is as long as Kiebitz allows."""

    most: int


class HandIsOver(Refusal):
    """The call belongs to the next hand."""


class GameIsOver(Refusal):
    """The call belongs to the next game."""
