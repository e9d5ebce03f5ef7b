"""Around a hand: the cut and the deal before it, throwing in and sweeping up after it."""

from kiebitz.simulator.scripting.hand_plan import Claim, HandPlan
from kiebitz.simulator.scripting.script import Pose, Thing
from kiebitz.simulator.scripting.tabletop import Tabletop

_P_SHOWS_LOSING_CARDS = 0.15  # of those who give up
_P_LAYS_THE_CUT_DOWN = 0.4


def deal(table: Tabletop, plan: HandPlan) -> None:
    """Schedules a deal, from the shuffle until everyone has picked up their cards."""
    dealer, rng, arms = plan.hand.dealer, table.rng, table.arms
    table.held = [table.things(cards) for cards in plan.held]
    arms.pass_unseen(dealer, list(table.cards.values()), table.now)
    table.wait(0.5, 4)
    if table.happens("cut_shown"):
        _cut(table, dealer)
    if in_view := table.happens("dealing"):
        _deal_round(table, dealer)
    else:
        for seat, cards in enumerate(table.held):
            arms.pass_unseen(seat, cards, table.now)
        table.wait(0.5, 3)

    pack, face_up = table.things(plan.pack), table.happens("face_up_pack")
    depth = rng.uniform(0.62, 1) if in_view or face_up else 1
    place = rng.near(table.seating.front(dealer, depth, -0.55), 0.01, 0.3)
    arms.carry(dealer, rng.sample(pack, len(pack)), place._replace(face=face_up), table.now, 0.5)
    table.piles[dealer] += pack
    if in_view:
        # The announcers look first. Their partners may only when Schlag and trump are named.
        for seat, cards in enumerate(table.held):
            first = seat in plan.hand.announcers
            arms.pick_up(seat, cards, table.after(0.2, 1) if first else table.after(1.5, 2.8))
    table.wait(2.5, 5)


def _cut(table: Tabletop, dealer: int) -> None:
    rng, arms, cutter = table.rng, table.arms, (dealer - 1) % table.rules.players
    pack = rng.sample(list(table.cards.values()), len(table.cards))
    place = rng.near(table.seating.front(cutter, rng.uniform(0.35, 0.8)), 0.03, 0.4)
    table.now = arms.carry(dealer, pack, place, table.now, 0.5)
    upper = pack[rng.randrange(8, 24) :]
    beside = place._replace(x=place.x - 0.14 * (1 if place.x > 0 else -1), face=1)
    if rng.with_probability(_P_LAYS_THE_CUT_DOWN):
        table.now = arms.carry(cutter, upper[::-1], beside, table.after(0.4, 0.7), 0.4)
        table.wait(0.6, 1.4)
    else:
        table.wait(0.4, 0.7)
        hold_up(table, cutter, upper[::-1], beside)
    table.now = arms.carry(cutter, upper, place, table.now, 0.4)
    table.now = arms.pick_up(dealer, pack, table.after(0.3, 0.6))


def hold_up(table: Tabletop, seat: int, cards: list[Thing], over: Pose) -> None:
    """Shows cards in the air, with a slight wobble."""
    aloft = over._replace(face=1, lift=table.rng.uniform(0.5, 1))
    table.now = table.arms.carry(seat, cards, aloft, table.now, 0.45)
    for _ in range(table.rng.randint(2, 4)):
        wobble = table.rng.near(aloft, 0.01, 0.05)
        table.now = table.arms.carry(seat, cards, wobble, table.now, 0.3)


def _deal_round(table: Tabletop, dealer: int) -> None:
    """Deals three cards each and then two, tossed across the table. Some fall short."""
    rng, players = table.rng, table.rules.players
    for packet in (slice(3), slice(3, 5)):
        for seat in ((dealer + 1 + i) % players for i in range(players)):
            cards = table.held[seat][packet]
            aim = table.seating.front(seat, rng.triangular(0.45, 1.05, 0.95))
            poses = [rng.near(aim, 0.015, 0.25) for _ in cards]
            table.arms.carry(dealer, cards, poses, table.now, 0.45, tossed=True)
            table.wait(0.4, 0.6)


def show_claim(table: Tabletop, claim: Claim) -> None:
    """Spreads a claim's cards face up, so that all can see that they win."""
    seat, cards = claim.seat, table.things(claim.cards)
    place = table.free_spot(table.seating.front(seat, table.rng.uniform(0, 0.4)))
    fanned = [i - (len(cards) - 1) / 2 for i in range(len(cards))]
    poses = [Pose(place.x + 0.075 * i, place.y, 0.2 * i, face=1) for i in fanned]
    table.now = table.arms.carry(seat, cards, poses, table.now, 0.5)
    table.held[seat] = [card for card in table.held[seat] if card not in cards]
    table.middle += cards


def give_up(table: Tabletop, seat: int) -> None:
    """Throws a player's cards into the middle, as a silent fold or concession."""
    _throw_in(table, seat, table.now, face_up=table.rng.with_probability(_P_SHOWS_LOSING_CARDS))
    table.now += 0.5


def drop_leftovers(table: Tabletop, seat: int, time: float) -> None:
    if not (cards := table.held[seat]):
        return
    face_up = table.happens("leftovers_face_up")
    if table.happens("leftovers_thrown"):
        _throw_in(table, seat, time, face_up=face_up)
    else:
        front = table.seating.front(seat)._replace(face=face_up)
        table.arms.carry(seat, cards, [table.rng.near(front, 0.015) for _ in cards], time, 0.5)
        table.piles[seat] += cards
        table.held[seat] = []


def _throw_in(table: Tabletop, seat: int, time: float, *, face_up: bool) -> None:
    if not (cards := table.held[seat]):
        return
    aim = table.rng.near(table.seating.front(seat, table.rng.uniform(0.1, 0.55)), 0.05, 0.6)
    poses = [table.rng.near(aim._replace(face=face_up), 0.035, 0.35) for _ in cards]
    table.arms.carry(seat, cards, poses, time, 0.5, tossed=True)
    table.middle += cards
    table.held[seat] = []


def sweep_up(table: Tabletop, dealer: int) -> None:
    """Gathers all cards to the next dealer."""
    rng, arms, front = table.rng, table.arms, table.seating.front(dealer)
    table.now = max(table.now, *(card.still_from for card in table.cards.values()))
    table.wait(0.3, 1.8)
    heaps = [(dealer, table.middle), *enumerate(table.piles)]
    for seat, cards in heaps:
        if cards:
            cards.sort(key=lambda card: (card.still_from, card.moves[-1].number))
            poses = [rng.near(card.pose._replace(x=front.x, y=front.y), 0.02) for card in cards]
            arms.carry(seat, cards, poses, table.now, rng.uniform(0.5, 0.8))
            table.wait(0.1, 0.4)
    table.now = arms.pick_up(dealer, list(table.cards.values()), table.after(0.6, 0.9))
    table.middle, table.piles = [], [[] for _ in table.piles]
