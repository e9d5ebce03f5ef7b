"""The rules that need no card's name. The referee asks them too."""

import pytest

from kiebitz.engine import BAVARIAN, TOBLACH, TYROLEAN, Rank, Seats, Trick


@pytest.mark.parametrize(
    ("players", "columns"),
    [(2, [(0,), (1,), (), ()]), (3, [(0,), (1,), (2,), ()]), (4, [(0, 2), (1, 3), (), ()])],
)
def test_partners_share_a_column_and_three_players_have_one_each(players, columns):
    assert [Seats.of(players, dealer=1).in_column(column) for column in range(4)] == columns


def test_of_three_players_both_others_stand_against_forehand():
    seats = Seats.of(3, dealer=2)
    assert [seats.on_side(seats.side_against(seat)) for seat in range(3)] == [(1, 2), (0,), (0,)]


def test_whoever_has_still_to_play_in_a_trick_holds_one_card_more():
    seats, second = Seats.of(4, dealer=0), Trick(leader=3, cards=(None, None))
    assert [seats.cards_held(seat, 2, second) for seat in range(4)] == [3, 4, 4, 3]
    assert [seats.cards_held(seat, 2, None) for seat in range(4)] == [3, 3, 3, 3]


def test_the_third_trick_of_a_side_wins():
    seats = Seats.of(4, dealer=0)
    assert [seats.winner(takers) for takers in ([1, 3], [1, 0, 3], [1, 0, 3, 1])] == [None, None, 1]
    assert [seats.tricks_needed(side, [1, 0, 3, None]) for side in (0, 1)] == [2, 1]


def test_only_with_33_cards_is_a_six_the_weli():
    meant = [rules.schlag_meant_by(Rank.SIX) for rules in (BAVARIAN, TYROLEAN, TOBLACH)]
    assert meant == [Rank.SIX, Rank.WELI, Rank.SIX]
    assert set(TYROLEAN.schlags) - set(TYROLEAN.distinct_schlags) == {Rank.SIX}
    assert TOBLACH.distinct_schlags == TOBLACH.schlags
