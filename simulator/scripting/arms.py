"""The players' arms. Nothing on the table moves without one."""

from collections.abc import Iterator, Sequence
from itertools import count

from kiebitz.simulator.scripting.chance import Chance
from kiebitz.simulator.scripting.script import Move, Pose, Reach, Thing
from kiebitz.simulator.scripting.seating import Seating

_SWING = 0.35  # seconds that an arm takes into the picture, or out of it
_GRIP = 0.035  # from the middle of a card to the fingertips that hold it


class Arms:
    def __init__(self, seating: Seating, chance: Chance) -> None:
        self._seating, self._chance = seating, chance
        self._numbers = count()
        self._touches: list[Reach] = []

    def carry(
        self,
        seat: int,
        things: Sequence[Thing],
        to: Pose | Sequence[Pose],
        start: float,
        seconds: float,
        *,
        tossed: bool = False,
    ) -> float:
        """Moves things as one, as soon as all are free. Returns when they have come to rest.

        What is `tossed` flies most of the way by itself.
        """
        poses = [to] * len(things) if isinstance(to, Pose) else to
        start = max(start, *(thing.still_from for thing in things))
        here, there, end = things[-1].pose, poses[-1], start + seconds
        if tossed:
            self.touch(seat, (start, here), (start + 0.62 * seconds, here.towards(there, 0.68)))
        else:
            linger = self._chance.uniform(0, 0.08)
            self.touch(seat, (start, here), (end, there), (end + linger, there))
        for thing, pose in zip(things, poses, strict=True):
            thing.moves.append(Move(start, end, pose, seat, next(self._numbers)))
        return end

    def pick_up(self, seat: int, things: Sequence[Thing], start: float) -> float:
        return self.carry(seat, things, self._seating.hand(seat), start, 0.5)

    def pass_unseen(self, seat: int, things: Sequence[Thing], time: float) -> None:
        """Into that player's hand, from another hand and outside the picture."""
        for thing in things:
            now = max(time, thing.still_from)
            thing.moves.append(Move(now, now, self._seating.hand(seat), seat, next(self._numbers)))

    def touch(self, seat: int, *path: tuple[float, Pose]) -> None:
        fingers = ((time, self._seating.nearer(pose, seat, _GRIP)) for time, pose in path)
        self._touches.append(Reach(seat, tuple(fingers)))

    def reaches(self) -> tuple[Reach, ...]:
        seats = range(len(self._seating.bearings))
        reaches = (self._swung(seat, path) for seat in seats for path in self._joined(seat))
        return tuple(sorted(reaches, key=lambda reach: reach.path[0][0]))

    def _joined(self, seat: int) -> Iterator[list[tuple[float, Pose]]]:
        """An arm goes straight from one job to the next. Two jobs at once take both arms."""
        joined: list[tuple[float, Pose]] = []
        for path in sorted(touch.path for touch in self._touches if touch.seat == seat):
            if joined and not -0.1 < path[0][0] - joined[-1][0] < 2 * _SWING:
                yield joined
                joined = []
            joined = [step for step in joined if step[0] < path[0][0]] + list(path)
        if joined:
            yield joined

    def _swung(self, seat: int, path: list[tuple[float, Pose]]) -> Reach:
        away = self._seating.hand(seat)
        return Reach(seat, ((path[0][0] - _SWING, away), *path, (path[-1][0] + _SWING, away)))
