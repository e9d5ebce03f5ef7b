"""How cards are played onto the heap, and how a trick leaves it."""

from kiebitz.simulator.scripting.deals import hold_up
from kiebitz.simulator.scripting.script import Pose, Thing
from kiebitz.simulator.scripting.tabletop import Tabletop

_FLIGHT_SECONDS = 0.45  # from the hand to the heap
_P_TOSSES = 0.4
_P_SHOWS_ANOTHER = 0.4
_P_WRONG_PLAYER = 0.3  # of the cards that are taken back


def open_heap(table: Tabletop, leader: int) -> None:
    table.heap = table.free_spot(table.rng.near(table.seating.front(leader, 0.03), 0.03))


def play(table: Tabletop, seat: int, card: Thing, *, face_up: bool = True) -> None:
    """Plays a card at the usual pace, with any hesitation before it."""
    if table.happens("long_think"):
        table.wait(3, 14)
    if table.happens("taken_back"):
        _take_back(table, seat, card)
    if face_up and table.happens("shown_in_air"):
        _show(table, seat, card)
    land(table, seat, card, table.after(1, 2.5), face_up=face_up)
    if table.happens("nudge"):
        pushed = table.seating.nearer(card.pose, seat, -table.rng.uniform(0.01, 0.03))
        pushed = table.rng.near(pushed, 0.01, 0.15)
        table.arms.carry(seat, [card], pushed, table.after(0.5, 0.7), 0.2)
    if table.happens("arm"):
        _hover(table)


def follow_at_once(table: Tabletop, seat: int, card: Thing, before: Thing) -> bool:
    """Sometimes plays a card right after the one before. Returns whether it did."""
    if before.still_from > table.now:
        return False
    if table.happens("covered_at_once"):
        on_top = table.rng.near(before.pose, 0.015, 0.3)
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
    start, tossed = time - _FLIGHT_SECONDS, table.rng.with_probability(_P_TOSSES)
    rested = table.arms.carry(seat, [card], place, start, _FLIGHT_SECONDS, tossed=tossed)
    table.now = max(table.now, rested)
    table.held[seat].remove(card)
    table.middle.append(card)


def turn_over(table: Tabletop, seat: int, card: Thing) -> None:
    place = table.rng.near(card.pose._replace(face=1), 0.02, 0.2)
    table.now = table.arms.carry(seat, [card], place, table.now, 0.5)


def gather(table: Tabletop, seat: int, trick: list[Thing], *, face_up: bool = False) -> None:
    """Pulls a trick in, squares it and turns it onto the player's pile."""
    rng, arms, front = table.rng, table.arms, table.seating.front(seat, 0.9)
    poses = [rng.near(card.pose._replace(x=front.x, y=front.y), 0.012) for card in trick]
    pulled = arms.carry(seat, trick, poses, table.now, rng.uniform(0.45, 0.7))
    pile = rng.near(table.seating.pile(seat), 0.015, 0.4)._replace(face=face_up)
    arms.carry(seat, trick, pile, pulled, 0.35)
    table.middle = [card for card in table.middle if card not in trick]
    table.piles[seat] += trick


def leave_face_up(table: Tabletop, seat: int, trick: list[Thing], *, in_view: bool) -> None:
    """Leaves a trick where it fell, aside, or on the pile unless it must stay `in_view`."""
    way = table.rng.choice(["lying", "aside", "aside" if in_view else "pile"])
    if way == "pile" or len(table.middle) > 2 * len(trick):
        gather(table, seat, trick, face_up=True)
    elif way == "aside":
        to = table.seating.front(seat, table.rng.uniform(0.55, 0.9), table.rng.gauss(0, 0.4))
        x, y = to.x - trick[0].pose.x, to.y - trick[0].pose.y
        poses = [card.pose._replace(x=card.pose.x + x, y=card.pose.y + y) for card in trick]
        table.arms.carry(seat, trick, poses, table.now, 0.6)


def _place(table: Tabletop, seat: int) -> Pose:
    """A place on the heap, a little on the player's side of it and roughly facing them."""
    facing = table.heap._replace(angle=table.seating.bearings[seat], face=1)
    return table.rng.near(table.seating.nearer(facing, seat, 0.035), 0.035, 0.45)


def _show(table: Tabletop, seat: int, card: Thing) -> None:
    shown = (
        table.rng.choice(table.held[seat]) if table.rng.with_probability(_P_SHOWS_ANOTHER) else card
    )
    table.wait(0.5, 1.2)
    hold_up(table, seat, [shown], table.seating.front(seat, table.rng.uniform(0.15, 0.6)))
    table.now = table.arms.pick_up(seat, [shown], table.now)


def _take_back(table: Tabletop, seat: int, card: Thing) -> None:
    """Plays a wrong card, or one out of turn, and picks it up again."""
    following = (seat + 1) % table.rules.players
    if table.held[following] and table.rng.with_probability(_P_WRONG_PLAYER):
        seat = following
    wrong = table.rng.choice([other for other in table.held[seat] if other is not card] or [card])
    table.now = table.arms.carry(
        seat, [wrong], _place(table, seat), table.after(0.6, 2), _FLIGHT_SECONDS
    )
    table.now = table.arms.pick_up(seat, [wrong], table.after(0.7, 2.5))


def _hover(table: Tabletop) -> None:
    """Holds someone's hand over the heap, as if pointing or explaining."""
    start, gestures = table.after(0.3, 0.8), table.rng.randint(2, 6)
    path = [(start + 0.4 * i, table.rng.near(table.heap, 0.03)) for i in range(gestures)]
    table.arms.touch(table.anyone(), *path)
