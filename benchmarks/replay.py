"""Times the reading, scoring and reporting of simulated records: python benchmarks/replay.py"""

import json
import random
import time

from kiebitz.engine import BAVARIAN, Evening, read_record, result, write_record
from kiebitz.simulator.scripting import play_game

RUNS = 3


def record_of(games: int) -> bytes:
    rng, dealer, parts = random.Random(0), 0, []
    for _ in range(games):
        hands = play_game(BAVARIAN, rng, dealer)
        parts += [write_record(hand.calls) for hand in hands]
        dealer = (dealer + len(hands)) % BAVARIAN.players
    return "".join(parts).encode()


def seconds_to_replay(record: bytes) -> float:
    """CPU time for all that `kiebitz replay --json` does once it has started."""
    start = time.process_time()
    evening = Evening.start(BAVARIAN).after(*(line.call for line in read_record(record)))
    json.dumps(result(evening))
    return time.process_time() - start


def main() -> None:
    for games in (100, 1000):
        record = record_of(games)
        seconds, calls = min(seconds_to_replay(record) for _ in range(RUNS)), record.count(b"\n")
        print(f"{games:>5} games, {calls:>6} calls, {len(record) / 1e6:.1f} MB: {seconds:.2f} s")


if __name__ == "__main__":
    main()
