"""Writes the script of a whole game."""

import math
import random
from itertools import pairwise

from kiebitz.engine import Deal, Game, Hand, Rules
from kiebitz.simulator.scripting.chance import Chance
from kiebitz.simulator.scripting.deals import deal, sweep_up
from kiebitz.simulator.scripting.hand_plan import plot_hand
from kiebitz.simulator.scripting.hand_timing import Staging
from kiebitz.simulator.scripting.manners import CALM, Manners
from kiebitz.simulator.scripting.script import Bump, Pose, Room, Script, Spell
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
    chance = Chance(f"manners {seed}", manners)
    table, game = Tabletop(rules, dealer, chance), Game.start(rules, dealer)
    ends: list[float] = []
    dealing = _next_dealer(table, game)
    while not game.winners and len(ends) != hands:
        cards = random.Random(f"cards {seed} {len(ends)}")
        plot = plot_hand(Hand.deal(rules, dealing, game.score), cards, chance, table.now)
        deal(table, plot)
        ends.append(Staging(table, plot, len(ends)).run())
        game = game.after(Deal(dealing), *(beat.call for beat in plot.beats))
        over = game.winners or len(ends) == hands
        dealing = game.next_dealer if over else _next_dealer(table, game)
        sweep_up(table, dealing)

    room = _room(chance, ends)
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
        happenings=tuple(sorted(chance.happenings)),
    )


def _next_dealer(table: Tabletop, game: Game) -> int:
    players = table.rules.players
    slip = table.chance.choice((-1, 1)) if table.happens("wrong_dealer") else 0
    return (game.next_dealer + slip) % players


def _room(chance: Chance, hand_ends: list[float]) -> Room:
    uniform = chance.uniform

    def times(name: str) -> list[float]:
        moments = [uniform(start, end) for start, end in pairwise([0.0, *hand_ends])]
        return [time for time in moments if chance.happens(name, time)]

    def spells(name: str, longest: float) -> tuple[Spell, ...]:
        return tuple(
            Spell(time, time + uniform(5, longest), uniform(0.5, 1), chance.near(Pose(0, 0), 0.12))
            for time in times(name)
        )

    return Room(
        tilt=math.radians(uniform(8, 25)) if chance.happens("tilt", 0) else 0,
        tilt_from=uniform(0, math.tau),
        bumps=tuple(
            Bump(time, Pose(uniform(-0.035, 0.035), uniform(-0.035, 0.035), uniform(-0.04, 0.04)))
            for time in times("bump")
        ),
        dimmings=spells("dimming", 60),
        glares=spells("glare", 40),
        flickers=spells("flicker", 20),
    )
