"""Plays a script at a live table, which gets its frames and taps and nothing else."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from itertools import zip_longest

from kiebitz.engine import Refusal
from kiebitz.hardware import Frame
from kiebitz.models.evaluation import ScoredGame
from kiebitz.simulator.rendering import RenderedTable
from kiebitz.simulator.scripting import Script
from kiebitz.table.book import Book, EnterCall, Opening, StaleTap
from kiebitz.table.live import CameraFeed, CameraState, LiveTable, SightingListener
from kiebitz.table.storage import DataFolder
from kiebitz.vision import Sighting
from kiebitz.vision.geometry import PlayArea
from kiebitz.vision.recognition import Networks
from kiebitz.vision.tracking import TICK_SECONDS

_MAX_LEAD_SECONDS = 3 * TICK_SECONDS  # by which the players may be ahead of the reading
_MAX_WAIT_SECONDS = 10  # of real time, after which they play on regardless
_NAMES = "Sepp", "Vroni", "Resi", "Hias"


class _AwaitableFeed(CameraFeed):
    """A camera feed on which one can wait until a given time has been read."""

    def report_to(self, report: SightingListener, on_state: Callable[[CameraState], None]) -> None:
        self._read_until, self._progress = 0.0, threading.Condition()

        def report_and_notify(sightings: Sequence[Sighting], now: float, last: bool) -> None:
            report(sightings, now, last)
            with self._progress:
                self._read_until = now
                self._progress.notify_all()

        super().report_to(report_and_notify, on_state)

    def wait_until_read(self, moment: float) -> None:
        with self._progress:
            self._progress.wait_for(lambda: self._read_until >= moment, _MAX_WAIT_SECONDS)


class DemoPlayers:
    """Plays a script, as the live table's camera and clock. Time passes only with frames.

    So the players slow down for a slow computer, and pause while the camera is switched off.
    """

    def __init__(
        self, script: Script, networks: Networks, folder: DataFolder, *, speed: float, seed: int
    ) -> None:
        self.refused = 0
        self._rendered, self._taps = RenderedTable(script, seed=seed), deque(script.taps)
        self._speed, self._now, self._finished = speed, 0.0, threading.Event()
        self._feed = _AwaitableFeed(self, networks, PlayArea(seats=script.seats))
        opening = Opening(script.rules, _NAMES[: script.rules.players], script.dealer)
        self.live = LiveTable(folder, opening, self._feed, lambda: self._now)

    def run(self) -> None:
        """Plays the script, and returns when the last frame has been read."""
        self.live.switch_camera(on=True)
        while not self._finished.wait(0.2):
            if self._feed.state is CameraState.LOST:
                raise RuntimeError("the simulated camera has failed")
        self._feed.join()

    def frames(self) -> Generator[Frame, None, None]:
        interval, due = 1 / self._rendered.fps / self._speed, time.monotonic()
        for frame in self._rendered.frames(self._now):
            self._feed.wait_until_read(frame.time - _MAX_LEAD_SECONDS)
            time.sleep(max(0, due - time.monotonic()))
            due = max(due + interval, time.monotonic())  # lost time is not made up for
            self._tap_until(frame.time)
            self._now = frame.time
            yield frame
        self._finished.set()

    def _tap_until(self, moment: float) -> None:
        while self._taps and self._taps[0].time <= moment:
            self._now, call = self._taps.popleft()
            try:
                self.live.tap(EnterCall(call))
            except (Refusal, StaleTap):
                self.refused += 1


def report(script: Script, book: Book, refused: int) -> str:
    """Compares the scored sheet with the script's true one, as text."""
    game = ScoredGame(script, book)
    rows = list(zip_longest(game.true_sheet, game.sheet))
    right = sum(true == scored for true, scored in rows)
    lines = [
        f"{number:>4}  {_points(true):<20}{_points(scored):<20}{'' if true == scored else 'wrong'}"
        for number, (true, scored) in enumerate(rows, 1)
    ]
    summary = [
        f"Hands right:  {right} of {len(rows)}",
        f"Cards right:  {game.cards_right} of {len(script.plays)}, {game.unsure} marked unsure",
        f"Questions:    {game.questions}",
        f"Taps refused: {refused} of {len(script.taps)}",
    ]
    heading = f"Hand  {'As played':<20}As scored"
    return "\n".join(["", heading, *map(str.rstrip, lines), "", *summary])


def _points(row: tuple[tuple[int, ...], int] | None) -> str:
    if row is None:
        return "nothing"
    columns, points = row
    return f"{points} for column {'+'.join(str(column + 1) for column in columns)}"
