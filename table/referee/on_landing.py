"""What a card or a mat that lands may have meant, and how likely each meaning is."""

from __future__ import annotations

from collections.abc import Iterator

from kiebitz.table.referee import habits
from kiebitz.table.referee.events import Landed
from kiebitz.table.referee.habits import from_seat
from kiebitz.table.referee.hypothesis import FAINT, Laid, Story
from kiebitz.table.referee.on_unplayed_card import littered, thrown_in
from kiebitz.table.referee.transitions import Teller
from kiebitz.vision import MatSighting

_BETWEEN_HANDS = 5.0  # seconds, at the very least


def after_landing(teller: Teller, story: Story, card: Landed) -> Iterator[Story]:
    repeat = _repeat(story, card)
    yield littered(teller, story, card, repeat)
    if card.time - story.since > habits.FOLLOW.median:
        for ended in _ended_on_a_gap(teller, story):
            yield littered(teller, ended, card, repeat)
    new = story.times(card.real * (1.01 - repeat))
    yield from thrown_in(teller, new, card)
    if story.hand.winner is not None and teller.deciding(story.hand.number + 1) is not None:
        yield from thrown_in(teller, teller.next_hand(story.times(card.real), card.time), card)
    if not card.candidates:
        if teller.rules.face_down_raise and story.hand.is_in_its_last_trick:
            placed = habits.FACE_DOWN_RAISE * habits.on_the_heap(card.offset)
            yield from _played(teller, new.times(placed), card)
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
        yield from _ended_on_a_gap(teller, story)


def _ended_on_a_gap(teller: Teller, story: Story) -> Iterator[Story]:
    """The cards that decided the hand have not been seen."""
    hand = story.hand
    if hand.winner is None and hand.open_trick and hand.is_near_its_end:
        filled = teller.completed(story, habits.MISSED, habits.MISSED_TOO)
        yield from (sequel for sequel in filled if sequel.hand.winner is not None)


def _repeat(story: Story, card: Landed) -> float:
    """The chance that it is a card of this hand, seen once more."""
    if not card.candidates:
        return 0
    names = dict(card.candidates)
    lying = (laid.candidates for _, laid in story.hand.plays())
    return min(1, sum(names.get(name, 0) * odds for cards in lying for name, odds in cards))


def _played(teller: Teller, story: Story, card: Landed, missed: int = 0) -> Iterator[Story]:
    hand, laid = (
        story.hand,
        Laid(card.time, card.id, card.candidates, face_down=not card.candidates),
    )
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
            fit = habits.AFTER_A_WORD.density(waited) * (1 if card.came_from.clarity else 5)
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
