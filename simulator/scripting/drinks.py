"""Moves of beer mats and glasses: raises, and fidgeting that could be taken for one."""

from kiebitz.simulator.scripting.script import Thing
from kiebitz.simulator.scripting.tabletop import Tabletop

_P_SLIDES_BOTH = 0.5
_AT_HOME_DISTANCE = 0.1  # within which a mat or glass counts as in its place


def push_mat(table: Tabletop, column: int) -> None:
    """Raises by pushing the column's mat into the middle, beside the heap."""
    mat = table.mats[column]
    if mat.pose.distance(mat.home) > _AT_HOME_DISTANCE:
        fetch_mat(table, column, table.now)
    table.now = max(table.now, mat.still_from + 0.8)
    spot = table.free_spot(table.seating.front(column, 0.3, 0.6), table.heap)
    table.now = table.arms.carry(column, [mat], table.rng.near(spot, 0.01, 0.2), table.now, 0.6)


def fetch_mat(table: Tabletop, column: int, time: float) -> None:
    mat = table.mats[column]
    table.arms.carry(column, [mat], table.rng.near(mat.home, 0.01, 0.2), time, 0.6)


def fidget(table: Tabletop) -> None:
    """Schedules what people do with their drinks during one trick."""
    if (seats := _idle(table, table.glasses)) and table.happens("glass"):
        _put_glass_down(table, table.rng.choice(seats))
    if (columns := _idle(table, table.mats)) and table.happens("mat_nudged"):
        _nudge_mat(table, table.rng.choice(columns))
    columns = [c for c in _idle(table, table.mats) if c in _idle(table, table.glasses)]
    if columns and table.happens("glass_on_mat"):
        _stand_glass_on_mat(table, table.rng.choice(columns))


def _idle(table: Tabletop, things: list[Thing]) -> list[int]:
    at_home = (
        t.still_from <= table.now and t.pose.distance(t.home) < _AT_HOME_DISTANCE for t in things
    )
    return [owner for owner, idle in enumerate(at_home) if idle]


def _put_glass_down(table: Tabletop, seat: int) -> None:
    glass, arms = table.glasses[seat], table.arms
    spot = table.free_spot(table.seating.front(seat, 0.55, -0.5), table.heap)
    down = arms.carry(seat, [glass], spot, table.after(0, 3), 0.9)
    arms.carry(seat, [glass], glass.home, down + table.rng.uniform(2, 10), 0.9)


def _nudge_mat(table: Tabletop, column: int) -> None:
    mat = table.mats[column]
    inwards = table.seating.nearer(mat.home, column, -table.rng.uniform(0.02, 0.06))
    table.arms.carry(column, [mat], table.rng.near(inwards, 0.015, 0.3), table.after(0, 3), 0.3)


def _stand_glass_on_mat(table: Tabletop, seat: int) -> None:
    mat, glass, rng, arms = table.mats[seat], table.glasses[seat], table.rng, table.arms
    time = arms.carry(seat, [glass], rng.near(mat.pose, 0.008), table.after(0, 2), 0.8)
    places = [mat.pose]
    if rng.with_probability(_P_SLIDES_BOTH):
        places.insert(0, table.free_spot(table.seating.front(seat, 0.5, 0.6), table.heap))
    for place in places:
        poses = [place, rng.near(place, 0.008)]
        time = arms.carry(seat, [mat, glass], poses, time + rng.uniform(1.5, 4), 0.9)
    arms.carry(seat, [glass], glass.home, time + 0.1, 0.7)
