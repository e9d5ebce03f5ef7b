"""Gives each planned call of a hand its time and its gestures."""

from kiebitz.engine import Announce, Concede, Ending, Fold, Hand, Hold, Play, Raise
from kiebitz.simulator.scripting import deals, drinks, tricks
from kiebitz.simulator.scripting.hand_plan import HandPlan, PlannedCall
from kiebitz.simulator.scripting.script import PlayedCard, Thing
from kiebitz.simulator.scripting.tabletop import Tabletop

_P_FETCHES_MAT = 0.6  # with each trick; the others leave it lying until the hand is over


class HandScheduler:
    """Schedules one hand, from the announcement until the last card has been dropped."""

    def __init__(self, table: Tabletop, plan: HandPlan, number: int) -> None:
        self._table, self._plan, self._number = table, plan, number
        self._steps = list(plan.steps)
        self._trick: list[Thing] = []
        self._rested: dict[Thing, float] = {}
        self._mats_out: list[int] = []
        self._last_card: Thing | None = None  # None once a call has followed it

    def run(self) -> float:
        """Schedules every step, and returns the time at which the hand was decided."""
        self._maybe_announce_late()
        while self._steps:
            step = self._steps.pop(0)
            if isinstance(step.call, Play):
                self._play(step.call, step.hand)
            else:
                self._make_call(step)
        decided = self._table.now
        self._end()
        return decided

    def _maybe_announce_late(self) -> None:
        plays = [i for i, step in enumerate(self._steps[:-2]) if isinstance(step.call, Play)]
        if plays and self._steps[0].tapped and self._table.happens("late_announcement"):
            self._steps.insert(self._table.rng.choice(plays[:5]), self._steps.pop(0))

    def _make_call(self, step: PlannedCall) -> None:
        table, call = self._table, step.call
        self._last_card = None
        if self._plan.claim and not self._steps:
            table.wait(1, 3)
            deals.show_claim(table, self._plan.claim)
        if isinstance(call, Raise | Hold | Fold | Concede):
            table.wait(1.2, 4)
        elif step.tapped:
            table.wait(0.3, 1)

        match call:
            case _ if step.tapped:
                table.tap(call)
            case Raise(seat):
                column = seat if table.rules.players == 3 else step.hand.side_of(seat)
                drinks.push_mat(table, column)
                self._mats_out = sorted({*self._mats_out, column})
            case Hold(seat):
                tricks.turn_over(table, seat, next(c for c in self._trick if not c.pose.face))
            case Fold(seat) | Concede(seat):
                deals.give_up(table, self._holder(seat))
            case Announce():
                table.wait(0.5, 1.5)

    def _holder(self, seat: int) -> int:
        """That player, or the partner of one who has no card left to throw."""
        hand = self._plan.hand
        return max(
            seat, *hand.seats_of(hand.side_of(seat)), key=lambda s: bool(self._table.held[s])
        )

    def _play(self, play: Play, hand: Hand) -> None:
        table, card = self._table, self._card(play)
        if card in self._rested:  # it was laid out of turn
            pass
        elif not self._trick:
            tricks.open_heap(table, play.seat)
            drinks.fidget(table)
            self._lay(play)
        elif (
            (early := self._next_play())
            and hand.open_trick
            and not play.face_down
            and table.happens("out_of_turn")
        ):
            self._last_card = None
            self._lay(early)
            self._lay(play)
        else:
            self._lay(play)
        assert play.card
        table.plays.append(
            PlayedCard(self._rested[card], self._number, play.seat, play.card, play.face_down)
        )
        if not (hand.open_trick or hand.outcome or play.face_down):
            self._clear_trick(hand)

    def _lay(self, play: Play) -> None:
        table, card, before = self._table, self._card(play), self._last_card
        moves = len(card.moves)
        if play.face_down or not (before and tricks.follow_at_once(table, play.seat, card, before)):
            tricks.play(table, play.seat, card, face_up=not play.face_down)
        self._note_at_rest(card, max(m.end for m in card.moves[moves:] if m.end <= table.now))

    def _note_at_rest(self, card: Thing, rested: float) -> None:
        self._rested[card], self._last_card = rested, card
        self._trick.append(card)

    def _clear_trick(self, hand: Hand) -> None:
        """Clears a finished trick away, or leaves it lying."""
        table, taker = self._table, hand.turn
        assert taker is not None
        trick, self._trick, self._last_card = self._trick, [], None
        if (lead := self._next_play()) and table.happens("early_lead"):
            table.heap = table.seating.nearer(table.heap, taker, table.rng.uniform(0.04, 0.12))
            tricks.land(table, taker, self._card(lead), table.after(0.9, 1.8))
            self._note_at_rest(self._card(lead), table.now)
            self._last_card = None
        table.wait(0.9, 1.8)
        blinds_first = table.rules.secret and len(hand.tricks) == 1
        if blinds_first or table.happens("left_face_up"):
            tricks.leave_face_up(table, taker, trick, in_view=blinds_first)
        else:
            tricks.gather(table, self._gatherer(taker), trick)
        if self._mats_out and not hand.bid and table.rng.with_probability(_P_FETCHES_MAT):
            drinks.fetch_mat(table, self._mats_out.pop(), table.after(0, 1))
        table.now += 0.4 if self._trick else 0.9

    def _end(self) -> None:
        table, hand = self._table, self._plan.hand
        assert hand.outcome
        by_tricks, decided = hand.outcome.ending is Ending.TRICKS, table.now
        if by_tricks and not table.happens("dealer_sweeps"):
            taker = hand.takers[-1]
            assert taker is not None
            table.wait(0.9, 2.2)
            tricks.gather(table, self._gatherer(taker), self._trick)
        for seat in range(table.rules.players):
            # Those who have been given a hand keep their cards until they are sure of it.
            waits = not by_tricks and hand.side_of(seat) == hand.outcome.side
            delay = table.rng.uniform(*(1.2, 3) if waits else (0.5, 3) if by_tricks else (0, 1))
            deals.drop_leftovers(table, seat, decided + delay)
        for column in self._mats_out:
            drinks.fetch_mat(table, column, table.after(1.5, 4))
        table.wait(0.5, 2)

    def _gatherer(self, taker: int) -> int:
        hand = self._plan.hand
        partners = [seat for seat in hand.seats_of(hand.side_of(taker)) if seat != taker]
        return partners[0] if partners and self._table.happens("partner_gathers") else taker

    def _next_play(self) -> Play | None:
        call = self._steps[0].call if self._steps else None
        return call if isinstance(call, Play) and not call.face_down else None

    def _card(self, play: Play) -> Thing:
        assert play.card
        return self._table.cards[play.card]
