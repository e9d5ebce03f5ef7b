"""What happens in a hand, before it is given times and places: the calls, and which are tapped."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from kiebitz.engine import (
    LAST_TRICK,
    TRICKS_TO_WIN,
    Announce,
    Call,
    Card,
    Challenge,
    Concede,
    Fold,
    Hand,
    Hold,
    Maschine,
    Play,
    Raise,
    Role,
    refusal,
)
from kiebitz.simulator.scripting.players import play_hand
from kiebitz.simulator.scripting.table_random import TableRandom

_P_TURNS_IT_OVER = 0.65


class PlannedCall(NamedTuple):
    """A call, whether it is tapped, and the hand after it.

    An untapped `Raise` is made with a mat, and an untapped `Hold` by turning the card over.
    """

    call: Call
    tapped: bool
    hand: Hand


class Claim(NamedTuple):
    """Cards that a player shows because they cannot be beaten."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class HandPlan:
    """A hand's calls and cards. `claim` is shown just before the last step."""

    steps: tuple[PlannedCall, ...]
    held: tuple[tuple[Card, ...], ...]
    pack: tuple[Card, ...]
    claim: Claim | None

    @property
    def hand(self) -> Hand:
        return self.steps[-1].hand


def plan_hand(dealt: Hand, cards: random.Random, rng: TableRandom, time: float) -> HandPlan:
    """Lets the players play the hand out, and then has them end it as their manners say."""
    played = play_hand(dealt, cards)
    calls, claim = list(played.calls), None
    hands = list(accumulate(calls, Hand.after, initial=dealt))
    # The places where a player is about to play, and no raise awaits an answer.
    turns = [
        (i, call, hands[i])
        for i, call in enumerate(calls)
        if isinstance(call, Play) and not hands[i].bid and not isinstance(calls[i - 1], Hold)
    ]
    claims = [(i, hand, sure) for i, _, hand in turns if (sure := _claim(hand, played.held))]
    losing = [(i, play) for i, play, hand in turns if _is_losing(hand, play.seat, played.hand)]
    face_down_options = [(i, play) for i, play, hand in turns if _may_raise_face_down(hand, play)]

    if isinstance(calls[-1], Maschine):
        claim = Claim(calls[-1].seat, dealt.rules.kritische)
    elif face_down_options and rng.happens("face_down_raise", time):
        i, play = rng.choice(face_down_options)
        other = rng.choice(dealt.seats_of(1 - dealt.side_of(play.seat)))
        rest = [replace(call, face_down=False) for call in calls[i + 1 :] if isinstance(call, Play)]
        # A hand that was folded has no more cards to go on with.
        holds = len(hands[i].played) + 1 + len(rest) == sum(map(len, played.held))
        answer = (
            [Hold(other), *rest]
            if holds and rng.with_probability(_P_TURNS_IT_OVER)
            else [Fold(other)]
        )
        calls = [*calls[:i], replace(play, face_down=True), *answer]
    elif claims and rng.happens("claimed", time):
        i, hand, claim = claims[0]
        calls = [*calls[:i], Concede(rng.choice(hand.seats_of(1 - hand.side_of(claim.seat))))]
    elif losing and rng.happens("given_up", time):
        i, play = rng.choice(losing)
        calls = [*calls[:i], Concede(play.seat)]

    silent_end = claim is not None or rng.manners.given_up > 0
    steps = tuple(_steps(dealt, calls, silent_end, rng, time))
    return HandPlan(steps, played.held, played.pack, claim)


def _steps(
    hand: Hand, calls: list[Call], silent_end: bool, rng: TableRandom, time: float
) -> Iterator[PlannedCall]:
    """Decides which calls are tapped, and drops those that are neither tapped nor shown."""
    taps = bid_tapped = rng.manners.taps
    for call in calls:
        face_down = hand.bid is not None and hand.bid.face_down
        if face_down and isinstance(call, Play | Raise):
            assert hand.bid
            turns_over = Hold(hand.seats_of(1 - hand.bid.side)[0])
            yield PlannedCall(turns_over, False, hand := hand.after(turns_over))
        match call:
            case Announce():
                tapped = taps and not rng.happens("unannounced", time)
            case Raise(seat):
                tapped = bid_tapped = taps and not rng.happens("mat_raise", time)
                call = call if tapped else Raise(seat)  # a mat cannot say "four"
            case Play(face_down=raises):
                tapped, bid_tapped = False, bid_tapped and not raises
            case Hold() if not (bid_tapped or face_down):
                continue
            case Challenge(seat) if not taps:
                call, tapped = Fold(seat), False
            case Hold() | Fold():
                tapped = bid_tapped
            case Concede():
                tapped = taps and not silent_end
            case _:
                tapped = taps
        yield PlannedCall(call, tapped, hand := hand.after(call))


def _claim(hand: Hand, held: tuple[tuple[Card, ...], ...]) -> Claim | None:
    """A claim, if between tricks a player has enough cards that the other side cannot beat."""
    if hand.open_trick or not hand.tricks or not (order := hand.order):
        return None
    left = [[card for card in cards if card not in hand.played] for cards in held]
    for seat, cards in enumerate(left):
        side = hand.side_of(seat)
        theirs = max(
            order.height(card) for other in hand.seats_of(1 - side) for card in left[other]
        )
        high = [card for card in cards if order.role(card) not in (Role.PLAIN, Role.WELI)]
        sure = sorted((c for c in high if order.height(c) > theirs), key=order.height, reverse=True)
        if len(sure) >= (needed := TRICKS_TO_WIN - hand.tricks_won(side)):
            return Claim(seat, tuple(sure[:needed]))
    return None


def _is_losing(hand: Hand, seat: int, played_out: Hand) -> bool:
    other = 1 - hand.side_of(seat)
    goes_on_to_lose = played_out.outcome is not None and played_out.outcome.side == other
    return goes_on_to_lose and hand.tricks_won(other) > 0


def _may_raise_face_down(hand: Hand, play: Play) -> bool:
    if not (hand.rules.face_down_raise and len(hand.tricks) > LAST_TRICK):
        return False
    lead = hand.tricks[LAST_TRICK].cards[0]
    assert hand.order
    assert lead
    assert play.card
    qualified = hand.rules.last_trick == "free" or hand.order.qualifies(play.card, lead)
    return qualified and refusal(hand, Raise(play.seat)) is None
