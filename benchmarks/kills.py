"""Kills `kiebitz serve` at random moments while calls arrive: python benchmarks/kills.py [KILLS]"""

import json
import os
import random
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

# Loaded here, so that each server is a cheap fork.
import kiebitz.web  # noqa: F401
from kiebitz.cli.serve import serve
from kiebitz.engine import BAVARIAN, Call, write_call
from kiebitz.simulator.scripting import play_game
from kiebitz.table.storage import DataFolder

KEY = "benchmark"
DURING_START_UP = 0.15  # the share of kills
MOST_CALLS, LONGEST_FUSE = 12, 0.06  # it is killed up to so many calls, and then seconds, later


def evening_of(games: int, rng: random.Random) -> list[Call]:
    calls, dealer = [], 0
    for _ in range(games):
        hands = play_game(BAVARIAN, rng, dealer)
        calls += [call for hand in hands for call in hand.calls]
        dealer = (dealer + len(hands)) % BAVARIAN.players
    return calls


def start_server(data: Path, port: int) -> int:
    if pid := os.fork():
        return pid
    try:
        os.environ["KIEBITZ_TABLE_KEY"], sys.stdout = KEY, Path(os.devnull).open("w")  # noqa: SIM115
        serve(source="none", host="127.0.0.1", port=port, data=data)
    finally:
        os._exit(1)


def post(port: int, number: int, call: Call) -> bool:
    """Whether it was acknowledged."""
    body = json.dumps(write_call(call) | {"id": f"call {number}"})
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port)) as line:
        line.request("POST", "/api/calls", body, {"Authorization": f"Bearer {KEY}"})
        reply = line.getresponse()
        if reply.status != 200:
            sys.exit(f"call {number} got {reply.status}: {reply.read()!r}")
        return True
    return False


def one_life(data: Path, calls: list[Call], acknowledged: int, rng: random.Random) -> int:
    """Like a phone, it sends again what got no answer, and the call before for good measure."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    pid, number = start_server(data, port), max(acknowledged - 1, 0)
    killer = threading.Timer(rng.uniform(0, LONGEST_FUSE), os.kill, (pid, signal.SIGKILL))
    for _ in range(0 if rng.random() < DURING_START_UP else rng.randint(1, MOST_CALLS)):
        while not post(port, number, calls[number]):
            if os.waitpid(pid, os.WNOHANG)[0]:
                sys.exit("the server ended by itself")
            time.sleep(0.02)
        number += 1
    killer.start()
    while post(port, number, calls[number]):
        number += 1
    killer.join()
    os.waitpid(pid, 0)
    return max(acknowledged, number)


def stored_calls(data: Path) -> list[Call]:
    """From a copy, so that clearing up after the kill is left to the next server."""
    with tempfile.TemporaryDirectory() as scratch:
        with suppress(FileNotFoundError):
            shutil.copytree(data / "evenings", Path(scratch, "evenings"))
        if not (folder := DataFolder(Path(scratch))).evenings():
            return []
        with closing(folder.open_journal(1)) as journal:
            return [entry.call for entry in journal.entries() if entry.call]


def main(kills: int) -> None:
    rng, acknowledged, tally = random.Random(0), 0, Counter[str]()
    calls = evening_of(kills, rng)
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        for _ in range(kills):
            acknowledged = one_life(data, calls, acknowledged, rng)
            tally["in the middle of a write"] += any(data.glob("evenings/*-journal"))
            stored = stored_calls(data)
            tally["between a write and its answer"] += len(stored) > acknowledged
            tally["that lost a call"] += len(stored) < acknowledged
            tally["that doubled a call"] += stored != calls[: min(len(stored), acknowledged + 1)]
        tally["that damaged the journal"] += len(list(data.glob("damaged/*")))
    print(f"{kills} kills, {acknowledged} calls acknowledged")
    for kind, count in tally.items():
        print(f"{count:>5} kills {kind}")
    sys.exit(any(count for kind, count in tally.items() if kind.startswith("that")))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
