"""Who wins a trick."""

import pytest
from shorthand import card, cards, rules

from kiebitz.engine import (
    BAVARIAN,
    KRITISCH,
    PRESETS,
    SOUTH_TYROLEAN,
    TOBLACH,
    TYROLEAN,
    NoSuchSchlag,
    NotInPack,
    Order,
    PlayedTwice,
    Role,
    Suit,
    read_schlag,
)


def order(table, schlag, trump):
    return Order.of(table, read_schlag(schlag), Suit(trump))


def from_the_top(table, schlag, trump):
    equals = order(table, schlag, trump).from_the_top()
    return " ".join("=".join(map(str, cards)) for cards in equals)


def winner(table, schlag, trump, trick):
    return str(order(table, schlag, trump).judge(cards(trick)).card)


def test_kritische_come_first_then_the_rechte_the_linke_and_the_trumps():
    assert from_the_top(BAVARIAN, "O", "L") == "HK S7 E7 LO EO=HO=SO LA LK LU L10 L9 L8 L7"


def test_the_kritische_rank_in_their_listed_order():
    assert winner(BAVARIAN, "9", "H", "E7 S7") == "S7"
    assert winner(rules(kritische="HK,E7,S7"), "9", "H", "S7 E7") == "E7"


def test_there_is_no_rechte_when_that_card_is_a_kritische():
    assert from_the_top(BAVARIAN, "K", "H") == "HK S7 E7 EK=LK=SK HA HO HU H10 H9 H8 H7"


def test_the_first_of_two_linke_wins():
    assert winner(BAVARIAN, "9", "H", "HA S9 E9 H8") == "S9"
    assert winner(BAVARIAN, "9", "H", "HA E9 S9 H8") == "E9"


def test_the_lowest_trump_beats_the_sau_of_the_suit_led():
    assert winner(BAVARIAN, "9", "H", "LA H7 LK LO") == "H7"


def test_a_card_of_another_plain_suit_cannot_win():
    assert winner(BAVARIAN, "9", "H", "L7 EA SA L8") == "L8"


def test_the_guate_is_the_trump_one_rank_above_the_schlag():
    assert from_the_top(SOUTH_TYROLEAN, "O", "E") == "EK EO LO=HO=SO EA EU E10 E9 E8 E7"


@pytest.mark.parametrize("table", [SOUTH_TYROLEAN, TOBLACH])
def test_above_the_sau_the_guate_is_the_trump_seven(table):
    assert from_the_top(table, "A", "S") == "S7 SA EA=LA=HA SK SO SU S10 S9 S8 S6"


def test_kritische_outrank_the_guate_and_stay_kritische_in_its_place():
    table = rules(guate=True)
    assert from_the_top(table, "9", "H").startswith("HK S7 E7 H10 H9 ")
    assert from_the_top(table, "O", "H").startswith("HK S7 E7 HO ")


def test_the_weli_is_the_lowest_trump_in_tyrol():
    assert from_the_top(TYROLEAN, "9", "H").endswith("H8 H7 S6")
    assert winner(TYROLEAN, "9", "H", "SA S6") == "S6"


def test_the_weli_as_a_bell_is_a_trump_only_if_bells_are():
    assert winner(SOUTH_TYROLEAN, "9", "H", "L7 S6") == "L7"
    assert winner(SOUTH_TYROLEAN, "9", "H", "S6 S7") == "S7"
    assert winner(SOUTH_TYROLEAN, "9", "S", "LA S6") == "S6"


@pytest.mark.parametrize("schlag", ["W", "6"])
def test_the_weli_as_schlag_is_the_rechte_with_no_linke_and_no_guate(schlag):
    assert from_the_top(SOUTH_TYROLEAN, schlag, "L") == "S6 LA LK LO LU L10 L9 L8 L7"


def test_with_36_cards_the_weli_as_schlag_leaves_the_other_sixes_plain():
    assert from_the_top(TOBLACH, "W", "L") == "S6 LA LK LO LU L10 L9 L8 L7 L6"


def test_with_36_cards_the_six_is_an_ordinary_schlag():
    assert from_the_top(TOBLACH, "6", "L").startswith("L7 L6 E6=H6=S6 LA")
    assert order(TOBLACH, "6", "S").role(card("Weli")) is Role.RECHTE


def test_the_weli_may_be_the_schlag_under_other_kritische():
    assert from_the_top(rules("tyrolean", kritische="HK,SO"), "W", "E").startswith("HK SO S6 EA")


@pytest.mark.parametrize("table", [BAVARIAN, KRITISCH])
@pytest.mark.parametrize("schlag", ["W", "6"])
def test_the_weli_cannot_be_named_where_it_is_missing_or_a_kritische(table, schlag):
    with pytest.raises(NoSuchSchlag):
        order(table, schlag, "H")


def test_a_trick_holds_only_cards_of_the_pack_and_each_once():
    with pytest.raises(NotInPack):
        winner(TYROLEAN, "9", "H", "HA H6")
    with pytest.raises(PlayedTwice):
        winner(TYROLEAN, "9", "H", "HA L7 HA")


@pytest.mark.parametrize("table", PRESETS.values(), ids=PRESETS)
def test_each_card_in_the_printed_order_beats_all_that_stand_below_it(table):
    for schlag in table.schlags:
        for trump in Suit:
            judged = Order.of(table, schlag, trump)
            below = set(table.cards)
            for equals in judged.from_the_top():
                below -= set(equals)
                assert all(judged.judge([low, equals[0]]).position == 1 for low in below)
