from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.solver import InputError, Lexicon, best_honeycombs, solve_honeycomb
from bot.solver.hive.honeycomb import read_honeycomb, word_points
from bot.solver.hive.survey import rate_honeycomb, survey
from tests import obvious

ALPHABET = "AEMNORSYZ"
pangrams = st.permutations(ALPHABET).map(lambda letters: "".join(letters[:7]))
word_lists = st.sets(st.text(ALPHABET, min_size=1, max_size=10) | pangrams, max_size=40)


@pytest.mark.parametrize(
    ("word", "points"),
    [("GRAM", 1), ("GRAMMAR", 7), ("GLAMOUR", 14), ("GAME", 1), ("AMALGAM", 7), ("MEGAPLEX", 15)],
)
def test_points(word, points):
    assert word_points(word) == points


@given(word_lists, st.booleans(), st.sampled_from([0, 1, 4]))
def test_the_table_agrees_with_the_obvious_way(words, allow_s, four):
    found = best_honeycombs(
        Lexicon.from_words(words), None, allow_s=allow_s, four_letter_points=four
    )
    assert sorted(map(astuple, found)) == sorted(obvious.all_honeycombs(words, allow_s, four))
    assert [comb.points for comb in found] == sorted((comb.points for comb in found), reverse=True)


@given(word_lists, st.integers(0, 9), st.booleans())
def test_a_short_ranking_is_the_start_of_the_whole_one(words, top, worst):
    lexicon = Lexicon.from_words(words)
    whole = best_honeycombs(lexicon, None, worst=worst)
    wanted = [comb for comb in whole if "A" in comb.letters and "Z" not in comb.letters]
    assert best_honeycombs(lexicon, top, worst=worst, containing="a", avoiding="z") == wanted[:top]


@given(word_lists, pangrams)
def test_solving_agrees_with_the_obvious_way(words, honeycomb):
    solution = solve_honeycomb(Lexicon.from_words(words), honeycomb.lower())
    assert list(solution.answers) == obvious.bee_words(words, honeycomb, honeycomb[0])
    assert solution.points == sum(map(obvious.bee_points, solution.answers))


def test_the_published_counts(enable):
    counted = survey(enable)
    assert list(counted.steps.values()) == [172_820, 171_752, 98_141, 44_585, 7_986, 55_902]
    assert list(counted.letters.items())[:12] == [
        *[("E", 28_203), ("A", 21_719), ("I", 21_128), ("R", 20_977), ("N", 18_735), ("L", 16_503)],
        *[("T", 16_232), ("O", 16_038), ("D", 13_894), ("C", 11_644), ("G", 10_042), ("U", 9_627)],
    ]
    assert sum(counted.bands) == 55_902


def test_the_published_honeycombs(enable):
    assert astuple(best_honeycombs(enable)[0]) == ("AEGINRT", "R", 3898, 537, 50)
    assert astuple(best_honeycombs(enable, allow_s=True)[0]) == ("AEINRST", "E", 8681, 1179, 86)
    assert astuple(best_honeycombs(enable, worst=True)[0])[:3] == ("CINOPRX", "X", 14)
    rating = rate_honeycomb(enable, "EADINRT")
    assert (rating.solution.points, rating.place, rating.centers["E"]) == (3672, 4, 3672)
    pangrams = rating.solution.pangrams
    assert (len(pangrams), pangrams[0], pangrams[-1]) == (20, "ANDRADITE", "TRAINED")


def test_four_letter_words_worth_four(enable):
    assert solve_honeycomb(enable, "EAILNRT", four_letter_points=4).points == 3166
    assert solve_honeycomb(enable, "EADINRT", four_letter_points=4).points == 3867
    assert astuple(best_honeycombs(enable, four_letter_points=4)[0])[:3] == ("AEGINRT", "R", 4036)


@pytest.mark.parametrize(
    ("letters", "cause"), [("abc", "has 3"), ("maglorm", "M is repeated"), ("maglor7", "“7”")]
)
def test_bad_letters_name_the_cause(letters, cause):
    with pytest.raises(InputError, match=cause):
        solve_honeycomb(Lexicon.standard(), letters)


@pytest.mark.parametrize(
    "text",
    [
        "agl[m]oru",
        "A G L (M) O R U",
        "agl*m*oru",
        "aglMoru",
        "AglMoru",
        "Magloru",
        "MAgloru",
        "mAGLORU",
        "MaGlOrU",
        "**[M]** A G L O R U",
    ],
)
def test_a_center_may_be_marked(text):
    assert read_honeycomb(text) == "MAGLORU"


def test_two_marked_centers_are_refused():
    with pytest.raises(InputError, match="Mark one center"):
        read_honeycomb("[a]gl[m]oru")
