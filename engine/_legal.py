"""What may be called now. "May I?" is answered by trying it, so the two cannot disagree."""

from collections.abc import Iterator
from typing import TypeAlias

from kiebitz.engine._calls import (
    Announce,
    Call,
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
)
from kiebitz.engine._cards import CARDS, Suit
from kiebitz.engine._game import Evening, Game
from kiebitz.engine._hand import Hand
from kiebitz.engine._refusals import Refusal
from kiebitz.engine._rules import Rules

State: TypeAlias = Hand | Game | Evening


def refusal(state: State, call: Call) -> Refusal | None:
    """Why the call may not be made now, or `None` if it may."""
    try:
        state.after(call)
    except Refusal as refused:
        return refused
    return None


def legal_calls(state: State) -> list[Call]:
    """Every call that is allowed now, but for `Award` and `Penalty`, which take any points."""
    rules = (state if isinstance(state, Hand) else state.hand).rules
    return [call for call in _conceivable(rules) if refusal(state, call) is None]


def _conceivable(rules: Rules) -> Iterator[Call]:
    cards = [card for card in CARDS if card in rules.cards]
    for swapped in (False, True)[: 1 + rules.swap]:
        yield from (Announce(schlag, trump, swapped) for schlag in rules.schlags for trump in Suit)
    for seat in range(rules.players):
        for face_down in (False, True)[: 1 + rules.face_down_raise]:
            yield from (Play(seat, card, face_down) for card in (*cards, None))
        for kind in (Raise, Hold, Fold, Concede, Demand, Maschine, Take, Deal):
            yield kind(seat)
        if rules.quick_four:
            yield Raise(seat, to=4)
        if rules.last_trick == "bluff":
            yield from (Challenge(seat, card) for card in cards)
