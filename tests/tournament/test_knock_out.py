from dataclasses import replace
from random import Random

import pytest
from tournaments import after_round, by_chance, format_with, places, registered, written

from kiebitz.engine import BadInput
from kiebitz.tournament import draw_round

# It ranks the pairs in the order of the alphabet.
FIRST_ROUND = "1,A,J,11,1", "1,B,I,11,2", "1,C,H,11,3", "1,D,G,11,4", "1,E,F,11,5"
QUARTER_FINALS = "2,C,F,11,0", "2,B,G,11,0", "2,D,E,11,0", "2,H,A,11,0"
SEMI_FINALS = "3,B,C,0,11", "3,H,D,0,11"


def played(*rows, withdrawn="", knock_out="pairs = 8\nthird-place = true", first=FIRST_ROUND):
    format = format_with(f"rounds = 1\n[knock-out]\n{knock_out}")
    return replace(written(format, *first, *rows), withdrawn=frozenset(withdrawn))


def drawn(*rows, **options):
    draw = draw_round(played(*rows, **options), 1)
    return " ".join([*map("".join, draw.tables), *draw.byes])


def test_the_best_meet_the_worst_and_winners_take_over_the_better_position():
    assert drawn() == "AH BG CF DE"
    assert drawn(*QUARTER_FINALS) == "HD BC"
    assert drawn(*QUARTER_FINALS, *SEMI_FINALS) == "DC HB"


def test_level_pairs_are_seeded_by_start_number_as_the_ranking_lists_them():
    first = "1,10,5,11,1", "1,2,6,11,1", "1,100,7,11,1", "1,9,8,11,1"
    draw = draw_round(played(first=first, knock_out="pairs = 4"), 1)
    assert draw.tables == (("2", "100"), ("9", "10"))


def test_the_knock_out_decides_the_first_four_places_and_the_rounds_before_it_the_rest():
    tournament = played(*QUARTER_FINALS, *SEMI_FINALS, "4,D,C,11,9", "4,H,B,11,9")
    assert places(tournament) == list(enumerate("DCHBAEFGIJ", 1))


def test_without_a_game_for_third_place_the_rounds_before_decide_it():
    rows = *QUARTER_FINALS, *SEMI_FINALS
    assert drawn(*rows, knock_out="pairs = 8") == "DC"
    assert places(played(*rows, "4,D,C,11,9", knock_out="pairs = 8"))[2:4] == [(3, "B"), (4, "H")]


def test_the_next_pair_moves_up_for_one_that_has_left_before_the_knock_out():
    assert drawn(withdrawn="B") == "AI CH DG EF"


def test_the_opponents_of_a_pair_that_leaves_later_go_on_without_playing():
    assert drawn(*QUARTER_FINALS, withdrawn="H") == "BC D"
    assert drawn(*QUARTER_FINALS, "3,B,C,0,11", "3,D,,,", withdrawn="H") == "DC B"
    assert drawn(*QUARTER_FINALS, "3,B,C,0,11", withdrawn="HD") == "C B"


def test_the_best_have_byes_where_there_are_too_few_pairs():
    assert drawn(first=FIRST_ROUND[:3]) == "CJ HI A B"


def test_a_tie_for_the_last_place_in_the_knock_out_must_be_parted_first():
    tournament = played(first=("1,A,B,11,1", "1,C,D,11,2", "1,E,F,11,2"), knock_out="pairs = 2")
    with pytest.raises(BadInput, match="C, E are level"):
        draw_round(tournament, 1)


def test_the_next_round_waits_for_every_table():
    with pytest.raises(BadInput, match="round 2 has no result for A, H"):
        drawn(*QUARTER_FINALS[:3])
    with pytest.raises(BadInput, match="round 3 has no result for D, H"):
        drawn(*QUARTER_FINALS, SEMI_FINALS[0])
    with pytest.raises(BadInput, match="round 2 has 5 tables, but the knock-out has 4"):
        drawn(*QUARTER_FINALS, "2,I,J,11,0")


def test_the_best_of_three_is_over_after_two_wins_or_when_a_pair_leaves():
    rows, knock_out = ("2,A,D,11,0", "2,A,D,11,0", "2,B,C,11,0"), "pairs = 4\ngames = 3"
    with pytest.raises(BadInput, match="B against C is not decided in round 2"):
        drawn(*rows, knock_out=knock_out)
    assert drawn(*rows, "2,B,C,0,11", "2,B,C,0,11", knock_out=knock_out) == "AC"
    assert drawn(*rows, knock_out=knock_out, withdrawn="B") == "AC"


def test_what_was_played_stands_when_a_correction_changes_who_would_have_qualified():
    corrected = ("1,A,J,1,11", *FIRST_ROUND[1:])
    assert drawn(*QUARTER_FINALS, first=corrected) == "BH CD"


def test_whatever_the_results_only_the_first_has_never_lost_in_the_knock_out():
    for random in map(Random, range(40)):
        size, groups = random.choice([4, 8, 16]), random.choice([1, 2, 4])
        settings = f'rounds = 1\ngroups = {groups}\nrank = "wins, lot"'
        format = format_with(f"{settings}\n[knock-out]\npairs = {size}\nthird-place = true")
        tournament = replace(registered(format, size + random.randrange(5)), tie_seed=1)
        for _ in range(format.last_round):
            tournament = after_round(tournament, 1, by_chance(random))
        slips = tournament.slips_of(*format.knock_out_rounds)
        results = [(s.pairs[s.games[0].winner], s.pairs[1 - s.games[0].winner]) for s in slips]
        order = [pair for _, pair in places(tournament)]
        assert len(results) == size
        assert results[-2:] == [(*order[:2],), (*order[2:4],)]
        assert {loser for _, loser in results} == set(order[1:size])
