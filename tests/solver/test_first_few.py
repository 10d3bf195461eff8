"""The first few moves and choices come from a shorter search, which must agree with the whole."""

import random
from functools import cache

import numpy as np
import pytest

from bot.solver import Board, Lexicon, board_moves
from bot.solver.engine.advice import advise_position
from bot.solver.engine.compiled.generating import MOST_WANTED
from bot.solver.engine.outlook import features
from bot.solver.engine.situation import Situation, index_of
from bot.solver.ranked import Ranked
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.position import Position

WORDS = Lexicon.standard()
GAMES = ("wwf", "scrabble", "crossplay")


@cache
def positions(game):
    """Each turn of a self-played game, with its own rack and with an awkward or a short one."""
    players = [lambda position: advise_position(WORDS, position)[0].turn] * 2
    stages = [stage for stage in play_match(tile_game(game), 1, players) if not stage.is_over]
    played = [stage.seen_by(stage.mover) for stage in stages]
    racks = random.Random(0).choices(["UUVVWIQ", "AAEEII?", "ERS", "Q"], k=len(played))
    return played + [Position(at.board, rack) for at, rack in zip(played, racks, strict=True)]


@pytest.mark.parametrize("game", GAMES)
def test_the_first_choices_are_those_of_the_whole_ranking(game):
    shortened = 0
    for position in positions(game):
        choices = advise_position(WORDS, position)
        first = choices[: len(choices._keys)]
        shortened += bool(first) and choices._found_whole is None
        assert first == choices._whole[: len(first)]
    assert shortened > 20


@pytest.mark.parametrize("game", GAMES)
def test_the_first_moves_are_those_of_the_whole_list(game):
    for position in positions(game):
        moves = board_moves(WORDS, position.board, position.rack)
        first = moves[:10]
        assert moves._found_whole is None
        assert first == moves[:11][:10]


@pytest.mark.parametrize("wanted", [1, 7, MOST_WANTED])
def test_a_search_for_the_best_few_keeps_every_tie(wanted):
    for position in positions("wwf"):
        here = Situation.of(index_of(WORDS), position)
        every = here.choices()[1:].copy()
        last = np.sort(every["equity"])[-wanted:].min(initial=np.inf)
        found = set(here.choices(wanted=wanted)["move"][1:])
        assert set(every["move"][every["equity"] >= last]) <= found
        assert found <= set(every["move"][every["equity"] >= last - 0.002])


def test_moves_that_share_their_lanes_tallies_get_the_features_that_each_has_alone():
    for position in positions("wwf")[:20]:
        here = Situation.of(index_of(WORDS), position)
        candidates = here.choices()[-60:].copy()
        alone = [features(here, candidates[[place]])[0] for place in range(len(candidates))]
        assert np.array_equal(features(here, candidates), alone)


@pytest.mark.parametrize("word", ["AH", "HA", "ASH", "SHA", "HAS", "AAH"])
def test_a_short_word_that_a_player_adds_or_removes_counts_as_a_cross_word(word):
    board = Board.empty().play("8H", "AH").play("H8", "AS").play("J7", "AS")
    usual = {"AA", "AH", "AS", "HA", "SH", "AHS", "ASH", "SHA", "HAS", "AAH", "HAH", "ASS"}
    whole, less = Lexicon.from_words(usual), Lexicon.from_words(usual - {word})
    with_it, without_it = (list(board_moves(words, board, "AAHHS")) for words in (whole, less))
    assert with_it != without_it
    assert board_moves(whole, board, "AAHHS", without=[word]) == without_it
    assert board_moves(less, board, "AAHHS", also=[word]) == with_it
    assert board_moves(whole, board, "AAHHS") == with_it


def test_a_partly_known_sequence_reads_like_a_list_and_searches_once():
    numbers, searches = list(range(70)), []

    def find_whole():
        searches.append(1)
        return Ranked(np.array(numbers), np.ndarray.tolist)

    ranked = Ranked(np.arange(3), np.ndarray.tolist, find_whole)
    assert (bool(ranked), ranked[2], ranked[1:3], next(iter(ranked))) == (True, 2, [1, 2], 0)
    assert searches == []
    ends = [None, -71, -2, 0, 2, 3, 4, 99]
    for part in (slice(a, b, step) for a in ends for b in ends for step in (None, 2, -1)):
        assert ranked[part] == numbers[part]
    assert (list(ranked), len(ranked), ranked[3], ranked[-1], searches) == (numbers, 70, 3, 69, [1])
    with pytest.raises(IndexError):
        ranked[70]
