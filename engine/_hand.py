"""One deal, from the announcement to the points."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, reduce
from typing import assert_never, cast

from kiebitz.engine import _refusals as refusals
from kiebitz.engine._calls import (
    Announce,
    Award,
    Call,
    Challenge,
    Concede,
    Deal,
    Demand,
    Fold,
    Hold,
    Maschine,
    Penalty,
    Play,
    Raise,
    Take,
)
from kiebitz.engine._cards import Card
from kiebitz.engine._order import Order, Role, Verdict
from kiebitz.engine._rules import Rules
from kiebitz.engine._stakes import PLAIN_STAKE, Bid, Stakes
from kiebitz.engine._trick import LAST_TRICK, TRICKS_TO_WIN, Trick


class Ending(StrEnum):
    """How a hand was won."""

    TRICKS = "tricks"
    FOLD = "fold"
    CONCEDE = "concede"
    CHALLENGE = "challenge"
    MASCHINE = "maschine"
    AWARD = "award"


@dataclass(frozen=True, slots=True)
class Outcome:
    """Which side won how many points, and how."""

    side: int
    points: int
    ending: Ending


@dataclass(frozen=True)
class Hand:
    """A hand so far. Start one with `Hand.deal`; `after` gives the next state.

    There are always two sides, 0 and 1. With three players, forehand alone is side 0.
    """

    rules: Rules
    dealer: int
    opening_score: tuple[int, ...]
    begun: bool = False
    order: Order | None = None
    swapped: bool = False
    demanded: bool = False
    tricks: tuple[Trick, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    _stakes: Stakes = field(default=Stakes())
    _shown: Card | None = None
    _decided: Outcome | None = None

    @classmethod
    def deal(cls, rules: Rules, dealer: int = 0, score: tuple[int, ...] | None = None) -> Hand:
        """A hand in which nothing has happened yet, at that score of the game."""
        _check_seat(rules, dealer)
        return cls(rules, dealer, score or (0,) * rules.columns)._with_opening_stakes()

    # Who is who

    @property
    def forehand(self) -> int:
        return (self.dealer + 1) % self.rules.players

    @property
    def announcers(self) -> tuple[int, int]:
        """Who names the Schlag, and who the trump."""
        if self.rules.players == 3:
            return self.forehand, self.forehand
        return (self.dealer, self.forehand) if self.swapped else (self.forehand, self.dealer)

    def side_of(self, seat: int) -> int:
        return int(seat != self.forehand) if self.rules.players == 3 else seat % 2

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.rules.players) if self.side_of(seat) == side)

    def columns_of(self, side: int) -> tuple[int, ...]:
        """Where a side's points go on the score sheet."""
        return self.seats_of(side) if self.rules.players == 3 else (side,)

    # How it stands

    @property
    def stake(self) -> int:
        """What the hand is worth now. A raise counts once it is held."""
        return self._stakes.stake

    @property
    def bid(self) -> Bid | None:
        """The raise that waits for an answer."""
        return self._stakes.open_bid

    @property
    def bids(self) -> tuple[Bid, ...]:
        return self._stakes.bids

    @property
    def played(self) -> list[Card]:
        """The known cards that have fallen."""
        return [card for trick in self.tricks for card in trick.cards if card]

    @property
    def turn(self) -> int | None:
        """Who plays next; `None` when the hand is over, or the last trick's taker is unknown."""
        if self.outcome:
            return None
        if trick := self.open_trick:
            return (trick.leader + len(trick.cards)) % self.rules.players
        return self.takers[-1] if self.tricks else self.forehand

    @cached_property
    def takers(self) -> tuple[int | None, ...]:
        """Who took each trick. The table decides: whoever led next has taken it."""
        if not self.tricks:
            return ()
        last = self.tricks[-1]
        taker = self.ruled_taker(len(self.tricks) - 1) if last.taken_by is None else last.taken_by
        return (*(trick.leader for trick in self.tricks[1:]), taker)

    def verdict(self, trick: int) -> Verdict | None:
        """What the rules say of a trick, once all its cards and the announcement are known."""
        cards = self.tricks[trick].cards
        if self.order is None or len(cards) < self.rules.players or None in cards:
            return None
        if self.bid and self.bid.face_down and self.bid.turn // self.rules.players == trick:
            return None
        return self.order.judge(cast("tuple[Card, ...]", cards))

    def ruled_taker(self, trick: int) -> int | None:
        if (verdict := self.verdict(trick)) is None:
            return None
        return (self.tricks[trick].leader + verdict.position) % self.rules.players

    def tricks_won(self, side: int) -> int:
        return sum(seat is not None and self.side_of(seat) == side for seat in self.takers)

    @cached_property
    def outcome(self) -> Outcome | None:
        if self._decided:
            return self._decided
        if self._shown and self.bid:
            return self._after_challenge(self._shown, self.bid)
        if len(self.tricks) >= TRICKS_TO_WIN and (taker := self.takers[-1]) is not None:
            side = self.side_of(taker)
            if self.tricks_won(side) == TRICKS_TO_WIN:
                # A side that had no time to answer a raise has held if it won.
                return Outcome(side, self._stakes.played_on(side).stake, Ending.TRICKS)
        return None

    @cached_property
    def standing(self) -> tuple[int, ...]:
        """The game's score with this hand's penalties, but without its outcome."""
        score = self.opening_score
        for penalty in self.penalties:
            side = self.side_of(penalty.seat)
            if self.rules.penalty == "subtract":
                score = self._credit(score, side, -penalty.points)
            else:
                score = self._credit(score, 1 - side, penalty.points)
        return score

    @cached_property
    def score(self) -> tuple[int, ...]:
        """The game's score with all that this hand has brought."""
        won = self.outcome
        return self._credit(self.standing, won.side, won.points) if won else self.standing

    def is_tight(self, side: int) -> bool:
        return self._points[side] >= self.rules.tight_at

    # What may happen

    def belongs(self, call: Call) -> bool:
        """Whether a call is still this hand's. The table may overrule even the deciding trick."""
        if self.outcome is None:
            return True
        by_the_cards = self.outcome.ending is Ending.TRICKS and self.tricks[-1].taken_by is None
        return by_the_cards and isinstance(call, Take)

    def after(self, *calls: Call) -> Hand:
        """The hand after these calls. Raises a `Refusal` for one that the rules do not allow."""
        return reduce(Hand._after, calls, self)

    def _after(self, call: Call) -> Hand:
        if not self.belongs(call):
            raise refusals.HandIsOver
        if not isinstance(call, Announce):
            _check_seat(self.rules, call.seat)
        if isinstance(call, Award | Penalty) and call.points < 1:
            raise refusals.NoPoints
        hand = self._apply(call)
        return hand if hand.begun or isinstance(call, Penalty) else replace(hand, begun=True)

    def _apply(self, call: Call) -> Hand:
        match call:
            case Play():
                return self._play(call)
            case Announce(schlag, trump, swapped):
                _require(self.rules.swap or not swapped, "swap=true")
                return replace(self, order=Order.of(self.rules, schlag, trump), swapped=swapped)
            case Raise(seat):
                side = self.side_of(seat)
                stakes = self._stakes.raised(self.rules, self._points, side, call, self._turns)
                return replace(self, _stakes=stakes)
            case Hold(seat):
                self._stakes.bid_to(self.side_of(seat), seat)
                return replace(self, _stakes=self._stakes.played_on(self.side_of(seat)))
            case Fold(seat):
                bid = self._stakes.bid_to(self.side_of(seat), seat)
                return self._ended(bid.side, self.stake, Ending.FOLD)
            case Concede(seat):
                return self._ended(1 - self.side_of(seat), self.stake, Ending.CONCEDE)
            case Award(seat, points):
                return self._ended(self.side_of(seat), points, Ending.AWARD)
            case Take(seat):
                return self._take(seat)
            case Demand(seat):
                return self._demand(seat)
            case Challenge():
                return self._challenge(call)
            case Maschine(seat):
                _require(self.rules.maschine, "maschine=true")
                if self.tricks:
                    raise refusals.MaschineTooLate
                return self._ended(self.side_of(seat), PLAIN_STAKE, Ending.MASCHINE)
            case Penalty():
                hand = replace(self, penalties=(*self.penalties, call))
                untouched = not self.tricks and self._stakes == self._with_opening_stakes()._stakes
                return hand._with_opening_stakes() if untouched else hand
            case Deal(seat):
                return self._redeal(seat)
            case _:
                assert_never(call)

    def _play(self, play: Play) -> Hand:
        seat, side = play.seat, self.side_of(play.seat)
        if play.card:
            self._check_card(play.card)
        if self.turn is None:
            # Leading shows who took the last trick, unless that would have ended the hand.
            if self._shown or self.tricks_won(side) == TRICKS_TO_WIN - 1:
                raise refusals.TakerUnknown
        elif seat != self.turn:
            raise refusals.OutOfTurn(seat, self.turn)
        stakes = self._stakes.played_on(side)
        if play.face_down and self.rules.face_down_raise:
            stakes = self._apply(Raise(seat))._stakes.turned_down()
        if trick := self.open_trick:
            tricks = (*self.tricks[:-1], Trick(trick.leader, (*trick.cards, play.card)))
        else:
            tricks = (*self.tricks, Trick(seat, (play.card,)))
        return replace(self, tricks=tricks, _stakes=stakes)

    def _take(self, seat: int) -> Hand:
        earlier, last = self.tricks[:-1], self.tricks[-1] if self.tricks else None
        if last is None or last.taken_by is not None:
            earlier, last = self.tricks, Trick(cast("int", self.turn))
        # Those who still had to play have done so unseen, which answers a raise.
        stakes, players = self._stakes, self.rules.players
        for position in range(len(last.cards), players):
            stakes = stakes.played_on(self.side_of((last.leader + position) % players))
        return replace(self, tricks=(*earlier, replace(last, taken_by=seat)), _stakes=stakes)

    def _demand(self, seat: int) -> Hand:
        _require(self.rules.duty == "demand", "duty=demand")
        if seat != self.forehand or len(self.tricks) > 1:
            raise refusals.CannotDemand
        lead = next(iter(self.tricks[0].cards), None) if self.tricks else None
        # In Blind a refusal would tell the room that the lead is not the Rechte.
        known = None if self.rules.secret else self.order
        if known and lead and known.role(lead) is not Role.RECHTE:
            raise refusals.CannotDemand
        return replace(self, demanded=True)

    def _challenge(self, call: Challenge) -> Hand:
        _require(self.rules.last_trick == "bluff", "last-trick=bluff")
        bid = self._stakes.bid_to(self.side_of(call.seat), call.seat)
        if bid.seat is None or bid.turn <= LAST_TRICK * self.rules.players:
            raise refusals.NothingToChallenge
        lying = dict(self.tricks[LAST_TRICK].plays(self.rules.players)).get(bid.seat)
        if lying is None:
            self._check_card(call.card)
        elif lying != call.card:
            raise refusals.WrongCardShown(lying)
        return replace(self, _shown=call.card)

    def _after_challenge(self, shown: Card, bid: Bid) -> Outcome | None:
        last = self.tricks[LAST_TRICK]
        lead = last.cards[0]
        if bid.seat == last.leader or (lead and lead.suit is shown.suit):
            honest = True
        elif self.order and (lead or self.order.role(shown) is not Role.PLAIN):
            honest = self.order.role(shown) is not Role.PLAIN
        else:
            return None  # until the announcement or the table's word comes
        return Outcome(bid.side if honest else 1 - bid.side, self.stake, Ending.CHALLENGE)

    def _redeal(self, dealer: int) -> Hand:
        if self.rules.players == 3 and dealer != self.dealer:
            # The sides change with the dealer, so penalties are settled under the old ones.
            return Hand.deal(self.rules, dealer, self.standing)
        fresh = Hand(self.rules, dealer, self.opening_score, penalties=self.penalties)
        return fresh._with_opening_stakes()

    def _check_card(self, card: Card) -> None:
        if card not in self.rules.cards:
            raise refusals.NotInPack(card, self.rules.pack)
        if any(card in trick.cards for trick in self.tricks):
            raise refusals.PlayedTwice(card)

    def _ended(self, side: int, points: int, ending: Ending) -> Hand:
        return replace(self, _decided=Outcome(side, points, ending))

    def _with_opening_stakes(self) -> Hand:
        return replace(self, _stakes=Stakes.opening(self.rules, self._points))

    def _credit(self, score: tuple[int, ...], side: int, points: int) -> tuple[int, ...]:
        columns = self.columns_of(side)
        return tuple(had + points * (column in columns) for column, had in enumerate(score))

    @property
    def _points(self) -> tuple[int, int]:
        """Each side's score. A pair of two columns stands where its better member does."""
        first, second = (max(self.standing[c] for c in self.columns_of(side)) for side in (0, 1))
        return first, second

    @property
    def open_trick(self) -> Trick | None:
        if self.tricks and not self.tricks[-1].is_closed(self.rules.players):
            return self.tricks[-1]
        return None

    @property
    def _turns(self) -> int:
        trick = self.open_trick
        missing = self.rules.players - len(trick.cards) if trick else 0
        return len(self.tricks) * self.rules.players - missing


def _check_seat(rules: Rules, seat: int) -> None:
    if not 0 <= seat < rules.players:
        raise refusals.NoSuchSeat(seat, rules.players - 1)


def _require(switched_on: bool, switch: str) -> None:
    if not switched_on:
        raise refusals.NotAtThisTable(switch)
