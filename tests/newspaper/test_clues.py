"""Subtracting found words, and choosing the words to give clues for."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import pytest

from bot.newspaper.clues import likely_clues, paper_clues
from bot.newspaper.rules.candidates import candidates
from bot.newspaper.rules.remainder import subtract
from bot.newspaper.rules.weighing import WordGroup, chances
from bot.solver import Lexicon
from tests.newspaper.sample import FOUND_WORDS, MISSING
from tests.newspaper.simulated import page_of, simulated

WHOLE = page_of("MAGLORU", FOUND_WORDS + MISSING)


def remainder(page, found):
    return subtract(page, found, Lexicon.standard())


def clued(page, found, guarded=()):
    return paper_clues(Lexicon.standard(), remainder(page, found), guarded)


def test_what_is_left_is_the_page_of_the_missing_words_and_most_clues_are_true():
    rng, clues, true, missed = Random(0), 0, 0, 0
    for _ in range(10):
        honeycomb, answers, found = simulated(rng)
        missing = set(answers) - set(found)
        left, expected = remainder(page_of(honeycomb, answers), found), page_of(honeycomb, missing)
        assert (left.open_cells, left.open_pairs) == (expected.grid, expected.pairs)
        assert replace(left.left.totals, perfect=None, bingo=False) == replace(
            expected.totals, perfect=None, bingo=False
        )
        given = likely_clues(paper_clues(Lexicon.standard(), left))
        assert not any(clue.word in clue.text.upper() or not clue.text for clue in given)
        clues, missed = clues + len(given), missed + len(missing)
        true += sum(clue.word in missing for clue in given)
    assert true > 0.85 * max(clues, missed)


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("MAR", "it is too short"),
        ("MORAY", "there is no Y"),
        ("GOAL", "it lacks the center, M"),
        ("AGMA", "the list has no AG"),
        ("ALUM", "the grid has no A word of 4 letters"),
        ("ROOMM", "you have every R word of 5 letters"),
        ("ARMMRA", "you have every AR word"),
        ("WE'LL", "it is not made of the letters A to Z"),
    ],
)
def test_a_word_that_cannot_be_right_is_set_aside_even_if_it_came_first(word, reason):
    left = remainder(WHOLE, [word, *FOUND_WORDS, *FOUND_WORDS])
    assert left.set_aside == {word: reason}
    assert (left.left.words, left.left.totals.points, left.rank.name) == (12, 52, "Amazing")


def test_a_word_that_our_list_lacks_counts_but_no_pangram_beyond_the_pages():
    left = remainder(WHOLE, ["MORL", "GLAMOUR", "GLAMORU"])
    assert left.counted == ("GLAMOUR", "MORL")
    assert left.set_aside == {"GLAMORU": "no pangram of 7 letters is left"}


def test_the_grid_and_the_pairs_together_overrule_commonness():
    left = page_of("MAGLORU", ["MALM", "MOGUL"])
    odds = {"MALM": 0.1, "MOGUL": 5, "MAGMA": 50}
    assert [one.word for one in candidates(left, odds) if one.chosen] == ["MOGUL", "MALM"]


def test_the_pangrams_and_the_points_overrule_commonness():
    odds = {"GLAMOUR": 0.1, "GLAMMAR": 5, "GLUM": 5}
    for left in (page := page_of("MAGLORU", ["GLAMOUR"])), replace(page, grid={}):
        fitting = {word: odds[word] for word in odds if len(word) == 7 or not left.grid}
        assert candidates(left, fitting)[0].word == "GLAMOUR"
    left = replace(page_of("MAGLORU", ["GLOOM"]), grid={})
    assert candidates(left, {"GLOOM": 0.1, "GLUM": 5})[0].word == "GLOOM"


def test_the_commonest_of_several_is_chosen():
    clues = clued(page_of("MAGLORU", ["MALL"]), [])
    assert [clue.word for clue in clues if clue.chosen] == [clues[0].word]
    assert Lexicon.standard().size(clues[0].word) <= 35
    assert "MALM" in [clue.word for clue in clues]
    assert {clue.fitting for clue in clues} == {len(clues)}


def test_an_answer_that_our_list_lacks_costs_no_other_its_clue():
    clues = likely_clues(clued(page_of("MAGLORU", ["MUUUUUUUUUUU", "MAMMAL", "GRAMMAR"]), []))
    assert [clue.word for clue in clues] == ["GRAMMAR", "MAMMAL"]


def test_a_word_with_no_definition_is_hinted_by_its_letters():
    left = remainder(page_of("MAGLORU", ["GLMO", "MUUL"]), [])
    texts = [clue.text for clue in paper_clues(Lexicon.from_words(["GLMO", "MUUL"]), left)]
    assert [text.partition("letters ")[2] for text in texts] == ["O, M, L, G", "L, M, U"]


def test_a_rare_words_definition_does_not_give_it_away():
    left = remainder(page_of("QEORUAB", ["ROQUE"]), [])
    (clue,) = paper_clues(Lexicon.from_words(["ROQUE"]), left)
    assert "ROQUE" not in clue.text.upper()
    assert "court" in clue.text


def test_chances_are_those_of_trying_every_set():
    rng, undecided = Random(0), 0
    for _ in range(40):
        uses = {f"w{n}": (rng.choice("ab"), rng.choice("xyz")) for n in range(9)}
        odds = {word: rng.uniform(0.1, 5) for word in uses}
        counts = Counter(dict.fromkeys((name for pair in uses.values() for name in pair), 0))
        counts.update(name for word in rng.sample(list(uses), 4) for name in uses[word])
        weights = {}
        for picks in product((False, True), repeat=len(uses)):
            words = [word for word, is_in in zip(uses, picks, strict=True) if is_in]
            if Counter(name for word in words for name in uses[word]) == counts:
                weights[frozenset(words)] = prod(odds[word] for word in words)
        groups = [
            WordGroup(dict.fromkeys(pair, 1), {w: odds[w] for w in uses if uses[w] == pair})
            for pair in sorted(set(uses.values()))
        ]
        expected = {
            word: sum(weights[words] for words in weights if word in words) / sum(weights.values())
            for word in uses
        }
        assert chances(groups, counts, {}) == pytest.approx(expected)
        undecided += len(weights) > 2
    assert undecided > 20


def test_a_clue_does_not_spell_another_missing_word():
    page = page_of("HEGINTW", ["HIGH", "WHINE"])
    words = Lexicon.from_words(["HIGH", "WHINE"])
    hidden = paper_clues(words, remainder(page, []))[-1]
    shown = paper_clues(words, remainder(page, ["HIGH"]))[-1]
    assert hidden.text == "To complain in a ▢▢▢, nasal voice"
    assert shown.text == "To complain in a high, nasal voice"
