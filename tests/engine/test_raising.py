"""Raising, holding and folding, also in the last trick."""

import pytest
from shorthand import THREE_FOR_FOREHAND, TWO_TRICKS_EACH, announce, card, played, rules, then

from kiebitz.engine import (
    BAVARIAN,
    BLIND,
    SOUTH_TYROLEAN,
    TYROLEAN,
    Breach,
    Challenge,
    ChallengeUndecided,
    Concede,
    Ending,
    Fold,
    Foul,
    Hand,
    Hold,
    NoQuickFour,
    NotAtThisTable,
    NothingToAnswer,
    NothingToChallenge,
    Outcome,
    Play,
    PlayedTwice,
    Raise,
    RaisedTwice,
    Take,
    WrongCardShown,
    WrongRaise,
    breaches,
)

BLUFF = rules("tyrolean", last_trick="bluff")
FACE_DOWN = rules(face_down_raise=True)
ALL_BUT_THE_LAST_CARD = THREE_FOR_FOREHAND.removesuffix("SU")


def test_a_raise_counts_once_it_is_held():
    assert played(BAVARIAN, Raise(1)).stake == 2
    assert played(BAVARIAN, Raise(1), Hold(2), THREE_FOR_FOREHAND).score == (0, 3)


def test_folding_gives_the_stake_as_it_stood():
    assert played(BAVARIAN, Raise(1), Hold(2), Raise(0), Fold(3)).score == (3, 0)


def test_conceding_gives_the_stake_as_it_stands():
    assert played(BAVARIAN, Raise(1), Hold(2), Raise(0), Concede(2)).score == (0, 3)


def test_a_card_from_the_other_side_is_a_hold_but_the_raisers_own_is_not():
    assert played(BAVARIAN, Raise(1), "LA").stake == 2
    assert played(BAVARIAN, Raise(1), "LA L8").stake == 3


def test_a_trick_that_was_played_unseen_is_a_hold():
    assert played(BAVARIAN, Raise(1), Take(1)).stake == 3


def test_a_raise_in_return_is_a_hold():
    hand = played(BAVARIAN, Raise(1), Raise(2))
    assert (hand.stake, hand.bid.to) == (3, 4)


def test_sides_raise_in_turn_without_limit():
    assert played(BAVARIAN, *[Raise(0), Raise(1)] * 10, Hold(0)).stake == 22
    with pytest.raises(RaisedTwice):
        played(BAVARIAN, Raise(1), Hold(2), Raise(3))


def test_a_raise_goes_up_by_one():
    with pytest.raises(WrongRaise):
        played(BAVARIAN, Raise(1, to=5))


@pytest.mark.parametrize("answer", [Hold, Fold])
@pytest.mark.parametrize("before", [(), (Raise(2),), (Raise(1), Hold(2))])
def test_only_a_side_that_was_asked_can_answer(answer, before):
    with pytest.raises(NothingToAnswer):
        played(BAVARIAN, *before, answer(0))


def test_a_side_that_had_no_time_to_answer_has_held_if_it_won():
    assert played(BAVARIAN, ALL_BUT_THE_LAST_CARD, Raise(0), "SU").score == (0, 3)


def test_a_side_that_had_no_time_to_answer_has_folded_if_it_lost():
    assert played(BAVARIAN, Take(0), Take(0), Take(1), "L8 L7 L10", Raise(0), "HK").score == (2, 0)


def test_at_some_tables_a_card_played_face_down_is_a_raise():
    face_down = Play(1, card("LA"), face_down=True)
    assert played(FACE_DOWN, face_down).bid.to == 3
    assert played(BAVARIAN, face_down).bid is None


def test_a_face_down_card_decides_nothing_until_it_is_turned_over():
    hand = played(FACE_DOWN, ALL_BUT_THE_LAST_CARD, Play(0, card("SU"), face_down=True))
    assert hand.outcome is None
    assert hand.after(Hold(1)).score == (0, 3)
    assert hand.after(Fold(1)).score == (2, 0)


def test_a_side_four_behind_may_go_straight_to_four_and_folding_then_gives_two():
    hand = played(SOUTH_TYROLEAN, Raise(0, to=4), score=(2, 6))
    assert hand.after(Hold(1)).stake == 4
    assert hand.after(Fold(1)).score == (4, 6)


@pytest.mark.parametrize(("score", "before"), [((3, 6), ""), ((6, 2), ""), ((2, 6), "LA")])
def test_a_quick_four_needs_a_side_four_behind_and_no_card_led(score, before):
    with pytest.raises(NoQuickFour):
        played(SOUTH_TYROLEAN, before, Raise(0, to=4), score=score)


def test_a_quick_four_needs_its_switch():
    with pytest.raises(NotAtThisTable):
        played(TYROLEAN, Raise(0, to=4), score=(2, 6))


@pytest.mark.parametrize("last_card", ["S7", "H7", "Weli", "L9"])
def test_the_suit_led_a_trump_or_a_schlag_qualifies_a_raise_in_the_last_trick(last_card):
    assert breaches(played(TYROLEAN, TWO_TRICKS_EACH, "S10", Raise(3), last_card)) == ()


@pytest.mark.parametrize("steps", [(Raise(3), "L7"), ("L7", Raise(3))])
def test_an_unqualified_raise_is_never_refused_but_is_a_breach_that_cites_both_cards(steps):
    hand = played(TYROLEAN, TWO_TRICKS_EACH, "S10", *steps)
    assert hand.bid.to == 3
    assert breaches(hand) == (Breach(3, Foul.UNQUALIFIED_RAISE, 4, card("S10"), 4, card("L7")),)


def test_unqualified_raises_are_listed_as_they_are_proved():
    hand = played(TYROLEAN, TWO_TRICKS_EACH, "S10 L7", Raise(0), "E7", Raise(3))
    assert [breach.seat for breach in breaches(hand)] == [0, 3]


def test_before_the_last_lead_anyone_may_raise():
    assert breaches(played(TYROLEAN, TWO_TRICKS_EACH, Raise(3), "S10 L7")) == ()


@pytest.mark.parametrize("table", [rules("tyrolean", last_trick="free"), BLUFF, BLIND])
def test_free_tables_bluffing_tables_and_blind_partners_raise_on_any_card(table):
    assert breaches(played(table, TWO_TRICKS_EACH, "S10", Raise(3), "L7")) == ()


def test_in_blind_the_dealer_must_still_qualify():
    [breach] = breaches(played(BLIND, TWO_TRICKS_EACH, "S10 S7", Raise(0), "L7"))
    assert breach.seat == 0


def test_farbe_catches_a_bluff_for_the_stake_as_it_stood():
    hand = played(BLUFF, TWO_TRICKS_EACH, "S10", Raise(3), Challenge(0, card("L7")))
    assert hand.outcome == Outcome(0, 2, Ending.CHALLENGE)


def test_farbe_fails_against_a_qualifying_card_even_a_losing_one():
    hand = played(BLUFF, TWO_TRICKS_EACH, "S10", Raise(3), Challenge(0, card("S7")))
    assert hand.outcome == Outcome(1, 2, Ending.CHALLENGE)


def test_farbe_answers_only_a_raise_after_the_last_lead_where_bluffing_is_allowed():
    challenge = Challenge(0, card("L7"))
    with pytest.raises(NothingToChallenge):
        played(BLUFF, TWO_TRICKS_EACH, Raise(3), challenge)
    with pytest.raises(NotAtThisTable):
        played(TYROLEAN, TWO_TRICKS_EACH, "S10", Raise(3), challenge)


def test_the_card_shown_must_be_the_raisers_own():
    with pytest.raises(WrongCardShown):
        played(BLUFF, TWO_TRICKS_EACH, "S10 L7", Raise(3), Challenge(0, card("S7")))
    with pytest.raises(PlayedTwice):
        played(BLUFF, TWO_TRICKS_EACH, "S10", Raise(3), Challenge(0, card("SA")))


def test_a_shown_card_of_another_suit_waits_for_the_announcement():
    takers = map(Take, (1, 1, 2, 2))
    hand = then(Hand.deal(BLUFF), *takers, "S10", Raise(3), Challenge(0, card("H7")))
    with pytest.raises(ChallengeUndecided):
        hand.after(Hold(0))
    assert hand.after(announce()).score == (0, 2)
