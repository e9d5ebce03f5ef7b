"""What each call does to a hand, and when it is refused."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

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
from kiebitz.engine._order import Order, Role
from kiebitz.engine._outcome import Ending, Outcome
from kiebitz.engine._rules import Rules
from kiebitz.engine._stakes import PLAIN_STAKE, Stakes
from kiebitz.engine._trick import LAST_TRICK, Trick

if TYPE_CHECKING:
    from kiebitz.engine._hand import Hand


def after(hand: Hand, call: Call) -> Hand:
    if not hand.belongs(call):
        raise refusals.HandIsOver
    if not isinstance(call, Announce):
        check_seat(hand.rules, call.seat)
    if isinstance(call, Award | Penalty) and call.points < 1:
        raise refusals.NoPoints
    if hand._shown and not isinstance(call, Announce | Award | Deal | Penalty):
        raise refusals.ChallengeUndecided
    hand = _apply(hand, call)
    return hand if hand.begun or isinstance(call, Penalty) else replace(hand, begun=True)


def check_seat(rules: Rules, seat: int) -> None:
    if not 0 <= seat < rules.players:
        raise refusals.NoSuchSeat(seat, rules.players - 1)


def with_opening_stakes(hand: Hand) -> Hand:
    return replace(hand, _stakes=Stakes.opening(hand.rules, hand._points))


def _apply(hand: Hand, call: Call) -> Hand:
    match call:
        case Play():
            return _play(hand, call)
        case Announce(schlag, trump, swapped):
            _require(hand.rules.swap or not swapped, "swap=true")
            return replace(hand, order=Order.of(hand.rules, schlag, trump), swapped=swapped)
        case Raise():
            return replace(hand, _stakes=_raised(hand, call))
        case Hold(seat):
            hand._stakes.bid_to(hand.side_of(seat), seat)
            return replace(hand, _stakes=hand._stakes.played_on(hand.side_of(seat)))
        case Fold(seat):
            bid = hand._stakes.bid_to(hand.side_of(seat), seat)
            return _ended(hand, bid.side, hand.stake, Ending.FOLD)
        case Concede(seat):
            return _ended(hand, hand.seats.side_against(seat), hand.stake, Ending.CONCEDE)
        case Award(seat, points):
            return _ended(hand, hand.side_of(seat), points, Ending.AWARD)
        case Take(seat):
            return _take(hand, seat)
        case Demand(seat):
            return _demand(hand, seat)
        case Challenge():
            return _challenge(hand, call)
        case Maschine(seat):
            _require(hand.rules.maschine, "maschine=true")
            if hand.tricks:
                raise refusals.MaschineTooLate
            return _ended(hand, hand.side_of(seat), PLAIN_STAKE, Ending.MASCHINE)
        case Penalty():
            return _penalise(hand, call)
        case Deal(seat):
            return _redeal(hand, seat)
        case _:
            assert_never(call)


def _play(hand: Hand, play: Play) -> Hand:
    seat, side, turn = play.seat, hand.side_of(play.seat), hand.turn
    if play.card:
        _check_card(hand, play.card)
    if turn is None:
        # Leading shows who took the last trick, unless that would have ended the hand.
        if hand.seats.tricks_needed(side, hand.takers) == 1:
            raise refusals.TakerUnknown
    elif seat != turn:
        if not play.out_of_turn or hand.open_trick:
            raise refusals.OutOfTurn(seat, turn)
        if hand.tricks and hand.tricks[-1].taken_by is None:
            hand = _take(hand, turn)  # or this lead would be taken to show who won that trick
    if play.face_down and hand.rules.face_down_raise:
        stakes = _raised(hand, Raise(seat)).turned_down()
    else:
        stakes = hand._stakes.played_on(side)
    if trick := hand.open_trick:
        tricks = (*hand.tricks[:-1], Trick(trick.leader, (*trick.cards, play.card)))
    else:
        tricks = (*hand.tricks, Trick(seat, (play.card,)))
    return replace(hand, tricks=tricks, _stakes=stakes)


def _raised(hand: Hand, call: Raise) -> Stakes:
    players, trick = hand.rules.players, hand.open_trick
    fallen = len(hand.tricks) * players - (players - len(trick.cards) if trick else 0)
    return hand._stakes.raised(hand.rules, hand._points, hand.side_of(call.seat), call, fallen)


def _take(hand: Hand, seat: int) -> Hand:
    if not hand.tricks:
        earlier, trick = hand.tricks, Trick(hand.forehand)
    elif (taker := hand.tricks[-1].taken_by) is not None:
        earlier, trick = hand.tricks, Trick(taker)
    else:
        earlier, trick = hand.tricks[:-1], hand.tricks[-1]
    # Those who still had to play have done so unseen, which answers a raise.
    stakes, players = hand._stakes, hand.rules.players
    for position in range(len(trick.cards), players):
        stakes = stakes.played_on(hand.side_of(hand.seats.after(trick.leader, position)))
    return replace(hand, tricks=(*earlier, replace(trick, taken_by=seat)), _stakes=stakes)


def _demand(hand: Hand, seat: int) -> Hand:
    _require(hand.rules.duty == "demand", "duty=demand")
    if seat != hand.forehand or len(hand.tricks) > 1:
        raise refusals.CannotDemand
    lead = next(iter(hand.tricks[0].cards), None) if hand.tricks else None
    # In Blind a refusal would tell the room that the lead is not the Rechte.
    known = None if hand.rules.secret else hand.order
    if known and lead and known.role(lead) is not Role.RECHTE:
        raise refusals.CannotDemand
    return replace(hand, demanded=True)


def _challenge(hand: Hand, call: Challenge) -> Hand:
    _require(hand.rules.last_trick == "bluff", "last-trick=bluff")
    bid = hand._stakes.bid_to(hand.side_of(call.seat), call.seat)
    if bid.seat is None or not bid.follows_last_lead(hand.rules):
        raise refusals.NothingToChallenge
    lying = dict(hand.tricks[LAST_TRICK].plays(hand.rules.players)).get(bid.seat)
    if lying is None:
        _check_card(hand, call.card)
    elif lying != call.card:
        raise refusals.WrongCardShown(lying)
    return replace(hand, _shown=call.card)


def _penalise(hand: Hand, penalty: Penalty) -> Hand:
    penalised = replace(hand, penalties=(*hand.penalties, penalty))
    if hand.outcome:
        return penalised
    # Before any card or bid, the new score still decides who is gespannt for this hand.
    untouched = not hand.tricks and hand._stakes == with_opening_stakes(hand)._stakes
    return with_opening_stakes(penalised) if untouched else penalised


def _redeal(hand: Hand, dealer: int) -> Hand:
    if hand.rules.players == 3 and dealer != hand.dealer:
        # The sides change with the dealer, so penalties are settled under the old ones.
        return hand.deal(hand.rules, dealer, hand.standing)
    fresh = hand.deal(hand.rules, dealer, hand.opening_score)
    return with_opening_stakes(replace(fresh, penalties=hand.penalties))


def _ended(hand: Hand, side: int, points: int, ending: Ending) -> Hand:
    return replace(hand, _decided=Outcome(side, points, ending))


def _check_card(hand: Hand, card: Card) -> None:
    if card not in hand.rules.cards:
        raise refusals.NotInPack(card, hand.rules.pack)
    if any(card in trick.cards for trick in hand.tricks):
        raise refusals.PlayedTwice(card)


def _require(switched_on: bool, switch: str) -> None:
    if not switched_on:
        raise refusals.NotAtThisTable(switch)
