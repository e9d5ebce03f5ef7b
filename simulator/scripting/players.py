"""Simulated players who keep the rules and play about as well as a pub's regulars."""

from __future__ import annotations

import random
from dataclasses import dataclass

from kiebitz.engine import (
    CARDS,
    WELI,
    Announce,
    Call,
    Card,
    Challenge,
    Concede,
    Demand,
    Fold,
    Hand,
    Hold,
    Maschine,
    Order,
    Play,
    Raise,
    Rank,
    Role,
    Rules,
    Suit,
    honest_cards,
    refusal,
)

_HAND_SIZE = 5

# Roughly how often a card of each role takes a trick.
_P_TAKES_TRICK = {
    Role.KRITISCHE: 0.95,
    Role.GUATE: 0.95,
    Role.RECHTE: 0.85,
    Role.LINKE: 0.65,
    Role.TRUMP: 0.4,
    Role.WELI: 0.25,
    Role.PLAIN: 0.05,
}
_STRONG_TRICKS, _WEAK_TRICKS = 2.6, 1.2  # that a player counts on

# The probability that a player does so, when they may.
_P_RAISES = 0.17
_P_GAMBLES = 0.005
_P_BLUFFS = 0.3
_P_GOES_TO_FOUR = 0.5
_P_RAISES_FACE_DOWN = 0.6
_P_CHALLENGES = 0.4
_P_HOLDS_SILENTLY = 0.5
_P_CONCEDES = 0.08
_P_DEMANDS = 0.8
_P_SWAPS = 0.1


@dataclass(frozen=True)
class PlayedHand:
    """A finished hand: its calls from the `Announce` on, each seat's five cards, and the rest."""

    hand: Hand
    calls: tuple[Call, ...]
    held: tuple[tuple[Card, ...], ...]
    pack: tuple[Card, ...]


def play_game(rules: Rules, rng: random.Random, dealer: int = 0) -> list[PlayedHand]:
    """One game to the target. The same seed plays the same game."""
    played: list[PlayedHand] = []
    score = (0,) * rules.columns
    while max(score) < rules.target:
        played.append(play_hand(Hand.deal(rules, dealer, score), rng))
        score, dealer = played[-1].hand.score, (dealer + 1) % rules.players
    return played


def play_hand(hand: Hand, rng: random.Random) -> PlayedHand:
    """Deals the cards for a hand in which nothing has happened yet, and plays it out."""
    return _Players(hand, rng).play()


class _Players:
    """Everyone at the table, for one hand. Each decides from their own cards alone."""

    def __init__(self, hand: Hand, rng: random.Random) -> None:
        self._hand, self._rules, self._rng = hand, hand.rules, rng
        self._calls: list[Call] = []
        pack = [card for card in CARDS if card in self._rules.cards]
        rng.shuffle(pack)
        self._held = [[pack.pop() for _ in range(_HAND_SIZE)] for _ in range(self._rules.players)]
        self._dealt, self._pack = tuple(map(tuple, self._held)), tuple(pack)
        self._order = self._announce()

    def play(self) -> PlayedHand:
        for seat, cards in enumerate(self._held):
            if self._rules.maschine and set(self._rules.kritische) <= set(cards):
                self._call(Maschine(seat))
        self._answer()  # a side that is gespannt may have to decide
        while (turn := self._hand.turn) is not None:
            self._take_turn(turn)
        return PlayedHand(self._hand, tuple(self._calls), self._dealt, self._pack)

    def _announce(self) -> Order:
        swapped = self._rules.swap and self._with_probability(_P_SWAPS)
        first, second = self._hand.announcers[:: -1 if swapped else 1]
        schlag = self._best_schlag(self._held[first])
        orders = [Order.of(self._rules, schlag, suit) for suit in self._rng.sample(list(Suit), 4)]
        order = max(orders, key=lambda order: _expected_tricks(order, self._held[second]))
        self._call(Announce(schlag, order.trump, swapped))
        return order

    def _best_schlag(self, cards: list[Card]) -> Rank:
        free = [card for card in cards if card not in self._rules.kritische] or cards
        ranks = [Rank.WELI if card == WELI else card.rank for card in free]
        return max(self._rules.schlags, key=lambda rank: ranks.count(rank) + self._rng.random())

    def _take_turn(self, seat: int) -> None:
        if self._is_hopeless(seat) and self._with_probability(_P_CONCEDES):
            self._call(Concede(seat))
            return
        card, face_down = self._choose_card(seat), False
        if self._wants_to_raise(seat, card):
            face_down = self._rules.face_down_raise and self._is_last_trick_led()
            face_down = face_down and self._with_probability(_P_RAISES_FACE_DOWN)
            if not face_down:
                four = Raise(seat, to=4)
                quick = (
                    self._hand.stake == 2
                    and self._may(four)
                    and self._with_probability(_P_GOES_TO_FOUR)
                )
                self._call(four if quick else Raise(seat))
                self._answer()
        if self._hand.outcome:
            return
        self._call(Play(seat, card, face_down))
        if face_down:
            self._answer()
        self._held[seat].remove(card)
        opens = len(self._hand.played) == 1 and not self._rules.auto_demand
        if (
            opens
            and self._may(Demand(seat))
            and self._is_rechte(card)
            and self._with_probability(_P_DEMANDS)
        ):
            self._call(Demand(seat))

    def _choose_card(self, seat: int) -> Card:
        cards = sorted(honest_cards(self._hand, self._held[seat]), key=self._order.height)
        if (trick := self._hand.open_trick) is None:
            rechte = [card for card in cards if self._is_rechte(card)]
            if rechte and not self._hand.tricks and self._rules.duty == "demand":
                return rechte[0]
            must_win = self._hand.tricks_won(1 - self._hand.side_of(seat)) == 2
            return cards[-1] if must_win else self._rng.choice(cards)
        lying = [card for card in trick.cards if card]
        ahead = (trick.leader + self._order.judge(lying).position) % self._rules.players
        if self._hand.side_of(ahead) == self._hand.side_of(seat):
            return cards[0]
        winning = (c for c in cards if self._order.judge([*lying, c]).position == len(lying))
        return next(winning, cards[0])

    def _wants_to_raise(self, seat: int, card: Card) -> bool:
        if not self._may(Raise(seat)):
            return False
        if self._is_last_trick_led() and self._rules.last_trick != "free":
            lead = self._hand.played[4 * self._rules.players]
            if not self._order.qualifies(card, lead):
                return self._rules.last_trick == "bluff" and self._with_probability(_P_BLUFFS)
        return self._with_probability(
            _P_RAISES if self._prospects(seat) >= _STRONG_TRICKS else _P_GAMBLES
        )

    def _answer(self) -> None:
        bid = self._hand.bid
        if bid is None or self._hand.outcome:
            return
        seat = self._rng.choice(self._hand.seats_of(1 - bid.side))
        if bid.seat is not None and self._held[bid.seat]:
            challenge = Challenge(seat, self._held[bid.seat][0])
            if (
                self._is_last_trick_led()
                and self._may(challenge)
                and self._with_probability(_P_CHALLENGES)
            ):
                self._call(challenge)
                return
        if self._prospects(seat) + self._rng.gauss(0, 0.4) < _WEAK_TRICKS:
            self._call(Fold(seat))
        elif not (self._is_yet_to_play(1 - bid.side) and self._with_probability(_P_HOLDS_SILENTLY)):
            self._call(Hold(seat))

    def _prospects(self, seat: int) -> float:
        """The tricks that a player counts on: those won, their own cards, and a partner's help."""
        side, cards = self._hand.side_of(seat), self._held[seat]
        partners = len(self._hand.seats_of(side)) - 1
        won = self._hand.tricks_won(side)
        return won + _expected_tricks(self._order, cards) + 0.1 * partners * len(cards)

    def _is_hopeless(self, seat: int) -> bool:
        behind = self._hand.tricks_won(1 - self._hand.side_of(seat)) == 2
        return behind and self._hand.bid is None and self._prospects(seat) < _WEAK_TRICKS

    def _is_yet_to_play(self, side: int) -> bool:
        if (trick := self._hand.open_trick) is None:
            return self._hand.turn is not None
        players = self._rules.players
        waiting = ((trick.leader + i) % players for i in range(len(trick.cards), players))
        return any(self._hand.side_of(seat) == side for seat in waiting)

    def _is_last_trick_led(self) -> bool:
        return len(self._hand.tricks) == _HAND_SIZE

    def _is_rechte(self, card: Card) -> bool:
        return self._order.role(card) is Role.RECHTE

    def _may(self, call: Call) -> bool:
        return refusal(self._hand, call) is None

    def _with_probability(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _call(self, call: Call) -> None:
        self._hand = self._hand.after(call)
        self._calls.append(call)


def _expected_tricks(order: Order, cards: list[Card]) -> float:
    return sum(_P_TAKES_TRICK[order.role(card)] for card in cards)
