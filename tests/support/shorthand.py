"""Writes hands the way a rule book does: `played(BAVARIAN, "H9 EK S7 LA", Raise(3))`."""

from kiebitz.engine import (
    Announce,
    Hand,
    Play,
    read_card,
    read_preset,
    read_schlag,
    read_suit,
    with_switches,
)

# With Schlag 9 and hearts, seat 0 dealing.
THREE_FOR_FOREHAND = "H9 E8 E10 EU  E9 L8 L10 LU  L9 S8 S10 SU"
TWO_TRICKS_EACH = "EA EK EO EU  LA LK LO LU  S8 SA SK SO  E10 E8 L8 L10"  # seat 2 leads next


def rules(preset="bavarian", **switches):
    return with_switches(read_preset(preset), switches)


def cards(codes):
    """`?` is a card that nobody could read."""
    return [None if code == "?" else read_card(code) for code in codes.split()]


def card(code):
    return read_card(code)


def announce(schlag="9", trump="H"):
    return Announce(read_schlag(schlag), read_suit(trump))


def then(state, *steps):
    """A hand, game or evening after the steps: calls, or cards that are played in turn."""
    for step in steps:
        if not isinstance(step, str):
            state = state.after(step)
            continue
        for next_card in cards(step):
            hand = state if isinstance(state, Hand) else state.hand
            state = state.after(Play(hand.turn, next_card))
    return state


def played(table, *steps, score=None):
    """A hand that seat 0 has dealt, with Schlag 9 and hearts, after the steps."""
    return then(Hand.deal(table, score=score), announce(), *steps)
