from datetime import date, timedelta
from random import Random

import pytest

from bot.bee.rules.dealing import Decks, daily_honeycomb, deal, freeze
from bot.bee.rules.model import Difficulty, HouseWords
from bot.solver import Lexicon

WORDS = Lexicon.standard()
SIZES = {"easy": (15, 32), "normal": (24, 63), "hard": (36, 90), "expert": (40, 100)}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_dealt_puzzles_are_fair_and_new(difficulty):
    rng, played = Random(1), set()
    for _ in range(100):
        puzzle = deal(WORDS, difficulty, played, HouseWords(), rng)
        assert set(puzzle.honeycomb) not in map(set, played)
        played.add(puzzle.honeycomb)
        assert "S" not in puzzle.honeycomb
        assert SIZES[difficulty][0] <= len(puzzle.answers) <= SIZES[difficulty][1]
        assert min(map(WORDS.size, puzzle.pangrams)) <= 35
        assert (
            sum(word.endswith(("ING", "ED")) for word in puzzle.answers) < len(puzzle.answers) / 3
        )


def test_in_expert_every_word_but_a_vulgar_one_is_an_answer():
    assert "MALM" in freeze(WORDS, "MAGLORU", Difficulty.EXPERT).answers
    assert freeze(WORDS, "CAEPRTU", Difficulty.EXPERT).bonus == {"CRAP", "CRAPPER"}


def test_a_server_that_has_played_everything_still_gets_a_puzzle():
    everything = set(WORDS.index(Decks).cut(Difficulty.EASY, 0))
    assert deal(WORDS, Difficulty.EASY, everything, HouseWords(), Random(1)).honeycomb in everything


@pytest.mark.parametrize("difficulty", Difficulty)
def test_no_daily_repeats_for_three_years(difficulty):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(3 * 365)]
    assert len({daily_honeycomb(WORDS, difficulty, day, set()) for day in days}) == len(days)


def test_a_used_daily_is_passed_over():
    day = date(2027, 1, 1)
    usual = daily_honeycomb(WORDS, Difficulty.NORMAL, day, set())
    assert daily_honeycomb(WORDS, Difficulty.NORMAL, day, {usual}) != usual
