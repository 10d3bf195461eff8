"""Advice that depends on more than the board and the rack, and on swaps and passes."""

import random
from dataclasses import replace

import numpy as np
import pytest

from bot.advising.naming import without_idle_pass
from bot.solver import Board, InputError, Lexicon, advise
from bot.solver.engine.advice import advise_position
from bot.solver.engine.lookahead import run_playouts
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import leave_of
from bot.solver.tiles.position import Position, Side
from tests.solver.test_endgame import AMPLE, FEW_WORDS, STUCK, with_empty_bag

WORDS = Lexicon.standard()
HONEY = Board.empty().play("8F", "HONEY")
PLUMB = Board.empty("scrabble").play("8F", "PLUMB")


def the_pass(choices):
    return next(choice for choice in choices if not choice.move and not choice.swap)


@pytest.mark.parametrize("seconds", [0, 0.05])
@pytest.mark.parametrize(
    ("board", "rack", "lead", "scoreless", "margin"),
    [(PLUMB, "AEIIOUU", 22, 5, None), (HONEY, "AEINRST", 1, 2, 1)],
)
def test_a_pass_that_ends_the_game_ahead_wins(board, rack, lead, scoreless, margin, seconds):
    best = advise(WORDS, board, rack, lead, seconds, scoreless=scoreless)[0]
    assert best.reason == "Pass, which ends the game and wins for certain"
    assert (best.chance, best.proven, best.margin) == (1, True, margin)


def test_no_win_is_certain_that_the_rest_of_a_partly_known_rack_could_undo():
    assert the_pass(advise(WORDS, PLUMB, "AEIIOUU", 5, scoreless=5)).chance > 0.9
    assert the_pass(advise(WORDS, PLUMB, "AJKQXZV", 5, scoreless=5)).chance == 0
    passing = the_pass(advise(WORDS, PLUMB, "A", 5, scoreless=5))
    assert not passing.proven
    assert 0.6 < passing.chance < 0.95


@pytest.mark.parametrize("lead", [-30, None])
def test_nobody_is_advised_to_end_a_game_that_they_may_be_losing(lead):
    assert advise(WORDS, HONEY, "IIIIUUV", lead)[0].swap
    choices = advise(WORDS, HONEY, "IIIIUUV", lead, scoreless=2)
    assert choices[0].move
    assert the_pass(choices).reason.startswith("Pass, which ends the game")


def test_a_player_who_is_behind_does_not_hand_over_the_ending():
    behind, ahead = (advise(WORDS, HONEY, "IIIIUUV", lead, scoreless=1) for lead in (-5, 5))
    assert behind[0].move
    assert ahead[0].swap
    assert "lets them end the game" in next(choice for choice in behind if choice.swap).reason


def test_the_tiles_left_decide_a_close_ending_in_scrabble():
    def passing(theirs):
        return the_pass(advise(WORDS, PLUMB, "AEIOUQZ", 10, scoreless=5, their_tiles=theirs))

    assert (passing("").proven, 0 < passing("").chance < 0.5) == (False, True)
    assert (passing("JX").proven, passing("JX").chance) == (True, 1)
    assert (passing("AEINRST").proven, passing("AEINRST").margin) == (True, 10 + 7 - 25)


def test_at_0_to_0_scoreless_turns_change_nothing_in_words_with_friends():
    usual = advise(WORDS, Board.empty(), "RIIIIOU")[:5]
    assert advise(WORDS, Board.empty(), "RIIIIOU", scoreless=2)[:5] == usual
    assert advise(WORDS, Board.empty(), "RIIIIOU", scoreless=9)[:5] == usual


def test_the_endgame_search_counts_the_scoreless_turns():
    passing = the_pass(advise(FEW_WORDS, STUCK, "CS", 4, AMPLE, scoreless=2))
    assert (passing.margin, passing.line, passing.proven) == (4, (), True)


def test_a_full_rack_may_have_crossplays_last_turn():
    board = with_empty_bag(Board.empty("crossplay").play("8H", "AT"), "CVVVVVV", "S")
    first = Position(board, "CVVVVVV", (0, 0), Side.ME)
    lines = [
        advise_position(FEW_WORDS, at, AMPLE)[0].line
        for at in (first, replace(first, late_turns=1))
    ]
    assert list(map(len, lines)) == [1, 0]


def test_their_known_rack_changes_the_best_move_even_with_no_look_ahead():
    words, board = Lexicon.from_words(["AB", "AS", "BEEEEEEE"]), Board.empty()
    board = board.with_tiles({(7, 7): "A"})
    unknown, known = (
        next(a for a in advise(words, board, "BS", their_tiles=theirs) if a.move).move.word
        for theirs in ("", "EEEEEEE")
    )
    assert (unknown, known) == ("AB", "AS")


def test_playouts_deal_the_opponent_their_known_tiles():
    words, board = Lexicon.from_words(["HONEYZ"]), HONEY
    replies = []
    for theirs in ("", "Z"):
        here = Situation.of(index_of(words), Position(board, "AAAAAAA", their_rack=theirs))
        passing = here.choices()[:1].copy()
        shuffles = here.shuffles(50, np.random.default_rng(0))
        replies.append(run_playouts(here, passing, shuffles)["reply"] > 0)
    assert replies[0].mean() < 0.3
    assert replies[1].mean() > 0.7  # they may rather swap


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"their_tiles": "ZZ"}, "They can't hold Z"),
        ({"their_tiles": "ABCDEFGH"}, "8 tiles"),
        ({"scoreless": -1}, "0 or more"),
        ({"scoreless": 3}, "over"),
    ],
)
def test_what_cannot_be_so_is_refused(told, cause):
    with pytest.raises(InputError, match=cause):
        advise(WORDS, HONEY, "CAT", **told)


@pytest.mark.parametrize("tiles", [{(0, 0): "A"}, {(7, 10): "Z", (7, 11): "Z"}, {(7, 7): "."}])
def test_a_board_that_no_game_could_reach_gets_no_advice(tiles):
    with pytest.raises(InputError, match="No game could reach"):
        advise_position(WORDS, Position(HONEY.with_tiles(tiles), "AEINRST"))


def test_a_swap_says_what_it_keeps_and_why_it_beats_the_best_move():
    rng, swapped = random.Random(0), 0
    for rack in ["UUVVIIW", *("".join(rng.sample("IIIIOOUUUVVWW", 7)) for _ in range(12))]:
        choices = advise(WORDS, HONEY, rack)
        if swap := choices[0].swap:
            move = next(choice.move for choice in choices if choice.move)
            assert choices[0].reason == (
                f"Swap {swap} and keep {leave_of(rack, swap) or 'nothing'}: the best move, "
                f"{move.word}, scores only {move.points} and leaves you with {move.leave}"
            )
            swapped += 1
    assert swapped >= 3
    assert advise(WORDS, Board.empty(), "VVWWCCQ")[0].reason.endswith(": there is no move")


@pytest.mark.parametrize("rack", ["DEILNO?", "AEINRST", "QUIZ??S"])
@pytest.mark.parametrize("seconds", [0, 0.05])
def test_a_pass_is_last_and_unlisted_while_the_bag_is_full(rack, seconds):
    choices = advise(WORDS, HONEY, rack, 0, seconds)
    assert choices[-1].reason == "Pass"
    assert list(without_idle_pass([choices[0], choices[-1]])) == [choices[0]]


def test_a_pass_is_listed_where_it_is_the_only_choice():
    stuck = advise(WORDS, with_empty_bag(HONEY, "Q", "E"), "Q")
    assert [choice.reason for choice in without_idle_pass(stuck)] == ["Pass"]


@pytest.mark.parametrize(("board", "rack"), [(HONEY, "AE?"), (Board.empty(), "AATVVWW")])
def test_each_choice_is_found_from_its_turn(board, rack):
    choices = advise(WORDS, board, rack)
    sample = choices[:: len(choices) // 60 + 1]
    assert [choices.find(choice.turn) for choice in sample] == sample
    assert choices.find(replace(choices[0].turn, tiles={}, swap="Z")) is None


@pytest.mark.parametrize("rack", ["AEINRST", "DEILNO?", "UUVVIIW"])
def test_the_best_move_with_all_tiles_is_the_first_of_them(rack):
    choices = advise(WORDS, HONEY, rack)
    first = next((c for c in choices if c.move and len(c.move.tiles) == 7), None)
    assert choices.best_with_all_tiles() == first
