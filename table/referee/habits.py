"""How people play, and how often the camera errs, as the referee expects it.

All are estimates, and none has to be exact. A name ends in its unit:

- `CHANCE`: from 0 to 1, each time that there is an occasion for it
- `RATE`: cards per second
- `FACTOR`: multiplies a chance or a rate, so 1 changes nothing
- `SHARE`: a part of a whole
- `SECONDS`, and `WAIT` for a distribution of seconds
"""

from __future__ import annotations

import math
from typing import NamedTuple

from kiebitz.engine import Role
from kiebitz.table.referee.waits import Wait

# The pace of play: how long it takes until the next card

FOLLOW_WAIT = Wait(1.6, 3)
LEAD_WAIT = Wait(4, 3.5)
DEAL_WAIT = Wait(11, 3, after=9)
AFTER_CALL_WAIT = Wait(2.5, 2)
AFTER_GAP_WAIT = Wait(4, 2)  # after a card that was missed, or was taken back
BETWEEN_HANDS_SECONDS = 5.0  # at the very least

# Playing a card

MISSED_CHANCE = 0.012  # a card is not seen, or is played out of turn
NEXT_MISSED_TOO_CHANCE = 0.08
LATE_CARD_CHANCE = 0.5  # a player who was passed over still plays
LATE_CARD_SECONDS = 1  # after the card before it, at the least
WRONG_DEALER_CHANCE = 0.006
EARLY_LEAD_CHANCE = 0.3  # before the last trick has been gathered
TAKEN_BACK_PLAY_FACTOR = 0.1  # that a card was a play, if it soon left again on its own
ON_THE_HEAP_FACTOR, FAR_FROM_THE_HEAP_FACTOR = 1.3, 0.2
HEAP_RADIUS_SHARE = 0.65  # of the way from the middle to the edge of the play area
OFF_THE_HEAP_SLOPE = 3  # the factor falls by this much over that whole way

# Who takes a trick

CONFIDENT_MISREAD_CHANCE = 0.004
OVERRULED_CHANCE = 0.004  # the table gives a trick to another seat than the rules do

# Gathering a trick

TAKER_GATHERS_SHARE, TAKERS_SIDE_GATHERS_SHARE, OTHER_SIDE_GATHERS_SHARE = 0.45, 0.54, 0.01
FALSE_DEPARTURE_CHANCE = 0.01  # the cards of an unfinished trick seem to leave
CARD_LEAVES_ITS_TRICK_CHANCE = 0.05

# Raising

FALSE_MAT_CHANCE = 0.003
MAT_IN_THE_WAY_CHANCE = 0.03  # it is moved while the table is cleared
CLEARING_SECONDS = 7.0  # for which that lasts after a hand
FACE_DOWN_RAISE_CHANCE = 0.15
LEFT_FACE_DOWN_CHANCE = 0.1  # the next card is played before that one has been turned over
TURNED_IN_PLACE_FACTOR = 5  # that a card is the one turned over, if it came from no side

# Calls that people enter

MISFILED_CALL_CHANCE = 1e-4  # it was meant for another hand
WRONG_ANNOUNCEMENT_CHANCE = 0.01
SECOND_ANNOUNCEMENT_CHANCE = 0.002
ANNOUNCED_AFTER_THE_HAND_CHANCE = 0.001
LATE_ANNOUNCEMENT_FACTOR = 0.3  # once for being late, and once more for each trick

# Giving a hand up

GIVE_UP_CHANCE = 0.008  # instead of playing, for a side that is level
GIVE_UP_OUT_OF_TURN_FACTOR = 0.06
GIVE_UP_DELAY_FACTOR = 1.4  # it takes so many times as long as playing
GIVE_UP_PER_TRICK_BEHIND_FACTOR = 1.3
GIVE_UP_AFTER_OWN_RAISE_FACTOR = 0.1
GIVE_UP_AFTER_UNDONE_ENDING_FACTOR = 0.01
GIVE_UP_FACE_UP_CHANCE = 0.15
GIVE_UP_UNSEEN_CHANCE = 0.002  # for both sides together
FOLD_CHANCE = 0.35  # for a side that has to answer a raise
FOLD_UNSEEN_CHANCE, FOLD_UNSEEN_IN_PLAY_CHANCE = 0.1, 0.01  # before the first card, and after it
TAKEN_BACK_THROW_FACTOR = 0.3  # that a card ended the hand, if it soon left again on its own
LATER_IN_PACKET_THROW_FACTOR = 0.2  # the same, if it was not the first of its packet

# Claiming a hand, by showing cards that must win it

CLAIM_CHANCE = 0.015
CLAIM_OUT_OF_TURN_FACTOR = 0.5
CLAIM_IN_MID_TRICK_FACTOR = 0.03
CLAIM_WITH_CARDS_NEEDED_CHANCE, CLAIM_WITH_OTHER_COUNT_CHANCE = 0.85, 0.1
LOOKING_AT_A_CLAIM_SECONDS = 2.0

# How good a card looks, from 0 to 1. Any role that is not listed is as good as a trick.
CARD_STRENGTH = {Role.LINKE: 0.9, Role.TRUMP: 0.5, Role.WELI: 0.3, Role.PLAIN: 0}
CLAIM_WITH_PLAIN_CARD_FACTOR, CLAIM_PER_STRENGTH_FACTOR = 0.05, 3
GIVE_UP_WITH_PLAIN_CARD_FACTOR, GIVE_UP_PER_STRENGTH_FACTOR = 1.4, -1.3

# Leftovers: the cards that players still hold when a hand is over

LEFTOVERS_SEEN_CHANCE = 0.6
LEFTOVERS_FACE_UP_CHANCE = 0.3
DROP_LEFTOVERS_WAIT = Wait(2, 2.5)
LOSERS_DROP_WAIT, WINNERS_DROP_WAIT = Wait(1.2, 2.5), Wait(2.7, 3.5)  # if nobody entered the ending
REST_OF_PACKET_RATE = 5.0
ONE_OF_SEVERAL_SEEN_CHANCE, MORE_OF_SEVERAL_SEEN_CHANCE = 0.45, 0.55
MORE_SEEN_THAN_HELD_CHANCE = 0.05

# Sweeping up after a hand

SWEEP_WAIT = Wait(7, 4)  # until the cards of a finished hand have left the middle
NEVER_SWEPT_CHANCE = 0.03
NEXT_DEALER_SWEEPS_SHARE = 0.75
HASTY_SWEEP_SECONDS, HASTY_SWEEP_FACTOR = 1.9, 0.1  # before all have dropped their leftovers
PICKED_FROM_THROWN_CARDS_FACTOR = 0.2  # an unfinished trick is picked out of them
SHUFFLING_SECONDS = 5.0  # before which nobody deals
# The deciding trick may be swept up and not gathered. That grows likelier the longer it lies.
SWEPT_AT_ONCE_CHANCE, SWEPT_LATER_ADDED_CHANCE = 0.04, 0.8
SWEPT_MIDPOINT_SECONDS, SWEPT_STEEPNESS_PER_SECOND = 2.9, 2.5
SWEPT_WITH_OTHER_CARDS_SECONDS = 2  # counts as lying that much longer
SWEPT_IF_PICKED_OUT_CHANCE = 0.02

# Stray cards, which nobody has played or thrown in


class StrayRate(NamedTuple):
    """Cards per second: at any time, and on top of that just after another unplayed card."""

    steady: float
    burst: float


BURST_DECAY_SECONDS = 0.7
FACE_IN_PLAY_RATE = StrayRate(0.0015, 0.02)
BACK_IN_MID_TRICK_RATE = StrayRate(0.002, 0.2)
BACK_BETWEEN_TRICKS_RATE = StrayRate(0.02, 0.2)  # a trick that has been won is turned over
FACE_BETWEEN_HANDS_RATE = StrayRate(0.015, 0.05)
BACK_OUTSIDE_THE_DEAL_RATE = StrayRate(0.04, 0.3)
BACK_IN_THE_DEAL_RATE = StrayRate(0.3, 1.5)
SEEN_AGAIN_MOVED_RATE, SEEN_AGAIN_IN_PLACE_RATE = 0.1, 0.3
TAKEN_BACK_RATE = 0.05
LATER_IN_PACKET_RATE = 0.05
NOT_A_CARD_RATE = 0.15  # a cuff or a reflection
READ_TWICE_CHANCE = 0.01  # a new card is read just like one that has already fallen


def heap_factor(offset: float) -> float:
    """How much likelier a played card lies there than one that is only put down."""
    beyond = max(0, offset - HEAP_RADIUS_SHARE)
    return max(FAR_FROM_THE_HEAP_FACTOR, ON_THE_HEAP_FACTOR - OFF_THE_HEAP_SLOPE * beyond)


def packet_chance(seen: int, held: int) -> float:
    """The chance that so many cards are seen when a player throws in all that they hold."""
    if seen > held:
        return MORE_SEEN_THAN_HELD_CHANCE
    if held == 1:
        return 1
    return ONE_OF_SEVERAL_SEEN_CHANCE if seen == 1 else MORE_OF_SEVERAL_SEEN_CHANCE


def swept_chance(seconds: float) -> float:
    """The chance that whoever moves a deciding trick so late is only the next dealer."""
    early = SWEPT_MIDPOINT_SECONDS - max(seconds, 0)
    later = SWEPT_LATER_ADDED_CHANCE / (1 + math.exp(SWEPT_STEEPNESS_PER_SECOND * early))
    return SWEPT_AT_ONCE_CHANCE + later
