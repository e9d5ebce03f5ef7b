"""What the room may see, and Blind Watten's secret."""

import random
from dataclasses import replace

import pytest
from shorthand import announce, card, played, rules, then

from kiebitz.engine import (
    BLIND,
    TYROLEAN,
    Announce,
    Concede,
    Demand,
    Evening,
    Game,
    Hand,
    Hold,
    Play,
    Raise,
    Rank,
    Suit,
    Take,
    announcers_view,
    breaches,
    legal_calls,
    refusal,
    result,
    room_view,
)

BLIND_TABLES = {
    "33 cards": BLIND,
    "36 cards": replace(BLIND, pack=36),
    "with Kritische and the demand": rules(secret=True, last_trick="bluff"),
}


def test_an_open_announcement_is_for_the_whole_room():
    view = room_view(played(TYROLEAN))
    assert (view.schlag, view.trump) == (Rank.NINE, Suit.HEARTS)


def test_the_room_hears_of_a_breach_only_when_the_hand_is_over():
    hand = played(TYROLEAN, "HA E8 H7 H8  LA HO")
    assert (len(announcers_view(hand).breaches), room_view(hand).breaches) == (1, ())
    assert room_view(hand.after(Concede(1))).breaches == breaches(hand)


def test_the_room_sees_a_face_down_card_once_it_is_turned_over():
    hand = played(rules(face_down_raise=True), "LA", Play(2, card("HK"), face_down=True))
    assert room_view(hand).tricks[0].cards == (card("LA"), None)
    assert room_view(hand.after(Hold(1))).tricks[0].cards == (card("LA"), card("HK"))


def test_in_blind_the_room_sees_who_took_a_trick_but_not_why():
    hand = played(BLIND, "LA E9 L8 L7")
    view = room_view(hand)
    assert (view.schlag, view.trump, view.tricks[0].verdict) == (None, None, None)
    assert view.tricks[0].taker == 2
    assert announcers_view(hand).schlag is Rank.NINE


def test_in_blind_the_room_learns_everything_when_the_hand_is_over():
    hand = played(BLIND, "LA E9 L8 L7", Concede(1))
    assert room_view(hand) == announcers_view(hand)


def test_in_blind_nothing_shows_that_the_table_has_overruled_the_cards():
    agreed = then(Hand.deal(BLIND), announce("K", "H"), "LA E9 L8 L7", Take(1))
    assert room_view(played(BLIND, "LA E9 L8 L7", Take(1))) == room_view(agreed)


def all_that_the_room_can_learn(hand):
    tries = [kind(seat) for kind in (Raise, Hold, Demand) for seat in range(4)]
    answers = [repr(refusal(hand, call)) for call in tries]
    return room_view(hand), result(Evening(Game(hand)), for_room=True), answers


@pytest.mark.parametrize("table", BLIND_TABLES.values(), ids=BLIND_TABLES)
@pytest.mark.parametrize("seed", range(6))
def test_in_blind_all_secrets_that_give_the_same_takers_look_the_same_to_the_room(table, seed):
    """Cards and raises come at random, so there are reneges and unqualified raises to hide."""
    rng = random.Random(seed)
    secrets = [Announce(schlag, trump) for schlag in table.schlags for trump in Suit]
    hand, *others = (Hand.deal(table).after(secret) for secret in rng.sample(secrets, len(secrets)))
    pack, compared = rng.sample(sorted(table.cards), 20), 0
    while hand.outcome is None:
        others = [other for other in others if other.takers == hand.takers]
        seen = all_that_the_room_can_learn(hand)
        assert all(all_that_the_room_can_learn(other) == seen for other in others)
        compared += len(others)
        call = Raise(rng.randrange(4))
        if rng.random() < 0.7 or refusal(hand, call):
            call = Play(hand.turn, pack.pop())
        hand, others = hand.after(call), [other.after(call) for other in others]
    assert compared > len(secrets)


@pytest.mark.parametrize("table", BLIND_TABLES.values(), ids=BLIND_TABLES)
def test_in_blind_the_calls_on_offer_do_not_tell_whether_the_rechte_was_led(table):
    plain_lead = then(Hand.deal(table), announce("K", "L"), "H9")
    assert legal_calls(played(table, "H9")) == legal_calls(plain_lead)
