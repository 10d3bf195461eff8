from random import Random

import pytest

from bot.lookups.rack import WORDS_PER_PAGE
from bot.play.daily.dealing import deal_position, familiar_words
from bot.solver import InputError, Lexicon, board_moves, rack_words
from bot.solver.bundled import blocked_words, word_set
from bot.solver.tiles.games import tile_game
from bot.words.tiles import build_tile_list
from tests import obvious

WWF = tile_game("wwf")


@pytest.fixture(scope="module")
def words():
    return build_tile_list("wwf", None)


@pytest.fixture(scope="module")
def deals(words):
    luck = Random(25)
    return [deal_position(words, WWF, luck) for _ in range(16)]


def could_be_made(words, deal):
    """The words that the rack and one line have the letters for, to keep `obvious` quick."""
    rows = deal.board.rows
    lines = {deal.rack + "".join(line).upper() for line in (*rows, *zip(*rows, strict=True))}
    letters = set("".join(lines))
    return {
        word
        for word in filter(letters.issuperset, words)
        if any(all(word.count(c) <= line.count(c) for c in word) for line in lines)
    }


def test_the_best_move_leads_by_eight_when_every_word_is_tried_at_every_square(words, deals):
    deal = min(deals, key=lambda deal: len(deal.board.tiles))
    moves = obvious.all_moves(could_be_made(words, deal), deal.board, deal.rack)
    assert moves.pop(frozenset(deal.best.tiles.items())) == deal.best.points
    assert max(moves.values()) <= deal.best.points - 8


def test_every_deal_has_a_clear_lead_and_its_own_words_allow_the_same_moves(words, deals):
    for deal in deals:
        moves = board_moves(words, deal.board, deal.rack)
        assert moves[0] == deal.best
        assert moves[0].points - moves[1].points >= 8
        assert board_moves(Lexicon.from_words(deal.playable), deal.board, deal.rack) == moves


def test_the_answer_and_the_board_have_only_familiar_words(words, deals):
    unfit = blocked_words() | word_set("indelicate") | word_set("borderline")
    for deal in deals:
        for word in (*deal.best.words, *deal.board.words_made(deal.board.tiles)):
            assert Lexicon.standard().size(word) <= 50
            assert word not in unfit
            assert not words.is_marked(word)


def test_a_crude_or_obscure_or_merely_probable_word_is_not_familiar():
    words = Lexicon.from_words(["JUKEBOX", "OX", "SHIT", "PENIS", "QI", "PYX", "CECA", "TABLE"])
    assert list(familiar_words(words.marking(words.among(["TABLE"])))) == ["JUKEBOX", "OX"]


def test_deals_differ_in_their_word_their_stage_and_the_tiles_that_they_lay(deals):
    assert len({deal.best.word for deal in deals}) == len(deals)
    assert len({len(deal.board.tiles) for deal in deals}) > 8
    assert len({len(deal.best.tiles) for deal in deals}) >= 3
    assert all(len(deal.rack) == 7 and deal.rack.isalpha() for deal in deals)


def test_no_answer_is_on_the_first_page_of_its_racks_words_or_lays_the_whole_rack(words, deals):
    for deal in deals:
        page = rack_words(words, deal.rack, without=blocked_words())[:WORDS_PER_PAGE]
        assert deal.best.word not in [found.word for found in page]
        assert len(deal.best.tiles) < 7


@pytest.mark.parametrize("few", [["ZZZ"], ["JUKEBOX"]])
def test_a_list_that_is_too_small_is_refused(few):
    with pytest.raises(InputError, match="too few familiar words"):
        deal_position(Lexicon.from_words(few), WWF, Random(0))
