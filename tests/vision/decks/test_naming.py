"""Naming the cards of a spread deck, from made-up readings."""

from types import SimpleNamespace

import numpy as np
import pytest

from kiebitz.engine import BAVARIAN, CARDS, read_card
from kiebitz.vision.decks import LessonError, Naming, SpreadCard, lesson_from_spread
from kiebitz.vision.geometry import Box
from kiebitz.vision.recognition import LABELS, Reading

PACK = [card for card in CARDS if card in BAVARIAN.cards]
NINE, TEN = read_card("H9"), read_card("H10")
# A crop is filled with its card's number, so that only the same card looks alike.
READER = SimpleNamespace(embed=lambda crop: (None, np.eye(LABELS)[crop[0, 0]]))


def laid(cards, sure=0.6, **read_as):
    """In four rows. `read_as` has, for a card's code, other chances than its own name's `sure`."""
    found = []
    for place, card in enumerate(cards):
        chances = np.zeros(LABELS)
        for code, chance in read_as.get(str(card), {str(card): sure}).items():
            chances[CARDS.index(read_card(code))] = chance
        chances[: len(CARDS)] += (1 - chances.sum()) / len(CARDS)
        box = Box(100 * (place % 8) + place % 3, 160 * (place // 8), 80, 140, 0)
        found.append(SpreadCard(np.full((2, 2), CARDS.index(card), "u1"), box, Reading(chances)))
    return [found]


def truth(card):
    return CARDS[card.crop[0, 0]]


def misnamed(lesson):
    return [name for name, crop in lesson.crops.items() if CARDS[crop[0, 0]] != name]


def swapped(first, second):
    return [{first: second, second: first}.get(card, card) for card in PACK]


def asked_about(parts):
    asked = []
    lesson = lesson_from_spread(READER, parts, lambda card: asked.append(truth(card)) or asked[-1])
    assert misnamed(lesson) == []
    return asked


ALIKE = {"H9": {"H9": 0.3, "H10": 0.4}, "H10": {"H9": 0.4, "H10": 0.3}}


@pytest.mark.parametrize("cards", [PACK, swapped(NINE, TEN)], ids=["in order", "swapped"])
def test_a_pair_that_only_its_places_tell_apart_is_refused_unless_people_name_it(cards):
    with pytest.raises(LessonError, match="cannot name 2 of the cards"):
        lesson_from_spread(READER, laid(cards, **ALIKE))
    assert set(asked_about(laid(cards, **ALIKE))) <= {NINE, TEN}


def test_one_answer_settles_a_pair_that_lies_in_order():
    assert len(asked_about(laid(PACK, **ALIKE))) == 1


def test_the_places_of_a_sorted_deck_spare_questions_even_if_its_columns_lie_close():
    assert asked_about(laid(PACK, sure=0.45)) == []
    assert len(asked_about(laid(PACK[::2] + PACK[1::2], sure=0.45))) == len(PACK)


def test_a_known_print_needs_no_order_and_no_answer_for_one_unreadable_card():
    assert asked_about(laid(PACK[::2] + PACK[1::2], sure=0.98, H9={})) == []


@pytest.mark.parametrize("sure", [0.6, 0.98])
def test_a_wrong_answer_is_found_out_at_the_other_card_and_asked_again(sure):
    naming = Naming.of(READER, laid(PACK, sure, **ALIKE))
    nine, ten = PACK.index(NINE), PACK.index(TEN)
    naming = naming.answered(nine, TEN)
    assert naming.doubtful == [ten]
    assert naming.undone().given == {}
    naming = naming.answered(ten, TEN)
    assert naming.doubtful == [nine]
    assert misnamed(naming.answered(nine, NINE).lesson()) == []


@pytest.mark.parametrize("sure", [0.6, 0.98])
def test_a_card_that_is_there_twice_is_never_learnt_as_the_missing_one(sure):
    cards = [TEN if card == NINE else card for card in PACK]
    naming = Naming.of(READER, laid(cards, sure, H10={"H10": 0.5, "H9": 0.3}))
    for _ in range(4):
        index = naming.doubtful[0]
        naming = naming.answered(index, cards[index])
    assert naming.doubtful


def test_a_card_of_another_pack_is_no_answer():
    with pytest.raises(LessonError, match="32 cards has no E6"):
        Naming.of(READER, laid(PACK, **ALIKE)).answered(0, read_card("E6"))


@pytest.mark.parametrize("seed", range(10))
def test_no_swap_of_neighbours_is_learnt_from_a_reader_that_confuses_them(seed):
    rng = np.random.default_rng(seed)
    read_as = {
        str(card): dict(zip(map(str, PACK[i - i % 2 :]), rng.uniform(0.15, 0.42, 2), strict=False))
        for i, card in enumerate(PACK)
    }
    first = rng.integers(len(PACK) - 1)
    assert len(asked_about(laid(swapped(*PACK[first : first + 2]), **read_as))) < len(PACK)
