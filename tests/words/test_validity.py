"""The answer to "Is it a word?" is the one that a rack's words and a board's moves follow."""

from random import Random

import pytest

from bot.advising.differences import AppWords
from bot.environment import EnableSource, ListSources
from bot.lookups.rack import find_page
from bot.lookups.validity import Validity, validity
from bot.solver import Board, Lexicon, board_moves
from bot.solver.racks.query import RackQuery
from bot.solver.tiles.games import tile_games
from bot.words.choice import SearchResult
from bot.words.labels import tile_labels
from bot.words.library import Library
from cogs.rack.screens import rack_screen


@pytest.fixture(scope="module")
def library(enable_file, tmp_path_factory):
    return Library(ListSources(EnableSource(str(enable_file), tmp_path_factory.mktemp("home"))))


@pytest.mark.parametrize("game", tile_games())
def test_a_rack_and_a_board_have_just_the_words_that_are_valid(library, enable, game):
    rng, words = Random(game), library.tiles(game)
    labelled = [word for word in tile_labels(game) if len(word) <= 7]
    doubted = [word for word in labelled if word not in words or words.is_marked(word)]
    sources = [labelled, doubted, enable.spelled(enable.lengths <= 7), ["ZZV", "MORL", "QQ"]]
    seen = set()
    for source in sources * 8:
        word = rng.choice(source)
        changes = rng.choice(
            [
                AppWords(),
                AppWords(("CAT",), ("ZZZZ",)),
                AppWords(refused=(word,)),
                AppWords(accepted=(word,)),
            ]
        )
        answer = validity(word, words, changes)
        seen.add((answer, word in changes.refused + changes.accepted))

        query = RackQuery(word, game, starts=word).tidied()
        listed = find_page(words, query, 0, changes, as_file=False).words
        expected = {Validity.YES: [False], Validity.PROBABLY: [True], Validity.NO: []}[answer]
        assert [found.marked for found in listed] == expected, (word, changes)

        moves = board_moves(
            words, Board.empty(game), word, without=changes.refused, also=changes.accepted
        )
        assert any(move.word == word for move in moves) == (answer is not Validity.NO), word
    assert len(seen) == 5


def test_a_rack_shows_its_best_sure_word_even_if_a_page_of_probable_ones_comes_first():
    words = Lexicon.from_words(["AT", *(f"Q{letter}" for letter in "BCDEFGHIJKLM")])
    words = words.marking(~words.among(["AT"]))

    def shown(tiles):
        page = find_page(words, RackQuery(tiles), 0, AppWords(), as_file=False)
        return rack_screen(SearchResult(page, "", "", ()), "tiles", 0).embed.description

    assert shown("QAT?").endswith("Best sure word:\n`  2` AT")
    assert "Best sure" not in shown("QATB")
