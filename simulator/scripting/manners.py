"""How the people at a simulated table behave. The rates are estimates, not measurements."""

from dataclasses import dataclass, replace
from typing import Final


@dataclass(frozen=True, kw_only=True)
class Manners:
    """The probability of each untidy habit, and of each fault of the light or camera.

    `Manners(nudge=1)` is a tidy table but for that one habit.
    Without `taps` nobody touches a screen: every raise is made with a beer mat.
    """

    taps: bool = True

    # For each card
    long_think: float = 0.02
    covered_at_once: float = 0  # it lands on the one before, a third of a second after it
    together: float = 0  # it lands with the one before, or even just ahead of it
    out_of_turn: float = 0  # the next player is quicker
    shown_in_air: float = 0  # first a card is held over the table, this one or another
    taken_back: float = 0  # first a wrong card is played and picked up again
    nudge: float = 0  # it is pushed a little after it has landed
    arm: float = 0  # someone's hand then hangs over the heap

    # For each trick
    early_lead: float = 0  # the taker leads before it is gathered
    left_face_up: float = 0  # where it fell, pushed aside, or on the taker's pile
    partner_gathers: float = 0
    glass: float = 0  # one is put down among the cards
    mat_nudged: float = 0
    glass_on_mat: float = 0  # and half the time both are slid into the middle

    # For each raise
    mat_raise: float = 0  # it is held by playing on and folded by throwing in

    # For each hand
    wrong_dealer: float = 0  # someone deals twice, or is skipped
    cut_shown: float = 0  # in the air, or laid on the table
    dealing: float = 0  # the cards are dealt across the picture
    face_up_pack: float = 0
    unannounced: float = 0  # nobody taps Schlag and trump
    late_announcement: float = 0  # they are tapped after the first cards
    face_down_raise: float = 0  # in a last trick, where the rules have it
    given_up: float = 0  # without a word; above 0, nobody ever taps that they concede
    claimed: float = 0  # by a player whose cards cannot be beaten, if there is one
    dealer_sweeps: float = 0  # the deciding trick lies until the next dealer sweeps up
    dimming: float = 0
    glare: float = 0
    flicker: float = 0
    bump: float = 0

    # For each player who has cards left when a hand ends
    leftovers_thrown: float = 0  # into the middle, and not put down in front of them
    leftovers_face_up: float = 0

    # For each game
    tilt: float = 0
    any_side: float = 0  # seat 0 is not at the bottom: see `Script.seats`


CALM: Final = Manners()
PUB: Final = Manners(
    long_think=0.04,
    covered_at_once=0.06,
    together=0.02,
    out_of_turn=0.01,
    shown_in_air=0.02,
    taken_back=0.006,
    nudge=0.04,
    arm=0.04,
    early_lead=0.06,
    left_face_up=0.05,
    partner_gathers=0.25,
    glass=0.03,
    wrong_dealer=0.01,
    cut_shown=0.6,
    dealing=1,
    face_up_pack=0.1,
    late_announcement=0.25,
    face_down_raise=0.2,
    given_up=0.06,
    claimed=0.12,
    dealer_sweeps=0.15,
    dimming=0.05,
    glare=0.08,
    flicker=0.05,
    bump=0.02,
    leftovers_thrown=0.7,
    leftovers_face_up=0.3,
    tilt=0.5,
)
NO_TOUCH: Final = replace(PUB, taps=False, mat_nudged=0.04, glass_on_mat=0.02)
