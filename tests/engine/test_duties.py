"""Following suit, and the renege that a later card proves."""

import pytest
from shorthand import announce, card, cards, played, rules, then

from kiebitz.engine import (
    BAVARIAN,
    BLIND,
    KRITISCH,
    SOUTH_TYROLEAN,
    TYROLEAN,
    Breach,
    CannotDemand,
    Demand,
    Foul,
    Hand,
    NotAtThisTable,
    Take,
    breaches,
    honest_cards,
)

DEMANDED = ("H9", Demand(1))


def allowed(hand, held):
    return " ".join(map(str, honest_cards(hand, cards(held))))


def proofs(hand):
    return [(breach.seat, str(breach.proof)) for breach in breaches(hand)]


def test_in_bavaria_nobody_follows_unless_it_is_demanded():
    assert allowed(played(BAVARIAN, "H9"), "HA L8") == "HA L8"


def test_a_demand_draws_a_trump_or_a_kritische_and_a_linke_does_not_do():
    assert allowed(played(BAVARIAN, *DEMANDED), "HA E7 L9 L8") == "HA E7"


def test_a_demand_draws_a_lone_kritische_but_no_linke():
    assert allowed(played(BAVARIAN, *DEMANDED), "E7 L8") == "E7"
    assert allowed(played(BAVARIAN, *DEMANDED), "L9 L8") == "L9 L8"


def test_a_kritische_ends_the_demand():
    assert allowed(played(BAVARIAN, *DEMANDED, "E7"), "HA L8") == "HA L8"


def test_the_demand_ends_with_the_first_trick():
    assert allowed(played(BAVARIAN, *DEMANDED, "E8 E10 EU  HO"), "HA L8") == "HA L8"


def test_with_auto_demand_the_rechte_says_it_but_only_in_the_first_trick():
    table = rules(auto_demand=True)
    assert allowed(played(table, "H9"), "HA L8") == "HA"
    assert allowed(played(table, "EA E8 E10 EU  H9"), "HA L8") == "HA L8"


def test_at_some_tables_the_leaders_partner_keeps_a_kritische():
    hand = played(rules(partner_keeps_kritische=True), *DEMANDED)
    assert allowed(hand, "E7 L8") == "E7"
    assert allowed(then(hand, "H7"), "E7 L8") == "E7 L8"
    assert allowed(then(hand, "H7"), "HA L8") == "HA"


@pytest.mark.parametrize(
    "steps", [("H9", Demand(3)), ("HA", Demand(1)), ("H9 E8 E10 EU  HA", Demand(1))]
)
def test_only_forehand_may_demand_with_the_rechte_led_to_the_first_trick(steps):
    with pytest.raises(CannotDemand):
        played(BAVARIAN, *steps)


def test_nobody_demands_in_tyrol():
    with pytest.raises(NotAtThisTable):
        played(TYROLEAN, *DEMANDED)


@pytest.mark.parametrize(
    ("table", "lead"),
    [(TYROLEAN, "H7"), (TYROLEAN, "H9"), (TYROLEAN, "Weli"), (SOUTH_TYROLEAN, "H10")],
)
def test_a_trump_lead_is_followed_with_a_trump_or_a_linke(table, lead):
    assert allowed(played(table, lead), "HA L9 L8") == "HA L9"


def test_a_kritische_also_follows_a_trump_lead():
    assert allowed(played(KRITISCH, "H7"), "HA E7 L8") == "HA E7"


@pytest.mark.parametrize("lead", ["E9", "HK", "LA"])
def test_leading_a_linke_a_kritische_or_a_plain_card_binds_nobody(lead):
    assert allowed(played(KRITISCH, lead), "HA L8 E8") == "HA L8 E8"


def test_neither_a_linke_nor_a_kritische_can_be_forced_out():
    assert allowed(played(KRITISCH, "H7"), "HK L9 L8") == "HK L9 L8"


@pytest.mark.parametrize(
    ("exempt", "held", "may_play"),
    [
        ("none", "H9 L8", "H9"),
        ("rechte", "H9 L8", "H9 L8"),
        ("rechte", "H10 L8", "H10"),
        ("rechte,guate", "H10 H9 L8", "H10 H9 L8"),
        ("rechte,guate", "H9 H8 L8", "H9 H8"),
    ],
)
def test_exempt_cards_cannot_be_forced_out(exempt, held, may_play):
    assert allowed(played(rules("south-tyrolean", exempt=exempt), "H7"), held) == may_play


def test_in_blind_only_the_dealer_and_forehand_must_follow():
    assert allowed(played(BLIND, "H7"), "HA L8") == "HA L8"
    assert allowed(played(BLIND, "H7 E8 E7"), "HA L8") == "HA"


def test_a_renege_is_proved_only_by_a_later_card_and_cites_both():
    hand = played(TYROLEAN, "HA E8 H7 H8  LA")
    assert breaches(hand) == ()
    assert breaches(then(hand, "HO")) == (Breach(2, Foul.RENEGE, 0, card("E8"), 1, card("HO")),)


def test_a_renege_changes_no_score():
    assert played(TYROLEAN, "HA E8 H7 H8  LA HO").score == (0, 0)


def test_each_card_that_proves_a_renege_is_listed_in_its_turn():
    hand = played(TYROLEAN, "HA E8 E7 H8  LA HO HU L7  H7")
    assert proofs(hand) == [(2, "HO"), (3, "HU"), (2, "H7")]


def test_a_card_that_proves_two_reneges_is_listed_once():
    assert proofs(played(TYROLEAN, "HA E8 H7 H8  HK E7 L7 L8  LA HO")) == [(2, "HO")]


def test_a_late_announcement_brings_a_renege_to_light():
    hand = then(Hand.deal(TYROLEAN), "HA E8 H7 H8", Take(1), "LA HO")
    assert proofs(hand) == []
    assert proofs(hand.after(announce())) == [(2, "HO")]


def test_no_renege_rests_on_an_unread_card():
    assert proofs(played(TYROLEAN, "HA ? H7 H8", Take(1), "LA HO")) == []
    assert proofs(played(BAVARIAN, *DEMANDED, "? E8 H8", Take(1), "LA L8 HO")) == []
