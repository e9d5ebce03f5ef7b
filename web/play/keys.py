"""The keys on a screen. Each is a call that is legal now, and names its result."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from kiebitz.engine import (
    CARDS,
    Award,
    Call,
    Card,
    Challenge,
    Concede,
    Deal,
    Demand,
    Fold,
    Hold,
    Maschine,
    Play,
    Raise,
    Take,
    refusal,
    write_call,
)
from kiebitz.table.book import asked_stake
from kiebitz.web.common import Screen, _
from kiebitz.web.display import VisibleHand

_LAST_TRICK = 5


@dataclass(frozen=True)
class Key:
    """A button: its label, the result that it names, and the JSON that taps.py reads."""

    label: str
    result: str
    tap: str
    primary: bool = False


def tap_json(call: Call | None = None, /, **fields: object) -> str:
    return json.dumps((write_call(call) if call else {}) | fields, separators=(",", ":"))


class AvailableKeys:
    def __init__(self, visible: VisibleHand, screen: Screen) -> None:
        self._visible, self._screen = visible, screen
        self._hand, self._words = visible.log.hand, visible.words
        self._seats = range(self._hand.rules.players)

    def _legal(self, call: Call) -> bool:
        return refusal(self._hand, call) is None

    def _keys(self, *offers: tuple[Call, str, str], primary: bool = False) -> list[Key]:
        return [
            Key(label, result, tap_json(call), primary)
            for call, label, result in offers
            if self._legal(call)
        ]

    def _callers(self, *, each: bool = False) -> Iterator[tuple[int, int, str]]:
        """Side, seat and name: one for each side, or for `each` player where that matters."""
        hand, mine = self._hand, self._screen.seat
        for side in self._screen.sides(hand):
            seats = hand.seats_of(side)
            if each:
                yield from ((side, s, self._words.seat(s)) for s in seats if mine in (None, s))
            else:
                yield side, mine if mine in seats else seats[0], self._words.side(hand, side)

    # The stake

    @property
    def may_raise(self) -> list[int]:
        """The sides that may, whoever is looking."""
        return [side for side in (0, 1) if self._legal(Raise(self._hand.seats_of(side)[0]))]

    @cached_property
    def answers(self) -> list[Key]:
        hand, words, bid = self._hand, self._words, self._hand.bid
        keys: list[Key] = []
        for side, seat, _who in self._callers() if bid else ():
            stake = _("play for {n}", n=asked_stake(hand))
            keys += self._keys((Hold(seat), words.holding, stake), primary=True)
            given = words.points_for(hand, 1 - side, hand.stake)
            keys += self._keys((Fold(seat), words.folding, given))
        return keys

    @cached_property
    def raises(self) -> list[Key]:
        hand, words, to = self._hand, self._words, asked_stake(self._hand) + 1
        judged = hand.rules.last_trick != "free" and len(hand.tricks) == _LAST_TRICK
        keys: list[Key] = []
        for _side, seat, who in self._callers(each=judged):
            result = _("{who}: to {n}", who=who, n=to)
            keys += self._keys((Raise(seat), words.raising(to), result), primary=not hand.bid)
            if to == 3:
                result = _("{who}: straight to 4", who=who)
                keys += self._keys((Raise(seat, to=4), words.raising(4), result))
        return keys

    @cached_property
    def challenger(self) -> int | None:
        """Who could answer "Farbe!". The card that is then shown is picked from `cards`."""
        hand, bid = self._hand, self._hand.bid
        if not bid or hand.rules.last_trick != "bluff" or not bid.follows_last_lead(hand.rules):
            return None
        return next((seat for side, seat, _who in self._callers() if side != bid.side), None)

    @property
    def cards_to_show(self) -> Iterable[Card]:
        """The cards on offer after "Farbe!": all unseen ones, if one lies face down."""
        if (bid := self._hand.bid) and bid.face_down:
            return self.cards(hiding=False)
        return [card for card in CARDS if self._legal(Challenge(self.challenger or 0, card))]

    # The tricks

    def cards(self, *, hiding: bool) -> set[Card]:
        """The cards not yet played. With `hiding`, those of turned-over tricks too."""
        visible = self._visible
        played_cards = (
            (played.card for trick in visible.tricks.values() for played in trick.cards)
            if hiding
            else (card for trick in visible.view.tricks for card in trick.cards)
        )
        return set(self._hand.rules.cards).difference(played_cards)

    @property
    def may_play_face_down(self) -> bool:
        turn, rules = self._hand.turn, self._hand.rules
        return rules.face_down_raise and turn is not None and self._legal(Play(turn, None, True))

    @cached_property
    def takes(self) -> list[Key]:
        took = _("takes the trick")
        return self._keys(*((Take(seat), self._words.seat(seat), took) for seat in self._seats))

    @cached_property
    def wins(self) -> list[Key]:
        """The whole hand in one tap. An open raise must be answered first, to fix the stake."""
        hand, words = self._hand, self._words
        if hand.bid and hand.turn is not None:
            return []
        won, stake = _("Won"), hand.stake
        awards = ((Award(hand.seats_of(side)[0], stake), side) for side in (0, 1))
        return self._keys(*((call, won, words.points_for(hand, s, stake)) for call, s in awards))

    @cached_property
    def demand(self) -> list[Key]:
        hand = self._hand
        if hand.demanded or hand.rules.auto_demand or hand.takers not in ((), (None,)):
            return []
        if hand.side_of(hand.forehand) not in self._screen.sides(hand):
            return []
        who = self._words.seat(hand.forehand)
        demands = _("{who} demands it", who=who)
        return self._keys((Demand(hand.forehand), "Trumpf oder Kritisch", demands))

    @property
    def demand_is_due(self) -> bool:
        """Whether the room can see that the Rechte has been led."""
        view = self._visible.view
        return bool(self.demand and view.schlag and view.tricks and any(view.tricks[0].cards[:1]))

    # Seldom needed

    @property
    def endings(self) -> list[Key]:
        hand, words = self._hand, self._words
        keys: list[Key] = []
        for side, seat, who in self._callers():
            gives_up = _("Given up by {who}", who=who)
            keys += self._keys(
                (Concede(seat), gives_up, words.points_for(hand, 1 - side, hand.stake)),
                (Maschine(seat), "Maschine", words.points_for(hand, side, 2)),
            )
        return keys

    @property
    def deals(self) -> list[Key]:
        words = self._words
        deals = _("deals anew") if self._hand.begun else _("deals")
        return self._keys(*((Deal(seat), words.seat(seat), deals) for seat in self._seats))
