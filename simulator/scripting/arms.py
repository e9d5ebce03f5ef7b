"""The players' arms. Nothing on the table moves without one."""

from collections.abc import Iterator, Sequence
from itertools import count

from kiebitz.simulator.scripting.script import Move, Pose, Reach, Thing
from kiebitz.simulator.scripting.seating import Seating
from kiebitz.simulator.scripting.table_random import TableRandom

_SWING_SECONDS = 0.35  # for an arm to move into the picture, or out of it
_GRIP_DISTANCE = 0.035  # from the middle of a card to the fingertips that hold it


class Arms:
    """Schedules each move of a thing, together with the arm that makes it."""

    def __init__(self, seating: Seating, rng: TableRandom) -> None:
        self._seating, self._rng = seating, rng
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
            linger = self._rng.uniform(0, 0.08)
            self.touch(seat, (start, here), (end, there), (end + linger, there))
        for thing, pose in zip(things, poses, strict=True):
            thing.moves.append(Move(start, end, pose, seat, next(self._numbers)))
        return end

    def pick_up(self, seat: int, things: Sequence[Thing], start: float) -> float:
        return self.carry(seat, things, self._seating.hand(seat), start, 0.5)

    def pass_unseen(self, seat: int, things: Sequence[Thing], time: float) -> None:
        """Moves things into that player's hand at once, outside the picture."""
        for thing in things:
            now = max(time, thing.still_from)
            thing.moves.append(Move(now, now, self._seating.hand(seat), seat, next(self._numbers)))

    def touch(self, seat: int, *path: tuple[float, Pose]) -> None:
        """Adds a path of the fingertips that moves nothing."""
        fingers = ((time, self._seating.nearer(pose, seat, _GRIP_DISTANCE)) for time, pose in path)
        self._touches.append(Reach(seat, tuple(fingers)))

    def reaches(self) -> tuple[Reach, ...]:
        """Every arm movement, in order of time."""
        seats = range(len(self._seating.bearings))
        reaches = (
            self._with_swings(seat, path) for seat in seats for path in self._joined_paths(seat)
        )
        return tuple(sorted(reaches, key=lambda reach: reach.path[0][0]))

    def _joined_paths(self, seat: int) -> Iterator[list[tuple[float, Pose]]]:
        """A seat's touches, joined where they follow closely. Two at once take both arms."""
        joined: list[tuple[float, Pose]] = []
        for path in sorted(touch.path for touch in self._touches if touch.seat == seat):
            if joined and not -0.1 < path[0][0] - joined[-1][0] < 2 * _SWING_SECONDS:
                yield joined
                joined = []
            joined = [step for step in joined if step[0] < path[0][0]] + list(path)
        if joined:
            yield joined

    def _with_swings(self, seat: int, path: list[tuple[float, Pose]]) -> Reach:
        away = self._seating.hand(seat)
        return Reach(
            seat, ((path[0][0] - _SWING_SECONDS, away), *path, (path[-1][0] + _SWING_SECONDS, away))
        )
