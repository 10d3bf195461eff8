"""One honeycomb: which words it makes and what they score.

A honeycomb is seven distinct letters, one of which is the center. A word fits it if the word has
four letters or more, uses no other letters, and includes the center. A pangram uses all seven.
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bot.solver.errors import InputError
from bot.solver.words.letters import fold, mask_of, read_letters
from bot.solver.words.lexicon import ANSWER_SIZE, Lexicon

HONEYCOMB_LETTERS = 7
SHORTEST_WORD = 4
PANGRAM_BONUS = 7


@dataclass(frozen=True)
class Solution:
    """A honeycomb's words in alphabetical order. `pangrams` and `points` count answers only."""

    honeycomb: str
    answers: tuple[str, ...]
    bonus: tuple[str, ...]
    pangrams: tuple[str, ...]
    points: int


def read_honeycomb(text: str) -> str:
    """Parse a typed honeycomb, and return its seven letters in upper case with the center first.

    The center is the first letter typed, unless another is marked as in `agl[m]oru` or `aglMoru`.
    Anything but seven distinct letters raises InputError.
    """
    letters = read_letters(text.replace("*", ""), "a honeycomb")
    if len(letters) != HONEYCOMB_LETTERS:
        raise InputError(f"A honeycomb has 7 letters, center first, and that has {len(letters)}.")
    letter, times = Counter(letters).most_common(1)[0]
    if times > 1:
        raise InputError(f"A honeycomb's 7 letters are all different, and {letter} is repeated.")
    center = _marked_center(text) or letters[0]
    return center + letters.replace(center, "")


def _marked_center(text: str) -> str | None:
    """Return the letter that brackets, stars or a lone capital mark as the center, or None."""
    marked = re.findall(r"[\[(*]\s*([A-Z])\s*[\])*]", fold(text))
    if 1 < len(marked) < HONEYCOMB_LETTERS:
        raise InputError(f"Mark one center, not {' and '.join(marked)}. Or just type it first.")
    if marked:
        return str(marked[0])
    # A phone makes the first letter a capital by itself, and a slow thumb the second too.
    typed = "".join(filter(str.isalpha, text))
    capital = re.fullmatch("(?:[a-z]|[A-Z][a-z])[a-z]*([A-Z])[a-z]*", typed)
    return capital[1] if capital else None


def centered(letters: str, center: str) -> str:
    """Return a honeycomb in its usual form: the center, then the rest in alphabetical order."""
    return center + "".join(sorted(set(letters) - {center}))


def is_pangram(word: str) -> bool:
    """Return whether a word has exactly seven distinct letters, and so uses a whole honeycomb."""
    return len(set(word)) == HONEYCOMB_LETTERS


def word_points(word: str, four_letter_points: int = 1) -> int:
    """Return a word's Spelling Bee score: a point for each letter, and 7 more for a pangram.

    A word of four letters scores `four_letter_points` instead.
    """
    if len(word) == SHORTEST_WORD:
        return four_letter_points
    return len(word) + PANGRAM_BONUS if is_pangram(word) else len(word)


def solve_honeycomb(words: Lexicon, honeycomb: str, *, four_letter_points: int = 1) -> Solution:
    """Find the answers, rare bonus words, pangrams and total points of a Spelling Bee.

    `honeycomb` is its seven letters, typed center first.
    """
    honeycomb = read_honeycomb(honeycomb)
    rows = np.flatnonzero(words.masks & ~np.uint32(mask_of(honeycomb)) == 0)
    has_center = words.masks[rows] & mask_of(honeycomb[0]) != 0
    rows = rows[has_center & (words.lengths[rows] >= SHORTEST_WORD)]
    is_answer = words.sizes[rows] <= ANSWER_SIZE
    answers = words.spelled(rows[is_answer])
    return Solution(
        honeycomb,
        answers,
        bonus=words.spelled(rows[~is_answer]),
        pangrams=tuple(filter(is_pangram, answers)),
        points=sum(word_points(word, four_letter_points) for word in answers),
    )
