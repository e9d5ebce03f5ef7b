"""What a thing that the camera saw may have meant, and how likely each meaning is."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product

from kiebitz.engine._trick import LAST_TRICK
from kiebitz.table import _habits as habits
from kiebitz.table._events import Cleared, Landed
from kiebitz.table._habits import from_seat
from kiebitz.table._story import FAINT, Laid, Story, Surrender, Tale
from kiebitz.table._teller import Teller
from kiebitz.vision._sightings import Bearing, MatSighting

_ONE_THROW = 0.3  # seconds
_BETWEEN_HANDS = 5.0  # seconds, at the very least


def after_landing(teller: Teller, story: Story, card: Landed) -> Iterator[Story]:
    repeat = _repeat(teller, story, card)
    yield _littered(story, card, repeat).times(_with_the_first(teller, story, card))
    new = story.times(card.real * (1.01 - repeat))
    yield from _thrown_in(teller, new, card)
    if not card.candidates:
        yield from _raised_face_down(teller, new, card)
        return
    placed = habits.on_the_heap(card.offset) * (0.1 if card.withdrawn else 1)
    yield from _made_up_for(teller, new.times(placed), card)
    if story.hand.winner is None:
        yield from _played(teller, new.times(placed), card)
    # In the next hand the same card may fall again.
    for ended in hand_ends(teller, story.times(card.real * placed), card.time):
        yield from _played(teller, teller.next_hand(ended, card.time), card)


def hand_ends(teller: Teller, story: Story, time: float) -> Iterator[Story]:
    """The ways in which the hand may be over by then."""
    if story.hand.winner is not None:
        yield story
    elif time - story.since > _BETWEEN_HANDS:
        yield from teller.given_up_unseen(story, story.since)
        if story.hand.open_trick:
            filled = teller.completed(story, habits.MISSED, habits.MISSED_TOO)
            yield from (sequel for sequel in filled if sequel.hand.winner is not None)


def _repeat(teller: Teller, story: Story, card: Landed) -> float:
    """The chance that it is a card of this hand, seen once more."""
    if not card.candidates:
        return 0
    names = dict(card.candidates)
    lying = (laid.candidates for _, laid in story.hand.plays())
    return min(1, sum(names.get(name, 0) * odds for cards in lying for name, odds in cards))


def _littered(story: Story, card: Landed, repeat: float) -> Story:
    """It is no play: dealt, cut, thrown in, shown, taken back, seen twice, or no card at all."""
    hand, gap = story.hand, max(0, card.time - story.littered)
    since_end = max(0, card.time - story.ended)
    burst, spare = math.exp(-gap / 0.7), story.spare
    if hand.winner is None and hand.tricks:
        rate = 0.0015 + 0.02 * burst
        if not card.candidates:  # a trick that has been won is turned over
            hidden = any(laid.is_hidden for laid in hand.tricks[-1].cards)  # or it is seen twice
            rate = 0.2 * burst + (0.004 if hand.open_trick and not hidden else 0.02)
    elif card.candidates:
        rate = 0.02 + 0.05 * burst + (spare > 0) * (0.25 + 1.5 * burst) * math.exp(-since_end / 5)
        spare -= 1
    else:
        rate = (0.03 if hand.winner is None and hand.begun else 0.3) + 1.5 * burst
    rate = card.real * (rate + 0.05 * card.withdrawn + 0.1 * repeat) + 0.15 * (1 - card.real)
    story = story._replace(weight=story.weight * rate, littered=card.time, spare=spare)
    dithering = card.withdrawn and hand.winner is None and hand.tricks
    return story.waited(card.time, habits.AFTER_A_GAP) if dithering else story


def _played(teller: Teller, story: Story, card: Landed, missed: int = 0) -> Iterator[Story]:
    hand, laid = story.hand, Laid(card.time, card.id, card.candidates)
    timed = story.times(story.wait.density(card.time - story.since))
    if hand.tricks and not hand.open_trick and not hand.tricks[-1].gathered and not missed:
        timed = timed.times(habits.EARLY_LEAD)
    if timed.weight * habits.BEST_BEARING > FAINT:
        yield from teller.laid(timed.times(from_seat(card.came_from, story.seats[hand.turn])), laid)
        if not hand.tricks and (hand.number, "deal") not in teller.vetoes:
            for step in range(1, hand.players):
                misdealt = hand._replace(dealer=(hand.dealer + step) % hand.players)
                fit = habits.WRONG_DEALER * from_seat(card.came_from, story.seats[misdealt.turn])
                yield from teller.laid(timed._replace(hand=misdealt).times(fit), laid)
    if not hand.begun and hand.owing is not None and story.earlier:
        for folded in teller.given_up_unseen(story, story.since):
            yield from _led(teller, teller.next_hand(folded, card.time), card)
    if missed < hand.players and story.weight * habits.MISSED > FAINT:
        for sequel in teller.missed(story, habits.MISSED_TOO if missed else habits.MISSED):
            if sequel.hand.winner is None:
                yield from _played(teller, sequel, card, missed + 1)


def _led(teller: Teller, story: Story, card: Landed) -> Iterator[Story]:
    """The first card after two deals in a row."""
    fit = story.wait.density((card.time - story.since) / 2) / 2
    fit *= from_seat(card.came_from, story.seats[story.hand.turn])
    return teller.laid(story.times(fit), Laid(card.time, card.id, card.candidates))


def _made_up_for(teller: Teller, story: Story, card: Landed) -> Iterator[Story]:
    """It fills a place in the last trick: its player was passed, or it is now turned over."""
    hand = story.hand
    if not hand.tricks or hand.surrender or hand.tricks[-1].gathered:
        return
    trick, waited = hand.tricks[-1], card.time - story.since
    for place, laid in enumerate(trick.cards):
        if laid.is_hidden:
            fit = habits.AFTER_A_WORD.density(waited)
            laid = laid._replace(id=card.id, candidates=card.candidates, turned=card.time)
        elif laid.is_gap:
            seat = story.seats[(trick.leader + place) % hand.players]
            fit = 0.5 * habits.FOLLOW.density(max(1, waited)) * from_seat(card.came_from, seat)
            laid = Laid(card.time, card.id, card.candidates)
        else:
            continue
        cards = (*trick.cards[:place], laid, *trick.cards[place + 1 :])
        sequel = story._replace(weight=story.weight * fit, since=card.time, wait=habits.FOLLOW)
        if laid.turned:
            sequel = sequel._replace(hand=hand._replace(owing=None))
        yield from teller.with_trick(sequel, hand.tricks[:-1], trick._replace(cards=cards))


def _raised_face_down(teller: Teller, story: Story, card: Landed) -> Iterator[Story]:
    hand = story.hand
    last_trick = sum(trick.taker is not None for trick in hand.tricks) == LAST_TRICK
    if teller.rules.face_down_raise and last_trick and hand.winner is None:
        fit = habits.FACE_DOWN_RAISE * story.wait.density(card.time - story.since)
        fit *= from_seat(card.came_from, story.seats[hand.turn]) * habits.on_the_heap(card.offset)
        yield from teller.laid(story.times(fit), Laid(card.time, card.id, face_down=True))


def _thrown_in(teller: Teller, story: Story, card: Landed) -> Iterator[Story]:
    """It ends the hand: the losers throw their cards in, or the winners show theirs."""
    hand = story.hand
    most = habits.BEST_BEARING * (habits.GIVING_UP if hand.owing is None else habits.FOLDING)
    # Before anything has happened, backs are the deal. But a gespannt side may fold at once.
    may_end = hand.begun or (hand.owing is not None and card.candidates and not card.withdrawn)
    if hand.winner is not None or not may_end or story.weight * most < FAINT:
        return
    for loser, throwing in product((0, 1), repeat=2):
        seats, claim = hand.seats_of(throwing), throwing != loser
        thrower = max(seats, key=lambda seat: from_seat(card.came_from, story.seats[seat]))
        rate = habits.FOLDING if hand.owing == loser and not claim else habits.GIVING_UP
        if hand.owing != loser:  # it is mostly said when one has to play
            rate *= 2.5 if thrower == hand.turn else 0.5
        rate *= (0.35 if claim else 0.15) if card.candidates else (0.02 if claim else 0.95)
        rate *= _from_side(story, card.came_from, throwing) * _fits(teller, hand, card, claim)
        weight = story.chance(card.time) * rate * teller.readiness(hand, loser)
        surrender = Surrender(card.time, hand.seats_of(loser)[0] if claim else thrower)
        sequel = story._replace(weight=weight, littered=card.time)
        yield teller.surrendered(sequel, surrender._replace(thrower=thrower))


def _fits(teller: Teller, hand: Tale, card: Landed, claim: bool) -> float:
    """Cards that claim a hand are strong, and those that give it up are not."""
    if not card.candidates:
        return 1
    strength = teller.odds.strength(card.candidates, teller.odds.pairs(hand.taken, hand.pair))
    return 0.1 + 2.5 * strength if claim else 1.4 - 1.35 * strength


def _with_the_first(teller: Teller, story: Story, card: Landed) -> float:
    """Cards that fall with the one that ended the hand come from the same player."""
    hand, ending = story.hand, story.hand.surrender
    if not ending or ending.thrower is None or card.time - ending.time > _ONE_THROW:
        return 1
    claim = hand.side_of(ending.thrower) == hand.winner
    same = from_seat(card.came_from, story.seats[ending.thrower]) * _fits(teller, hand, card, claim)
    return 0.1 + 0.3 * same


def _from_side(story: Story, bearing: Bearing, side: int) -> float:
    seats = story.hand.seats_of(side)
    return sum(from_seat(bearing, story.seats[seat]) for seat in seats) / len(seats)


def after_clearing(teller: Teller, story: Story, cleared: Cleared) -> Iterator[Story]:
    hand = story.hand
    seen = {laid.id for laid in hand.tricks[-1].cards if laid.id} if hand.tricks else set()
    if not seen & cleared.ids or hand.tricks[-1].gathered:
        yield story if cleared.alone else story.tidied(cleared.time)
    elif hand.surrender:  # nobody picks a trick out of the cards that were thrown in
        yield story.tidied(cleared.time).times(0.2 if cleared.picked and hand.open_trick else 1)
    elif cleared.alone and len(seen) > 1:
        # A card that leaves a trick on its own was hardly part of it, unless it is turned over.
        turning = any(c.face_down and c.id in cleared.ids for c in hand.tricks[-1].cards)
        yield story.times(1 if turning else 0.05)
    elif not hand.open_trick:
        yield _gathered(story, cleared)
    else:
        turning = cleared.alone and hand.tricks[-1].cards[0].face_down
        yield story.times(1 if turning else habits.FALSE_DEPARTURE)
        yield from (s.tidied(cleared.time) for s in teller.given_up_unseen(story, cleared.time))
        for sequel in teller.completed(story, habits.MISSED, habits.MISSED_TOO):
            yield _gathered(sequel, cleared)


def _gathered(story: Story, cleared: Cleared) -> Story:
    """Mostly the taker gathers a trick, or their partner. The next dealer sweeps up the last."""
    hand, trick, towards = story.hand, story.hand.tricks[-1], cleared.towards
    assert trick.taker is not None
    side, delay = hand.side_of(trick.taker), cleared.time - max(c.time for c in trick.cards)
    fit = 0.4 * from_seat(towards, story.seats[trick.taker])
    fit += 0.57 * _from_side(story, towards, side) + 0.03 * _from_side(story, towards, 1 - side)
    sweeper = 1 if hand.winner is None else from_seat(towards, story.seats[hand.forehand])
    with_more = len(cleared.ids - {card.id for card in trick.cards}) > 1
    fit += (0.02 if cleared.picked else habits.sweeping(delay + 2 * with_more)) * (sweeper - fit)
    hand = hand._replace(tricks=(*hand.tricks[:-1], trick._replace(gathered=True)))
    return story._replace(weight=story.weight * fit, hand=hand).tidied(cleared.time)


def after_mat(teller: Teller, story: Story, mat: MatSighting) -> Iterator[Story]:
    """A mat raises, unless it is only in the way while the table is cleared."""
    clearing = story.hand.winner is not None and mat.time - story.ended < _BETWEEN_HANDS + 2
    yield story.times(habits.MAT_IN_THE_WAY if clearing else habits.FALSE_MAT)
    stories = [teller.next_hand(ended, mat.time) for ended in hand_ends(teller, story, mat.time)]
    if story.hand.winner is None:
        stories.append(story)
    for sequel in () if clearing else stories:
        hand = sequel.hand
        seats = range(mat.column, hand.players, teller.rules.columns)
        if mat.column < teller.rules.columns and hand.owing != 1 - hand.side_of(mat.column):
            seat = max(seats, key=lambda seat: from_seat(mat.came_from, story.seats[seat]))
            mats = (*hand.mats, (mat.id, mat.time, seat))
            raised = sequel._replace(hand=hand._replace(mats=mats, owing=1 - hand.side_of(seat)))
            yield raised.waited(mat.time, habits.AFTER_A_WORD)
