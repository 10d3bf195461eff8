"""Working out turns from one screenshot to the next, against games whose turns are known."""

from collections import Counter

import pytest

from bot.boards import entering
from bot.boards.changes import starting_from
from bot.boards.following import (
    correct,
    explanation_key,
    follow_screenshot,
    possible_turns,
    with_chosen_turns,
)
from bot.boards.matching import board_shown
from bot.boards.saved import MOST_CHANGES, SavedBoard
from bot.solver import Board, Lexicon
from bot.solver.tiles.position import Position, Side, opening
from tests.boards.games import on_screen, played

WORDS = Lexicon.standard()
HONEY = Board.empty().play("8F", "HONEY")
HAZE = HONEY.play("F8", "HAZE")
AZE = {square: tile for square, tile in HAZE.tiles.items() if square not in HONEY.tiles}


def kept(position, name="Mom"):
    return SavedBoard(1, name, (starting_from(position),), id=1)


def my_turn(board=HONEY, rack="AZEIIUV"):
    return kept(Position(board, rack, (0, 10), Side.ME))


def moves(saved):
    return [(turn.by, "".join(turn.tiles.values()) or turn.swap) for turn in saved.history.turns]


@pytest.mark.parametrize("game", ["wwf", "scrabble", "crossplay"])
def test_screenshots_alone_give_the_true_turns_or_a_question_that_has_them(game):
    outcomes = Counter()
    for side in Side:
        matches, saved = played(1, game), SavedBoard.empty(1, "Mom", game)
        for match in (m for m in matches if m.mover is side or m.is_over):
            saved = follow_screenshot(WORDS, saved, on_screen(match, side))
            truth, is_asked = match.seen_by(side).scores, saved.changes[-1].has_gap
            outcomes[is_asked] += 1
            if is_asked:
                assert saved.position.scores is None
                keys = map(explanation_key, possible_turns(WORDS, saved))
                answers = (with_chosen_turns(WORDS, saved, key) for key in keys)
                saved = next(answer for answer in answers if answer.position.scores == truth)
            assert saved.position.scores == truth
        end = matches[-1].position if side is Side.ME else matches[-1].position.flipped()
        assert saved.position.final_scores == end.final_scores is not None
        laid = [turn.tiles for turn in matches[-1].history.turns if turn.tiles]
        assert [turn.tiles for turn in saved.history.turns if turn.tiles] == laid
    assert outcomes[False] > 5 * outcomes[True]


def test_a_screenshot_after_many_turns_leaves_the_score_unknown():
    matches = played(1)
    saved = kept(matches[4].seen_by(Side.ME))
    saved = follow_screenshot(WORDS, saved, on_screen(matches[10]))
    assert (saved.board, saved.position.scores) == (matches[10].position.board, None)
    assert list(possible_turns(WORDS, saved)) == []


@pytest.mark.parametrize(
    ("rack", "turns"),
    [
        ("IIUVRST", [(Side.ME, "AZE")]),
        ("BCDFGHJ", None),
    ],
)
def test_the_new_rack_says_whether_one_move_was_the_players(rack, turns):
    saved = follow_screenshot(WORDS, my_turn(), Position(HAZE, rack))
    assert (None if saved.changes[-1].has_gap else moves(saved)) == turns


def test_a_move_that_the_rack_could_not_make_is_theirs_after_a_swap_if_the_rack_changed():
    before = my_turn(rack="IIIUUVV")
    assert moves(follow_screenshot(WORDS, before, Position(HAZE, "IIIUUVV"))) == [("them", "AZE")]
    swapped = follow_screenshot(WORDS, before, Position(HAZE, "RETAINS"))
    assert moves(swapped) == [(Side.ME, "_"), (Side.THEM, "AZE")]


def test_a_captions_score_settles_what_the_tiles_cannot():
    empty = SavedBoard.empty(1, "Mom", "wwf")
    assert (
        len(possible_turns(WORDS, follow_screenshot(WORDS, empty, Position(HONEY, "AAEEIIO")))) > 1
    )
    told = follow_screenshot(WORDS, empty, Position(HONEY, "AAEEIIO", (0, 10)))
    assert moves(told) == [(Side.THEM, "HONEY")]


def test_a_move_that_was_entered_but_not_played_is_replaced_and_comes_back_on_undo():
    entered = entering.with_move(my_turn(), AZE, Side.ME)
    hive = HONEY.play("F8", "HIVE")
    saved = follow_screenshot(WORDS, entered, Position(hive, "AZIURST"))
    assert (moves(saved), saved.position.scores) == (
        [(Side.ME, "IVE")],
        (HONEY.score("F8", "HIVE"), 10),
    )
    assert saved.undone().position == entered.position


def test_a_corrected_letter_is_scored_again_and_outlasts_the_next_screenshot():
    misread = HAZE.with_tiles({(9, 5): "T"})
    saved = follow_screenshot(WORDS, my_turn(rack="IIIUUVV"), Position(misread, "IIIUUVV"))
    saved = correct(WORDS, saved, {(9, 5): "Z"}, "IIIUUVV")
    assert saved.position.scores == (0, 10 + HONEY.score("F8", "HAZE"))
    later = follow_screenshot(WORDS, saved, Position(misread.play("8F", "HONEYS"), "IIIUUVV"))
    assert later.board == HAZE.play("8F", "HONEYS")


def test_an_emptied_square_stays_empty_until_a_real_word_covers_it():
    phantom = HONEY.with_tiles({(7, 10): "X"})
    saved = correct(WORDS, my_turn(phantom), {(7, 10): "."}, "AZEIIUV")
    again = follow_screenshot(WORDS, saved, Position(phantom, "AZEIIUV"))
    assert (again.board, again.position.doubtful) == (HONEY, {(7, 10)})
    honeys = HONEY.play("8F", "HONEYS")
    assert follow_screenshot(WORDS, saved, Position(honeys, "AZEIIUV")).board == honeys


def test_known_tiles_and_blanks_settle_a_screenshots_doubts():
    blank = Board.empty().play("8F", "HOnEY")
    shown = Position(HONEY.with_tiles({(7, 6): "Q"}), "AZEIIUV", doubtful=frozenset({(7, 6)}))
    assert follow_screenshot(WORDS, my_turn(blank), shown).position == my_turn(blank).position


def test_which_board_a_screenshot_shows():
    empty, unnamed = kept(opening("wwf"), "Sam"), kept(opening("wwf"), "My game")
    honey, other = my_turn(), kept(Position(Board.empty().play("8H", "WAX")), "Game 2")
    shown = Position(HAZE, "RETAINS")
    assert board_shown([other, empty, honey], shown, "") is honey
    assert board_shown([honey], shown, "mom") is honey
    assert board_shown([honey, empty], shown, "Sam") is empty
    assert board_shown([unnamed, other], shown, "") is unnamed
    assert board_shown([empty, unnamed, other], shown, "") is None
    assert board_shown([my_turn(HAZE)], Position(HONEY), "") is None
    assert board_shown([kept(Position(Board.parse(str(HONEY), "scrabble")))], shown, "") is None


def test_a_young_board_differs_from_its_screenshot_only_for_a_reason():
    money, hive = Board.empty().play("8F", "MONEY"), HONEY.play("F8", "HIVE")
    assert board_shown([my_turn()], Position(money), "") is None
    assert board_shown([correct(WORDS, my_turn(money), {(7, 5): "H"}, "")], Position(money), "")
    assert board_shown([entering.with_move(my_turn(), AZE, Side.ME)], Position(hive), "")
    assert board_shown([entering.with_move(my_turn(), AZE, Side.THEM)], Position(hive), "") is None
    dealt = kept(Position(Board.empty(), "HONEYQQ"))
    assert board_shown([dealt], Position(HAZE, "QQABCDE"), "") is dealt
    assert board_shown([dealt], Position(HAZE, "RETAINS"), "") is None


def test_a_very_long_history_is_folded_without_changing_the_position():
    saved = entering.with_move(my_turn(), AZE, Side.ME)
    position, change = saved.position, correct(WORDS, saved, {}, "IIUV").changes[-1]
    for _ in range(MOST_CHANGES):
        saved = saved.changed(change)
    assert MOST_CHANGES / 2 < len(saved.changes) <= MOST_CHANGES
    assert saved.position == position
