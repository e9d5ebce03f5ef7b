"""Reasons, in the table's own words."""

from dataclasses import fields, is_dataclass

import pytest
from shorthand import TWO_TRICKS_EACH, card, cards, played

from kiebitz.engine import (
    BAVARIAN,
    CARDS,
    KRITISCH,
    PRESET_SUMMARIES,
    PRESETS,
    SOUTH_TYROLEAN,
    SWITCHES,
    TYROLEAN,
    Announce,
    Challenge,
    Demand,
    Game,
    Maschine,
    Phrase,
    Play,
    Raise,
    Rank,
    Refusal,
    Role,
    Suit,
    Why,
    Words,
    breaches,
    read_card,
    refusal,
)

NAMES = ("Sepp", "Resi", "Hias", "Vroni")


def verdict(table, trick):
    return played(table).order.judge(cards(trick))


def test_a_verdict_is_a_value_that_names_the_rule_and_both_cards():
    judged = verdict(BAVARIAN, "H9 EK S7 LA")
    assert (judged.position, judged.why) == (2, Why.OUTRANKS)
    assert (judged.card, judged.role) == (card("S7"), Role.KRITISCHE)
    assert (judged.beaten, judged.beaten_role) == (card("H9"), Role.RECHTE)


@pytest.mark.parametrize(
    ("table", "trick", "reason"),
    [
        (BAVARIAN, "H9 EK S7 LA", "the Belli beats the Rechte"),
        (BAVARIAN, "E7 HK", "the Maxi beats the Spitz"),
        (KRITISCH, "S6 HK", "the Martl beats the Weli"),
        (SOUTH_TYROLEAN, "H9 H10", "the Guate beats the Rechte"),
        (BAVARIAN, "HA L9", "a Linke beats the trump Herz-Sau"),
        (BAVARIAN, "LA E9 S9", "the first of two Linke wins"),
        (BAVARIAN, "L9 E9 S9", "the first of three Linke wins"),
        (BAVARIAN, "H7 HO LA", "Herz-Ober is the highest trump"),
        (TYROLEAN, "LA S6", "Weli is the only trump"),
        (BAVARIAN, "L8 LA EA", "Gras-Sau is the highest card of the suit led"),
        (SOUTH_TYROLEAN, "LA EA", "nobody followed or trumped Laub-Ass"),
    ],
)
def test_a_verdict_says_why(table, trick, reason):
    assert Words(table).verdict(verdict(table, trick)) == reason


@pytest.mark.parametrize(
    ("trick", "reason"),
    [
        ("H9 S7", "der Belli sticht den Rechten"),
        ("L9 H9", "der Rechte sticht einen Linken"),
        ("L9 E9", "der erste von zwei Linken sticht"),
    ],
)
def test_a_german_verdict_declines_its_cards(trick, reason):
    assert Words(BAVARIAN, "de").verdict(verdict(BAVARIAN, trick)) == reason


@pytest.mark.parametrize(
    ("trick", "reason"),
    [
        ("H9 E8", "il giusto batte la carta 8 di ghiande"),
        ("H9 E7", "lo Spitz batte il giusto"),
        ("HA L9", "un Linke batte la briscola Asso di cuori"),
        ("S8 SK EA", "vince la carta più alta del seme di uscita: Re di campanelli"),
    ],
)
def test_an_italian_verdict_has_italian_cards(trick, reason):
    assert Words(BAVARIAN, "it").verdict(verdict(BAVARIAN, trick)) == reason


def test_gehen_raises_in_bavaria_and_folds_in_tyrol():
    bavarian, tyrolean = Words(BAVARIAN), Words(SOUTH_TYROLEAN)
    assert (bavarian.raising(3), bavarian.holding) == ("Gehen?", "Schauen")
    assert (tyrolean.raising(3), tyrolean.folding) == ("Drei!", "Gehen")


def test_a_card_has_its_nickname_only_where_it_is_a_kritische():
    named = [Words(table).card(card("HK")) for table in (BAVARIAN, KRITISCH, TYROLEAN)]
    assert named == ["Maxi", "Martl", "Herz-König"]


@pytest.mark.parametrize("table", PRESETS.values(), ids=PRESETS)
def test_every_name_that_is_printed_for_a_card_can_be_typed_in(table):
    assert tuple(read_card(Words(table).card(each)) for each in CARDS) == CARDS


def test_a_refusal_is_a_value_that_speaks_with_the_players_names():
    refused = refusal(played(BAVARIAN), Play(2, card("LA")))
    assert (refused.kind, refused.seat, refused.turn) == ("out-of-turn", 2, 1)
    assert Words(BAVARIAN, "de", NAMES).refusal(refused) == "Hias ist nicht dran, sondern Resi"


def test_a_refusal_speaks_the_dialect():
    refused = refusal(played(TYROLEAN, score=(13, 0)), Raise(0))
    assert Words(TYROLEAN).refusal(refused) == "seat 0 is gestrichen and may not raise"


@pytest.mark.parametrize("kind", Refusal.__subclasses__())
def test_every_refusal_can_be_said_in_every_language(kind):
    refused = kind(*(1 for _ in fields(kind))) if is_dataclass(kind) else kind()
    texts = [Words(BAVARIAN, language).refusal(refused) for language in ("en", "de", "it")]
    assert texts[0] == str(refused)
    assert len(set(texts)) == 3


@pytest.mark.parametrize(
    ("call", "setting"),
    [
        (Announce(Rank.NINE, Suit.HEARTS, swapped=True), "swap=true"),
        (Maschine(0), "maschine=true"),
        (Demand(1), "duty=demand"),
        (Challenge(0, card("HA")), "last-trick=bluff"),
        (Raise(0, to=4), "quick-four=true"),
    ],
)
def test_only_english_names_a_missing_rule_as_it_is_set(call, setting):
    refused = refusal(Game.start(TYROLEAN), call)
    assert Words(TYROLEAN).refusal(refused) == f"this table does not play with {setting}"
    assert "=" not in Words(TYROLEAN, "de").refusal(refused) + Words(TYROLEAN, "it").refusal(
        refused
    )


def test_a_phrase_is_a_pair_and_the_engines_own_also_have_italian():
    summary = PRESET_SUMMARIES["toblach"]
    assert tuple(summary) == (
        "36 cards with the Guate, to 15.",
        "36 Karten mit dem Guaten, bis 15.",
    )
    assert summary.said_in("it") == "36 carte con il buono, fino a 15."
    assert [Phrase("yes", "ja").said_in(code) for code in ("en", "de", "it")] == [
        "yes",
        "ja",
        "yes",
    ]
    assert SWITCHES[0].meaning_in("it").startswith("In quanti si gioca.")


def test_a_renege_is_told_with_both_cards():
    [breach] = breaches(played(TYROLEAN, "HA E8 H7 H8  LA HO"))
    assert Words(TYROLEAN, "de", NAMES).breach(breach) == (
        "Hias hat im 1. Stich Eichel-8 gespielt, hätte aber Herz-Ober zugeben müssen"
    )


def test_an_unqualified_raise_is_told_with_both_cards():
    [breach] = breaches(played(TYROLEAN, TWO_TRICKS_EACH, "S10", Raise(3), "L7"))
    assert Words(TYROLEAN, names=NAMES).breach(breach) == (
        "Vroni raised in the last trick with Laub-7, which neither follows Schell-10 nor trumps"
    )
