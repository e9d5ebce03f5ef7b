"""How cards are played onto the heap, and how a trick leaves it."""

from kiebitz.simulator.scripting.deals import hold_up
from kiebitz.simulator.scripting.script import Pose, Thing
from kiebitz.simulator.scripting.tabletop import Tabletop

_FLIGHT = 0.45  # seconds from the hand to the heap
_TOSSES = 0.4
_SHOWS_ANOTHER = 0.4
_WRONG_PLAYER = 0.3  # of the cards that are taken back


def open_heap(table: Tabletop, leader: int) -> None:
    table.heap = table.free_spot(table.chance.near(table.seating.front(leader, 0.03), 0.03))


def play(table: Tabletop, seat: int, card: Thing, *, face_up: bool = True) -> None:
    """At the usual pace, with whatever a player does before making up their mind."""
    if table.happens("long_think"):
        table.wait(3, 14)
    if table.happens("taken_back"):
        _take_back(table, seat, card)
    if face_up and table.happens("shown_in_air"):
        _show(table, seat, card)
    land(table, seat, card, table.after(1, 2.5), face_up=face_up)
    if table.happens("nudge"):
        pushed = table.seating.nearer(card.pose, seat, -table.chance.uniform(0.01, 0.03))
        pushed = table.chance.near(pushed, 0.01, 0.15)
        table.arms.carry(seat, [card], pushed, table.after(0.5, 0.7), 0.2)
    if table.happens("arm"):
        _hover(table)


def follow_at_once(table: Tabletop, seat: int, card: Thing, before: Thing) -> bool:
    """Plays it hard on the heels of the card before, if this is such a moment."""
    if before.still_from > table.now:
        return False
    if table.happens("covered_at_once"):
        on_top = table.chance.near(before.pose, 0.015, 0.3)
        land(table, seat, card, table.after(0.3, 0.37), on_top)
    elif table.happens("together"):
        beside = table.seating.nearer(_place(table, seat), seat, 0.04)
        land(table, seat, card, table.after(-0.05, 0.1), beside)
    else:
        return False
    return True


def land(
    table: Tabletop,
    seat: int,
    card: Thing,
    time: float,
    place: Pose | None = None,
    *,
    face_up: bool = True,
) -> None:
    place = (place or _place(table, seat))._replace(face=face_up)
    start, tossed = time - _FLIGHT, table.chance.odds(_TOSSES)
    rested = table.arms.carry(seat, [card], place, start, _FLIGHT, tossed=tossed)
    table.now = max(table.now, rested)
    table.held[seat].remove(card)
    table.middle.append(card)


def turn_over(table: Tabletop, seat: int, card: Thing) -> None:
    place = table.chance.near(card.pose._replace(face=1), 0.02, 0.2)
    table.now = table.arms.carry(seat, [card], place, table.now, 0.5)


def gather(table: Tabletop, seat: int, trick: list[Thing], *, face_up: bool = False) -> None:
    """Pulls it in, squares it and turns it onto the player's pile."""
    chance, arms, front = table.chance, table.arms, table.seating.front(seat, 0.9)
    poses = [chance.near(card.pose._replace(x=front.x, y=front.y), 0.012) for card in trick]
    pulled = arms.carry(seat, trick, poses, table.now, chance.uniform(0.45, 0.7))
    pile = chance.near(table.seating.pile(seat), 0.015, 0.4)._replace(face=face_up)
    arms.carry(seat, trick, pile, pulled, 0.35)
    table.middle = [card for card in table.middle if card not in trick]
    table.piles[seat] += trick


def leave_face_up(table: Tabletop, seat: int, trick: list[Thing], *, in_view: bool) -> None:
    """Where it fell, pushed aside, or on the pile unless all must keep it `in_view`."""
    way = table.chance.choice(["lying", "aside", "aside" if in_view else "pile"])
    if way == "pile" or len(table.middle) > 2 * len(trick):
        gather(table, seat, trick, face_up=True)
    elif way == "aside":
        to = table.seating.front(seat, table.chance.uniform(0.55, 0.9), table.chance.gauss(0, 0.4))
        x, y = to.x - trick[0].pose.x, to.y - trick[0].pose.y
        poses = [card.pose._replace(x=card.pose.x + x, y=card.pose.y + y) for card in trick]
        table.arms.carry(seat, trick, poses, table.now, 0.6)


def _place(table: Tabletop, seat: int) -> Pose:
    """On the heap, a little on the player's side of it and roughly facing them."""
    facing = table.heap._replace(angle=table.seating.bearings[seat], face=1)
    return table.chance.near(table.seating.nearer(facing, seat, 0.035), 0.035, 0.45)


def _show(table: Tabletop, seat: int, card: Thing) -> None:
    shown = table.chance.choice(table.held[seat]) if table.chance.odds(_SHOWS_ANOTHER) else card
    table.wait(0.5, 1.2)
    hold_up(table, seat, [shown], table.seating.front(seat, table.chance.uniform(0.15, 0.6)))
    table.now = table.arms.pick_up(seat, [shown], table.now)


def _take_back(table: Tabletop, seat: int, card: Thing) -> None:
    """The wrong card of the right player, or any card of one whose turn it is not."""
    following = (seat + 1) % table.rules.players
    if table.held[following] and table.chance.odds(_WRONG_PLAYER):
        seat = following
    wrong = table.chance.choice(
        [other for other in table.held[seat] if other is not card] or [card]
    )
    table.now = table.arms.carry(seat, [wrong], _place(table, seat), table.after(0.6, 2), _FLIGHT)
    table.now = table.arms.pick_up(seat, [wrong], table.after(0.7, 2.5))


def _hover(table: Tabletop) -> None:
    """Someone points, knocks or explains."""
    start, beats = table.after(0.3, 0.8), table.chance.randint(2, 6)
    path = [(start + 0.4 * i, table.chance.near(table.heap, 0.03)) for i in range(beats)]
    table.arms.touch(table.anyone(), *path)
