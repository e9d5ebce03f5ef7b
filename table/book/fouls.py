"""Which fouls of a hand have been punished, so that none is punished twice."""

from itertools import takewhile

from kiebitz.engine import Award, Deal, Foul, Penalty
from kiebitz.table.book.hand_log import HandLog

_PROVABLE = (Foul.RENEGE, Foul.UNQUALIFIED_RAISE)


def penalties_left(log: HandLog, foul: Foul, seat: int) -> int:
    """How often that seat's side can still be punished for such a foul in this hand.

    The table may have seen one that the cards do not prove. Other fouls can happen at every deal.
    """
    if foul not in _PROVABLE:
        return 1
    hand, side = log.hand, log.hand.side_of(seat)
    # In Blind, the number of breaches would tell the secret.
    breaches = () if hand.rules.secret and not hand.is_over else log.breaches
    proved = {(b.seat, b.trick) for b in breaches if (b.kind, hand.side_of(b.seat)) == (foul, side)}
    since_the_deal = takewhile(lambda call: not isinstance(call, Deal), reversed(log.record))
    punished = sum(
        (hand.side_of(call.seat) == side) == isinstance(call, Penalty)
        for call in since_the_deal
        if isinstance(call, Penalty | Award) and call.for_foul is foul
    )
    return max(len(proved), 1) - punished
