"""Teaching a deck."""

from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from shipped import crop_of, own_deck, shipped_networks, unfamiliar_deck

from kiebitz.engine import BAVARIAN, CARDS
from kiebitz.models.synthetic import card_at, spread
from kiebitz.vision.decks import (
    DeckStore,
    LessonError,
    Naming,
    find_spread_cards,
    lesson_from_pictures,
    lesson_from_spread,
)

PACK = [card for card in CARDS if card in BAVARIAN.cards]


def photo_of(cards, deck=None):
    return spread(np.random.default_rng(0), deck or own_deck(), cards, width=64)


def learn(data, photos, name="ours", ask=None):
    parts = [find_spread_cards(shipped_networks(), photo) for photo in photos]
    DeckStore(data).save(name, lesson := lesson_from_spread(shipped_networks().reader, parts, ask))
    return lesson


def misread(networks, deck):
    return [card for card in PACK if networks.reader.read(crop_of(deck[card])).card != card]


@pytest.fixture(scope="module")
def odd_deck():
    """Another printer's: its Ober and Unter of hearts look like each other's."""
    ober, unter = (card for card in PACK if str(card) in ("HO", "HU"))
    return own_deck() | {ober: own_deck()[unter], unter: own_deck()[ober]}


def test_a_shuffled_deck_is_named_and_stored(tmp_path):
    shuffled = [PACK[i] for i in np.random.default_rng(1).permutation(len(PACK))]
    learn(tmp_path, [photo_of(shuffled)], "../Wirt's Blattl")
    [deck] = DeckStore(tmp_path).decks()
    assert deck.name == "../Wirt's Blattl"
    assert misread(DeckStore(tmp_path).with_taught_decks(shipped_networks()), own_deck()) == []


def test_a_lesson_mends_what_the_reader_gets_wrong(tmp_path):
    painted = {card: sprite.copy() for card, sprite in own_deck().items()}
    for card in PACK[16:24]:  # a brewery's hearts: green, and with no index in the corners
        face = painted[card]
        face[..., :3] = face[..., (0, 2, 1)]
        for rows, columns in product(
            (slice(4, 30), slice(-30, -4)), (slice(4, 24), slice(-24, -4))
        ):
            face[rows, columns, :3] = 245
    assert misread(shipped_networks(), painted)
    learn(tmp_path, [photo_of(PACK, painted)], "stamped", lambda card: card_at(card.box, PACK, 64))
    taught = DeckStore(tmp_path).with_taught_decks(shipped_networks())
    assert misread(taught, painted) == []
    unspoilt = DeckStore(tmp_path).with_taught_decks(shipped_networks())
    assert not set(misread(unspoilt, own_deck())) - set(PACK[16:24])


def test_a_lesson_in_two_sorted_parts_helps_with_covered_cards(tmp_path):
    deck, photo = unfamiliar_deck(), photo_of(PACK, unfamiliar_deck())
    upper, lower = (find_spread_cards(shipped_networks(), p) for p in np.array_split(photo, 2))
    lower = [card._replace(box=card.box.moved(y=len(photo) / 2)) for card in lower]
    naming = Naming.of(shipped_networks().reader, [upper, lower])
    with pytest.raises(LessonError, match="cannot name"):
        naming.lesson()
    while doubtful := naming.doubtful:
        naming = naming.answered(doubtful[0], card_at(naming.cards[doubtful[0]].box, PACK, 64))
    DeckStore(tmp_path).save("ours", naming.lesson())
    covered = {card: sprite.copy() for card, sprite in deck.items()}
    for card, above in zip(PACK, PACK[5:] + PACK[:5], strict=True):
        covered[card][150:] = deck[above][:74]
    taught = DeckStore(tmp_path).with_taught_decks(shipped_networks())
    assert len(misread(taught, covered)) <= 3 < 10 < len(misread(shipped_networks(), covered))


def test_a_deck_may_be_shown_in_two_parts(tmp_path):
    halves = [photo_of(PACK[:16]), photo_of(PACK[16:])]
    assert list(learn(tmp_path, halves).crops) == PACK


@pytest.mark.parametrize(
    ("cards", "kind"), [(PACK[:-1], "count"), ([*PACK[:-1], PACK[0]], "doubt")], ids=["31", "twins"]
)
def test_a_bad_lesson_is_refused_and_stores_nothing(tmp_path, cards, kind):
    with pytest.raises(LessonError) as refused:
        learn(tmp_path, [photo_of(cards)])
    assert (refused.value.kind, list(tmp_path.iterdir())) == (kind, [])


def test_two_cards_swapped_in_a_sorted_deck_teach_nothing_wrong(tmp_path, odd_deck):
    with suppress(LessonError):  # refusing is as right as ignoring the order
        learn(tmp_path, [photo_of(PACK, odd_deck)])
    assert misread(DeckStore(tmp_path).with_taught_decks(shipped_networks()), own_deck()) == []


def test_swapped_names_are_refused(odd_deck):
    pictures = {card: sprite[..., :3] for card, sprite in odd_deck.items()}
    with pytest.raises(LessonError, match="HO seems to show HU"):
        lesson_from_pictures(shipped_networks().reader, pictures)


def test_a_damaged_deck_is_passed_over_and_a_newer_one_refused(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/a.npz").write_bytes(b"PK\x03\x04 cut off")
    assert DeckStore(tmp_path).names() == []
    np.savez(tmp_path / "decks/b.npz", version=2)
    with pytest.raises(LessonError, match="newer"):
        DeckStore(tmp_path).names()


def test_a_single_headed_card_is_read_upside_down():
    turned = {card: np.rot90(sprite, 2) for card, sprite in own_deck().items()}
    assert misread(shipped_networks(), turned) == []
