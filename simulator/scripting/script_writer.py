"""Writes the script of a whole game."""

import math
import random
from itertools import pairwise

from kiebitz.engine import Deal, Game, Hand, Rules
from kiebitz.simulator.scripting.deals import deal, sweep_up
from kiebitz.simulator.scripting.hand_plan import plan_hand
from kiebitz.simulator.scripting.hand_timing import HandScheduler
from kiebitz.simulator.scripting.manners import CALM, Manners
from kiebitz.simulator.scripting.script import BadLight, Bump, Pose, Room, Script
from kiebitz.simulator.scripting.table_random import TableRandom
from kiebitz.simulator.scripting.tabletop import Tabletop


def write_script(
    rules: Rules,
    manners: Manners = CALM,
    seed: int = 0,
    *,
    dealer: int = 0,
    hands: int | None = None,
) -> Script:
    """A game to the target, or only its first `hands`. A seed deals the same cards at any table."""
    rng = TableRandom(f"manners {seed}", manners)
    table, game = Tabletop(rules, dealer, rng), Game.start(rules, dealer)
    ends: list[float] = []
    dealing = _next_dealer(table, game)
    while not game.winners and len(ends) != hands:
        cards = random.Random(f"cards {seed} {len(ends)}")
        plan = plan_hand(Hand.deal(rules, dealing, game.score), cards, rng, table.now)
        deal(table, plan)
        ends.append(HandScheduler(table, plan, len(ends)).run())
        game = game.after(Deal(dealing), *(step.call for step in plan.steps))
        over = game.winners or len(ends) == hands
        dealing = game.next_dealer if over else _next_dealer(table, game)
        sweep_up(table, dealing)

    room = _room(rng, ends)
    return Script(
        rules=rules,
        dealer=dealer,
        seats=table.seating.bearings,
        taps=tuple(table.taps),
        seconds=table.now + 3,
        things=(*table.mats, *table.glasses, *table.cards.values()),
        reaches=table.arms.reaches(),
        room=room,
        game=game,
        plays=tuple(table.plays),
        hand_ends=tuple(ends),
        incidents=tuple(sorted(rng.incidents)),
    )


def _next_dealer(table: Tabletop, game: Game) -> int:
    players = table.rules.players
    slip = table.rng.choice((-1, 1)) if table.happens("wrong_dealer") else 0
    return (game.next_dealer + slip) % players


def _room(rng: TableRandom, hand_ends: list[float]) -> Room:
    uniform = rng.uniform

    def times(name: str) -> list[float]:
        moments = [uniform(start, end) for start, end in pairwise([0.0, *hand_ends])]
        return [time for time in moments if rng.happens(name, time)]

    def bad_light(name: str, longest: float) -> tuple[BadLight, ...]:
        return tuple(
            BadLight(time, time + uniform(5, longest), uniform(0.5, 1), rng.near(Pose(0, 0), 0.12))
            for time in times(name)
        )

    return Room(
        tilt=math.radians(uniform(8, 25)) if rng.happens("tilt", 0) else 0,
        tilt_from=uniform(0, math.tau),
        bumps=tuple(
            Bump(time, Pose(uniform(-0.035, 0.035), uniform(-0.035, 0.035), uniform(-0.04, 0.04)))
            for time in times("bump")
        ),
        dimmings=bad_light("dimming", 60),
        glares=bad_light("glare", 40),
        flickers=bad_light("flicker", 20),
    )
