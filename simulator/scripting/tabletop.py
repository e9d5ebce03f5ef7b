"""The table while a script is being written: what is on it, and how far the writing has come."""

from collections.abc import Iterable

from kiebitz.engine import CARDS, Call, Card, Rules
from kiebitz.simulator.scripting.arms import Arms
from kiebitz.simulator.scripting.chance import Chance
from kiebitz.simulator.scripting.script import Glass, Mat, Played, Pose, Tapped, Thing
from kiebitz.simulator.scripting.seating import Seating

_ROOM = 0.24  # between two heaps that do not touch


class Tabletop:
    def __init__(self, rules: Rules, dealer: int, chance: Chance) -> None:
        self.rules, self.chance = rules, chance
        self.seating = seating = Seating.of(rules, chance)
        self.arms = Arms(seating, chance)
        self.now = 1.0
        self.taps: list[Tapped] = []
        self.plays: list[Played] = []

        manners = chance.manners
        mats = not manners.taps or manners.mat_raise or manners.mat_nudged or manners.glass_on_mat
        self.cards = {c: Thing(c, seating.hand(dealer)) for c in CARDS if c in rules.cards}
        self.mats = [Thing(Mat(c), seating.mat(c)) for c in range(rules.columns) if mats]
        self.glasses = [Thing(Glass(seat), seating.glass(seat)) for seat in range(rules.players)]

        self.held: list[list[Thing]] = [[] for _ in range(rules.players)]
        self.piles: list[list[Thing]] = [[] for _ in range(rules.players)]
        self.middle: list[Thing] = []
        self.heap = Pose(0, 0)

    def things(self, cards: Iterable[Card]) -> list[Thing]:
        return [self.cards[card] for card in cards]

    def wait(self, least: float, most: float) -> float:
        self.now = self.after(least, most)
        return self.now

    def after(self, least: float, most: float) -> float:
        """A time from now, for something that nobody waits for."""
        return self.now + self.chance.uniform(least, most)

    def happens(self, name: str) -> bool:
        return self.chance.happens(name, self.now)

    def tap(self, call: Call) -> None:
        self.taps.append(Tapped(self.now, call))

    def anyone(self) -> int:
        return self.chance.randrange(self.rules.players)

    def free_spot(self, wanted: Pose, *avoided: Pose) -> Pose:
        """As near the wanted place as there is room, among the cards, mats and glasses."""
        things = (*self.mats, *self.glasses)
        taken = [*avoided, *(card.pose for card in self.middle), *(t.at(self.now) for t in things)]
        uniform = self.chance.uniform
        spots = [wanted._replace(x=uniform(-0.27, 0.27), y=uniform(-0.17, 0.17)) for _ in range(24)]

        def merit(spot: Pose) -> tuple[float, float]:
            return min(_ROOM, *map(spot.distance, taken)), -spot.distance(wanted)

        return max(wanted, *spots, key=merit)
