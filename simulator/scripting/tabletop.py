"""The state of the table while a script is being written."""

from collections.abc import Iterable

from kiebitz.engine import CARDS, Call, Card, Rules
from kiebitz.simulator.scripting.arms import Arms
from kiebitz.simulator.scripting.script import Glass, Mat, PlayedCard, Pose, Thing, TimedTap
from kiebitz.simulator.scripting.seating import Seating
from kiebitz.simulator.scripting.table_random import TableRandom

_CLEAR_DISTANCE = 0.24  # between two heaps that do not touch


class Tabletop:
    """Where the cards, mats and glasses are, and the time `now` that the script has reached."""

    def __init__(self, rules: Rules, dealer: int, rng: TableRandom) -> None:
        self.rules, self.rng = rules, rng
        self.seating = seating = Seating.of(rules, rng)
        self.arms = Arms(seating, rng)
        self.now = 1.0
        self.taps: list[TimedTap] = []
        self.plays: list[PlayedCard] = []

        manners = rng.manners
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
        """Advances `now` by a random number of seconds."""
        self.now = self.after(least, most)
        return self.now

    def after(self, least: float, most: float) -> float:
        """A random later time, without advancing `now`."""
        return self.now + self.rng.uniform(least, most)

    def happens(self, name: str) -> bool:
        return self.rng.happens(name, self.now)

    def tap(self, call: Call) -> None:
        self.taps.append(TimedTap(self.now, call))

    def anyone(self) -> int:
        return self.rng.randrange(self.rules.players)

    def free_spot(self, wanted: Pose, *avoided: Pose) -> Pose:
        """The nearest place to `wanted` that is clear of cards, mats and glasses."""
        things = (*self.mats, *self.glasses)
        taken = [*avoided, *(card.pose for card in self.middle), *(t.at(self.now) for t in things)]
        uniform = self.rng.uniform
        spots = [wanted._replace(x=uniform(-0.27, 0.27), y=uniform(-0.17, 0.17)) for _ in range(24)]

        def suitability(spot: Pose) -> tuple[float, float]:
            return min(_CLEAR_DISTANCE, *map(spot.distance, taken)), -spot.distance(wanted)

        return max(wanted, *spots, key=suitability)
