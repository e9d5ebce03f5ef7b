"""Beer mats and glasses: the mat that raises, and all that only looks like it."""

from kiebitz.simulator.scripting.script import Thing
from kiebitz.simulator.scripting.tabletop import Tabletop

_SLIDES_BOTH = 0.5


def push_mat(table: Tabletop, column: int) -> None:
    """A raise. The mat goes into the middle, beside the heap."""
    mat = table.mats[column]
    if mat.pose.distance(mat.home) > 0.1:
        fetch_mat(table, column, table.now)
    table.now = max(table.now, mat.still_from + 0.8)
    spot = table.free_spot(table.seating.front(column, 0.3, 0.6), table.heap)
    table.now = table.arms.carry(column, [mat], table.chance.near(spot, 0.01, 0.2), table.now, 0.6)


def fetch_mat(table: Tabletop, column: int, time: float) -> None:
    mat = table.mats[column]
    table.arms.carry(column, [mat], table.chance.near(mat.home, 0.01, 0.2), time, 0.6)


def fidget(table: Tabletop) -> None:
    """What people do with their drinks during one trick."""
    if (seats := _idle(table, table.glasses)) and table.happens("glass"):
        _put_glass_down(table, table.chance.choice(seats))
    if (columns := _idle(table, table.mats)) and table.happens("mat_nudged"):
        _nudge_mat(table, table.chance.choice(columns))
    columns = [c for c in _idle(table, table.mats) if c in _idle(table, table.glasses)]
    if columns and table.happens("glass_on_mat"):
        _stand_glass_on_mat(table, table.chance.choice(columns))


def _idle(table: Tabletop, things: list[Thing]) -> list[int]:
    at_home = (t.still_from <= table.now and t.pose.distance(t.home) < 0.1 for t in things)
    return [owner for owner, idle in enumerate(at_home) if idle]


def _put_glass_down(table: Tabletop, seat: int) -> None:
    glass, arms = table.glasses[seat], table.arms
    spot = table.free_spot(table.seating.front(seat, 0.55, -0.5), table.heap)
    down = arms.carry(seat, [glass], spot, table.after(0, 3), 0.9)
    arms.carry(seat, [glass], glass.home, down + table.chance.uniform(2, 10), 0.9)


def _nudge_mat(table: Tabletop, column: int) -> None:
    mat = table.mats[column]
    inwards = table.seating.nearer(mat.home, column, -table.chance.uniform(0.02, 0.06))
    table.arms.carry(column, [mat], table.chance.near(inwards, 0.015, 0.3), table.after(0, 3), 0.3)


def _stand_glass_on_mat(table: Tabletop, seat: int) -> None:
    mat, glass, chance, arms = table.mats[seat], table.glasses[seat], table.chance, table.arms
    time = arms.carry(seat, [glass], chance.near(mat.pose, 0.008), table.after(0, 2), 0.8)
    places = [mat.pose]
    if chance.odds(_SLIDES_BOTH):
        places.insert(0, table.free_spot(table.seating.front(seat, 0.5, 0.6), table.heap))
    for place in places:
        poses = [place, chance.near(place, 0.008)]
        time = arms.carry(seat, [mat, glass], poses, time + chance.uniform(1.5, 4), 0.9)
    arms.carry(seat, [glass], glass.home, time + 0.1, 0.7)
