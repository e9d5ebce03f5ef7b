"""Where a game ends, and the ways out when a correction or a new rule moves that end."""

from dataclasses import replace

import pytest
from tapping import NINE_OF_HEARTS, enter, replayed, score, scores, slot_of

from kiebitz.engine import BAVARIAN, Award, Deal, Hold, Raise, Take
from kiebitz.table.book import (
    AbandonGame,
    Book,
    CarryOver,
    ChangeSeating,
    InGame,
    PlayOn,
    ReplaceCall,
    RestoreHand,
    SetOutcome,
    StaleTap,
    StrikeHands,
    Undo,
    apply_tap,
    result_of,
)

NAMES = ("Sepp", "Vroni", "Resi", "Hias")
SWAPPED = ("Sepp", "Resi", "Vroni", "Hias")
TO_15 = replace(BAVARIAN, target=15)


def unsettled(table):
    return [game.id for game in table.book.unsettled_games]


def hands(table):
    return [[log.number for log in game.hands] for game in table.book.games]


def test_a_game_that_turns_out_not_to_be_over_waits_for_the_tables_word(table):
    enter(table, Award(0, 11), Award(1, 2), SetOutcome(1, side=0, points=5))
    assert (scores(table), unsettled(table)) == ([(5, 0), (0, 2)], [1])
    enter(table, CarryOver(1))
    assert (len(table.book.games), score(table), unsettled(table)) == (1, (5, 2), [])
    enter(table, Undo())
    assert (scores(table), unsettled(table)) == ([(5, 0), (0, 2)], [1])


def test_a_hand_that_is_still_running_follows_the_corrected_game(table):
    enter(table, Award(0, 11), NINE_OF_HEARTS, SetOutcome(1, side=0, points=5))
    assert (hands(table), unsettled(table)) == ([[1, 2]], [])
    enter(table, SetOutcome(1, side=0, points=11))
    assert (hands(table), unsettled(table)) == ([[1], [2]], [])


def test_a_game_is_played_on_with_its_own_players_and_dealer(table):
    enter(table, Award(0, 11), ChangeSeating(BAVARIAN, SWAPPED, 3, new_game=True), Award(1, 2))
    enter(table, SetOutcome(1, side=0, points=9), PlayOn(1))
    assert (table.book.running.opening.names, table.book.running.hand.dealer) == (NAMES, 1)
    enter(table, Award(0, 2))
    assert (hands(table), scores(table)) == ([[1, 3], [2]], [(11, 0), (0, 2)])
    assert [game.score for game in replayed(table)] == scores(table)
    assert unsettled(table) == [2]


def test_the_hands_of_other_players_cannot_be_carried_over(table):
    enter(table, Award(0, 11), ChangeSeating(BAVARIAN, SWAPPED, 1, new_game=True), Award(1, 2))
    enter(table, SetOutcome(1, side=0, points=9))
    with pytest.raises(StaleTap):
        enter(table, CarryOver(1))
    enter(table, AbandonGame(1))
    assert (scores(table), unsettled(table)) == ([(9, 0), (0, 2)], [])


def test_mending_the_last_hand_after_a_swap_of_partners_strands_nothing(table):
    enter(table, Award(0, 9), Take(0), Take(0), Take(0), ChangeSeating(BAVARIAN, SWAPPED, 2))
    enter(table, ReplaceCall(table.book.hand_log(2).calls[-1].slot, None))
    assert (hands(table), unsettled(table)) == ([[1, 2]], [1])
    enter(table, PlayOn(1))
    assert (table.book.running.number, table.book.running.opening.names) == (2, NAMES)
    enter(table, Take(2))
    [game] = table.book.games
    assert (game.game.bummerl, game.opening.names) == (1, NAMES)


def test_a_game_that_the_table_gives_up_needs_no_decision(table):
    enter(table, Award(0, 4), ChangeSeating(BAVARIAN, NAMES, new_game=True))
    assert (scores(table), unsettled(table), table.book.running.hand.score) == (
        [(4, 0)],
        [],
        (0, 0),
    )
    enter(table, Undo())
    assert table.book.running.hand.score == (4, 0)


def test_hands_after_the_end_count_nowhere_until_they_are_carried_over(table):
    enter(table, Award(0, 9), Award(1, 2), Award(1, 3), SetOutcome(1, side=0, points=11))
    assert (scores(table), unsettled(table)) == ([(11, 0)], [1])
    [game] = result_of(table.book, for_room=True)["games"]
    assert [hand["points"] for hand in game["after_end"]] == [2, 3]
    enter(table, Award(0, 2), CarryOver(1))
    assert (hands(table), scores(table), unsettled(table)) == (
        [[1], [2, 3, 4]],
        [(11, 0), (2, 5)],
        [],
    )


def test_hands_after_the_end_can_be_struck_and_brought_back(table):
    enter(table, Award(0, 9), Award(1, 2), SetOutcome(1, side=0, points=11), StrikeHands((2,)))
    assert (unsettled(table), [log.number for log in table.book.struck_hands]) == ([], [2])
    assert (table.book.running.number, table.book.running.hand.dealer) == (3, 2)
    enter(table, SetOutcome(1, side=0, points=9), RestoreHand(2))
    assert (scores(table), table.book.struck_hands) == ([(9, 2)], [])


def test_a_hand_that_was_struck_call_by_call_is_found_and_brought_back(table):
    enter(table, Award(0, 2), Deal(3), Award(1, 3), Award(0, 4))
    enter(table, *(ReplaceCall(slot_of(table, call), None) for call in (Deal(3), Award(1, 3))))
    assert ([log.number for log in table.book.struck_hands], score(table)) == ([2], (6, 0))
    enter(table, RestoreHand(2))
    assert (score(table), table.book.hand_log(2).hand.dealer) == ((6, 3), 3)


def test_a_target_that_a_side_has_already_passed_ends_the_game(table):
    enter(table, ChangeSeating(TO_15, NAMES), Award(1, 2), Award(0, 12))
    enter(table, ChangeSeating(BAVARIAN, NAMES, 2))
    [game] = table.book.games
    assert (game.game.score, game.game.winners, game.game.bummerl) == ((12, 2), (0,), 1)
    assert (table.book.running.number, table.book.running.hand.score) == (3, (0, 0))
    assert [(game.score, game.winners) for game in replayed(table)] == [((12, 2), (0,))]
    enter(table, Undo())
    assert (table.book.running.hand.score, table.book.running.hand.rules.target) == ((12, 2), 15)


def test_of_two_sides_past_a_new_target_the_first_to_reach_it_wins(table):
    enter(table, ChangeSeating(TO_15, NAMES), Award(1, 11), Award(0, 12))
    enter(table, ChangeSeating(BAVARIAN, NAMES, 2))
    [game] = table.book.games
    assert (game.game.winners, [log.number for log in game.after_end]) == ((1,), [2])


def test_a_new_target_leaves_the_earlier_hands_as_they_were_played(table):
    enter(table, ChangeSeating(TO_15, NAMES), Award(0, 9), Raise(0), Hold(1), *[Take(1)] * 3)
    enter(table, ChangeSeating(BAVARIAN, NAMES, 2))
    assert (score(table), table.book.hand_log(2).misfits) == ((9, 3), [])
    assert [game.score for game in replayed(table)] == [(9, 3)]


def test_the_dealer_of_a_seating_holds_after_a_redeal(table):
    enter(table, Deal(1), ChangeSeating(BAVARIAN, NAMES, 3))
    assert table.book.running.hand.dealer == 3


def test_a_journal_that_names_no_games_is_grouped_as_before_and_stays_so(table):
    enter(table, Award(0, 9), Award(0, 2), Award(1, 3))
    kept = [entry for entry in table.book.entries if not isinstance(entry.fact, InGame)]
    seqs = {entry.seq: seq for seq, entry in enumerate(kept, 1)}
    old = Book.of([replace(e, seq=seqs[e.seq], slot=seqs[e.slot], step=seqs[e.step]) for e in kept])
    assert [game.game.score for game in old.games] == [(11, 0), (0, 3)]
    corrected = apply_tap(old, SetOutcome(1, side=0, points=11), 9, "table")
    assert [(g.game.score, len(g.after_end)) for g in corrected.games] == [
        ((11, 0), 1),
        ((0, 3), 0),
    ]
