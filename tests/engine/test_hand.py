"""One hand: the turn, the tricks, and the table's own word."""

import pytest
from shorthand import THREE_FOR_FOREHAND, announce, card, played, rules, then

from kiebitz.engine import (
    BAVARIAN,
    Announce,
    Award,
    Concede,
    Deal,
    Ending,
    Hand,
    HandIsOver,
    Maschine,
    MaschineTooLate,
    NoPoints,
    NoSuchSeat,
    NotAtThisTable,
    NotInPack,
    Outcome,
    OutOfTurn,
    Play,
    PlayedTwice,
    Raise,
    Rank,
    Suit,
    Take,
    TakerUnknown,
    announcers_view,
)


def test_forehand_sits_after_the_dealer_and_leads():
    assert Hand.deal(BAVARIAN, dealer=3).turn == 0


def test_whoever_wins_a_trick_leads_the_next():
    assert played(BAVARIAN, "L8 L10 LA LK").turn == 3


def test_the_first_side_with_three_tricks_wins_two_points():
    hand = played(BAVARIAN, THREE_FOR_FOREHAND)
    assert hand.outcome == Outcome(side=1, points=2, ending=Ending.TRICKS)
    assert (hand.score, hand.turn) == ((0, 2), None)


def test_partners_count_their_tricks_together():
    hand = played(BAVARIAN, "LA L8 L10 L7  E8 E10 EA EU  SA S8 S10 SU")
    assert (hand.takers, hand.score) == ((1, 3, 3), (0, 2))


def test_a_call_leaves_the_hand_before_it_as_it_was():
    hand = played(BAVARIAN, "LA")
    then(hand, "L8", Raise(1))
    assert hand == played(BAVARIAN, "LA")


@pytest.mark.parametrize(
    ("call", "refusal"),
    [
        (Play(3, card("LK")), OutOfTurn),
        (Play(2, card("LA")), PlayedTwice),
        (Play(2, card("Weli")), NotInPack),
        (Raise(4), NoSuchSeat),
        (Raise(-1), NoSuchSeat),
        (Award(1, 0), NoPoints),
    ],
)
def test_what_cannot_happen_is_refused(call, refusal):
    with pytest.raises(refusal):
        played(BAVARIAN, "LA", call)


def test_the_remaining_cards_are_not_played():
    with pytest.raises(HandIsOver):
        played(BAVARIAN, THREE_FOR_FOREHAND, Play(1, card("HA")))


def test_a_side_may_concede_at_any_time():
    assert played(BAVARIAN, "LA L8", Concede(3)).outcome == Outcome(0, 2, Ending.CONCEDE)


def test_the_announcement_may_be_entered_after_the_first_cards():
    hand = then(Hand.deal(BAVARIAN), "LA E9 L8 L7")
    assert hand.takers == (None,)
    assert hand.after(announce()).takers == (2,)


def test_a_second_announcement_corrects_the_first():
    assert played(BAVARIAN, "LA E9 L8 L7", announce("8", "H")).takers == (3,)


def test_whoever_leads_next_has_taken_a_trick_with_an_unread_card():
    hand = played(BAVARIAN, "LA ? L8 L7")
    assert hand.turn is None
    assert hand.after(Play(2, card("EA"))).takers == (2, None)


def test_nobody_leads_after_a_trick_that_would_have_won_them_the_hand():
    hand = played(BAVARIAN, Take(1), Take(3), "? ? ? ?")
    with pytest.raises(TakerUnknown):
        hand.after(Play(1, None))
    assert hand.after(Play(2, None)).takers == (1, 3, 2, None)


def test_a_hand_can_be_scored_from_its_takers_alone():
    hand = Hand.deal(BAVARIAN).after(Take(1), Take(2), Take(0), Take(3), Take(2))
    assert [trick.leader for trick in hand.tricks] == [1, 1, 2, 0, 3]
    assert hand.score == (2, 0)


def test_a_hand_can_be_scored_from_its_outcome_alone():
    assert Hand.deal(BAVARIAN).after(Award(2, 5)).score == (5, 0)


def test_the_table_may_overrule_the_cards_and_the_trick_is_marked():
    [trick] = announcers_view(played(BAVARIAN, "LA L8 L10 L7", Take(2))).tricks
    assert (trick.taker, trick.overruled) == (2, True)


def test_the_table_may_overrule_even_the_deciding_trick():
    hand = played(BAVARIAN, THREE_FOR_FOREHAND, Take(2))
    assert (hand.outcome, hand.turn) == (None, 2)


def test_schoenere_are_a_new_deal_by_the_same_dealer_for_no_points():
    hand = played(BAVARIAN, "LA", Raise(2), Deal(0))
    assert (hand.dealer, hand.score) == (0, (0, 0))
    assert (hand.order, hand.tricks, hand.bid) == (None, (), None)


def test_after_a_schlagwechsel_the_dealer_names_the_schlag_but_forehand_still_leads():
    swapped = Announce(Rank.NINE, Suit.HEARTS, swapped=True)
    hand = played(rules(swap=True), swapped)
    assert (hand.announcers, hand.turn) == ((0, 1), 1)
    with pytest.raises(NotAtThisTable):
        played(BAVARIAN, swapped)


def test_a_maschine_scores_two_without_play():
    assert played(rules(maschine=True), Maschine(2)).outcome == Outcome(0, 2, Ending.MASCHINE)


def test_a_maschine_needs_its_switch_and_comes_before_the_first_card():
    with pytest.raises(NotAtThisTable):
        played(BAVARIAN, Maschine(2))
    with pytest.raises(MaschineTooLate):
        played(rules(maschine=True), "LA", Maschine(2))


def test_two_players_play_the_same_game():
    assert played(rules(players=2), "LA L8  E8 EA  S8 SA  HK H7").score == (0, 2)


def test_of_three_forehand_names_both_and_plays_alone():
    hand = played(rules(players=3), Take(1), Take(1), Take(1))
    assert (hand.announcers, hand.score) == ((1, 1), (0, 2, 0))


def test_of_three_each_of_the_pair_scores_the_full_points():
    assert played(rules(players=3), Take(0), Take(2), Take(0)).score == (2, 0, 2)


def test_seats_count_in_the_order_of_play_whichever_way_it_goes():
    assert played(rules(direction="anticlockwise"), "LA").turn == 2
