from itertools import islice
from random import Random

import pytest

from bot.bee.rules.dealing import Decks, deal, freeze, from_letters
from bot.bee.rules.house import NO_CHANGES, HouseWords, WordStatus
from bot.bee.rules.model import Difficulty
from bot.solver import InputError, Lexicon
from bot.solver.bundled import word_set
from bot.solver.words.lexicon import ANSWER_SIZE

WORDS = Lexicon.standard()
SIZES = {"easy": (15, 32), "normal": (24, 59), "hard": (36, 59), "expert": (60, 130)}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_dealt_puzzles_are_fair_and_new(difficulty):
    rng, played = Random(1), set()
    for _ in range(100):
        puzzle = deal(WORDS, difficulty, played, NO_CHANGES, rng)
        assert set(puzzle.honeycomb) not in map(set, played)
        played.add(puzzle.honeycomb)
        assert "S" not in puzzle.honeycomb
        assert SIZES[difficulty][0] <= len(puzzle.answers) <= SIZES[difficulty][1]
        assert max(map(WORDS.size, puzzle.answers)) <= ANSWER_SIZE
        assert (
            sum(word.endswith(("ING", "ED")) for word in puzzle.answers) < len(puzzle.answers) / 3
        )


@pytest.mark.parametrize("difficulty", Difficulty)
def test_no_deck_leans_on_a_dull_pangram_or_a_borderline_answer(difficulty):
    dull = word_set("dull-pangrams")
    for honeycomb in islice(WORDS.index(Decks).cut(difficulty, 0), 500):
        puzzle = freeze(WORDS, honeycomb)
        assert set(puzzle.pangrams) - dull
        assert puzzle.answers.isdisjoint(word_set("borderline"))


def test_a_bonus_pangram_is_made_an_answer_only_where_there_is_no_other():
    words = Lexicon.from_words(["champaut", "match"])
    words.sizes[0] = 70
    assert from_letters(words, "tuachmp").answers == {"CHAMPAUT", "MATCH"}
    assert from_letters(WORDS, "magloru") == freeze(WORDS, "MAGLORU")
    words.sizes[0] = 90
    with pytest.raises(InputError, match="no pangram"):
        from_letters(words, "tuachmp")


def test_a_server_that_has_played_everything_still_gets_a_puzzle():
    everything = set(WORDS.index(Decks).cut(Difficulty.EASY, 0))
    assert deal(WORDS, Difficulty.EASY, everything, NO_CHANGES, Random(1)).honeycomb in everything


@pytest.mark.parametrize("difficulty", Difficulty)
def test_each_deck_lasts_a_server_two_years(difficulty):
    assert len(set(WORDS.index(Decks).cut(difficulty, 0))) >= 2 * 365


def test_the_last_unplayed_honeycomb_is_dealt_before_any_repeat():
    *played, last = WORDS.index(Decks).cut(Difficulty.EASY, 0)
    assert (
        deal(WORDS, Difficulty.EASY, set(played), NO_CHANGES, Random(1), {last}).honeycomb == last
    )


def test_a_puzzle_that_is_in_play_or_whose_pangrams_are_blocked_is_passed_over():
    usual = deal(WORDS, Difficulty.NORMAL, set(), NO_CHANGES, Random(1))
    house = HouseWords(dict.fromkeys(usual.pangrams, WordStatus.BLOCKED))
    assert deal(WORDS, Difficulty.NORMAL, set(), NO_CHANGES, Random(1), {usual.honeycomb}) != usual
    assert deal(WORDS, Difficulty.NORMAL, set(), house, Random(1)).honeycomb != usual.honeycomb
