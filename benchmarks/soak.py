"""One long evening on a simulated clock, with camera faults: python benchmarks/soak.py [HOURS]

Four rendered hands are filmed once and played over and over. The threads, the gate, the tracker,
the referee, the journal, the housekeeping and the web server are the real ones. To be cheap, the
networks answer nine pictures in ten from memory if they have seen them before. Linux only.
"""

import gc
import logging
import math
import mmap
import random
import re
import sys
import tempfile
import threading
import time
import zlib
from collections import Counter, deque
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import urlopen

import numpy as np

from kiebitz.cli.demo_players import _AwaitableFeed
from kiebitz.cli.networks import load_networks
from kiebitz.engine import BAVARIAN, Refusal
from kiebitz.hardware import CameraLost, Frame, Picture
from kiebitz.simulator.rendering import RenderedTable
from kiebitz.simulator.scripting import write_script
from kiebitz.table.book import EnterCall, Opening
from kiebitz.table.live import CHECK_INTERVAL_SECONDS, Calibration, Housekeeping, LiveTable
from kiebitz.table.storage import DataFolder
from kiebitz.vision.geometry import Landmarks, PlayArea
from kiebitz.web import listen

SIZE, RATE = (960, 540), 10
FAULTS = ("unplugged", "stalled", "black", "smaller", "switched off")
FAULT_EVERY, PAGE_EVERY, SAMPLE_EVERY = 300, 120, 1800  # seconds


def _status(name: str) -> int:
    return int(re.findall(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[0])


def remembering(network: Callable[..., Any]) -> Callable[..., Any]:
    answers: dict[int, Any] = {}

    def ask(picture: Picture, *more: Any) -> Any:
        key = zlib.crc32(picture[::5, ::5].tobytes())
        if key not in answers or random.random() < 0.1:
            answers[key] = network(picture, *more)
        return answers[key]

    return ask


class Evening:
    """The camera, the clock and the players. Time passes as fast as the frames are read."""

    def __init__(self, scratch: Path, hours: float) -> None:
        self._script = write_script(BAVARIAN, hands=4)
        self._reel = self._film()
        self._taps = {round(tap.time * RATE): tap.call for tap in self._script.taps}
        self._tick, self._last_tick = 0, round(hours * 3600 * RATE)
        self._rng, self._fault, self._fault_ends = random.Random(0), "", 0
        self.faults, self._memory = Counter[str](), list[float]()

        folder, area = DataFolder(scratch / "data"), PlayArea(seats=self._script.seats)
        Calibration(area, Landmarks.of(self._reel[0])).save(folder)
        networks = load_networks(data=folder.path)
        networks.locator.locate = remembering(networks.locator.locate)
        networks.reader.read = remembering(networks.reader.read)
        self._feed = _AwaitableFeed(self, networks, area, retry=0.001)
        self.live = LiveTable(folder, Opening(BAVARIAN), self._feed, lambda: self._tick / RATE)
        self._housekeeping = Housekeeping(self.live)
        self.server = listen(self.live, "127.0.0.1", 0)

    def run(self) -> None:
        threading.Thread(target=self.server.run, daemon=True).start()
        threading.Thread(target=self._follow_the_stream, daemon=True).start()
        urlopen(self.server.url).close()  # so that its templates count from the start
        while self._tick < self._last_tick:
            self.live.switch_camera(on=True)
            self._feed.join()

    def frames(self) -> Generator[Frame, None, None]:
        given = float("-inf")
        while self._tick < self._last_tick:
            self._feed.wait_until_read(given - 2)
            self._pass_a_moment()
            picture = self._reel[self._tick % len(self._reel)]
            match self._fault if self._tick < self._fault_ends else "":
                case "unplugged":
                    raise CameraLost("unplugged on purpose")
                case "switched off":
                    self._fault = ""
                    return
                case "stalled":
                    continue
                case "black":
                    picture = np.zeros_like(picture)
                case "smaller":
                    picture = picture[::2, ::2].copy()
            given = self._tick / RATE
            yield Frame(given, picture)

    def _pass_a_moment(self) -> None:
        self._tick += 1
        if call := self._taps.get(self._tick % len(self._reel)):
            with suppress(Refusal):  # the same raises come round at another score
                self.live.tap(EnterCall(call), tap_id=str(self._tick))
        if self._is_due(CHECK_INTERVAL_SECONDS):
            if not self._housekeeping.check():
                sys.exit("the watchdog would have bitten")
            self._memory.append(_status("RssAnon") / 1024)
        if self._is_due(PAGE_EVERY):
            urlopen(self.server.url).close()
        if self._is_due(SAMPLE_EVERY):
            self._sample()
        if self._is_due(FAULT_EVERY):
            self._fault = self._rng.choice(FAULTS)
            self._fault_ends = self._tick + self._rng.randint(2, 30) * RATE
            self.faults[self._fault] += 1

    def _is_due(self, seconds: float) -> bool:
        return self._tick % round(seconds * RATE) == 0

    def _follow_the_stream(self) -> None:
        """A scoreboard on bad Wi-Fi, which drops out now and then."""
        with suppress(OSError):
            while True:
                with urlopen(f"{self.server.url}live/board") as stream:
                    deque(islice(stream, 500), maxlen=0)

    def _sample(self) -> None:
        gc.collect()
        memory, self._memory = self._memory, []
        files, book = len(list(Path("/proc/self/fd").iterdir())), self.live.snapshot.book
        print(
            f"{self._tick / RATE / 3600:>5.1f}{len(book.hand_logs):>7}{len(book.entries):>9}"
            f"{median(memory):>7.1f}{max(memory):>7.1f}{sys.getallocatedblocks():>9}"
            f"{_status('Threads'):>9}{files:>7}{time.process_time():>7.0f}",
            flush=True,
        )

    def _film(self) -> Any:
        """About 3 GB of shared memory, which does not count as the process's own."""
        table = RenderedTable(self._script, size=SIZE, fps=RATE)
        shape = int(table.seconds * RATE), *SIZE[::-1], 3
        reel = np.ndarray(shape, np.uint8, mmap.mmap(-1, math.prod(shape)))
        for number, frame in enumerate(table.frames()):
            reel[number] = frame.picture
        return reel


def main(hours: float) -> None:
    logging.basicConfig(level=logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        evening = Evening(Path(scratch), hours)
        print("hours  hands  entries     MB   most  objects  threads  files  CPU s")
        with closing(evening.live), closing(evening.server):
            evening.run()
    print("Faults:", ", ".join(f"{count} {name}" for name, count in evening.faults.items()))


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 6)
