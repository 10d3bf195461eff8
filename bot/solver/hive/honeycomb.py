"""One honeycomb: which words it makes and what they score."""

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
    """Seven distinct letters, center first. It is typed first, or marked: agl[m]oru, aglMoru."""
    letters = read_letters(text.replace("*", ""), "a honeycomb")
    if len(letters) != HONEYCOMB_LETTERS:
        raise InputError(f"A honeycomb has 7 letters, center first, and that has {len(letters)}.")
    letter, times = Counter(letters).most_common(1)[0]
    if times > 1:
        raise InputError(f"A honeycomb's 7 letters are all different, and {letter} is repeated.")
    center = _marked_center(text) or letters[0]
    return center + letters.replace(center, "")


def _marked_center(text: str) -> str | None:
    marked = re.findall(r"[\[(*]\s*([A-Z])\s*[\])*]", fold(text))
    if 1 < len(marked) < HONEYCOMB_LETTERS:
        raise InputError(f"Mark one center, not {' and '.join(marked)}. Or just type it first.")
    # A phone makes the first letter a capital by itself, and a slow thumb the second too.
    typed = "".join(filter(str.isalpha, text))
    capital = re.fullmatch("(?:[a-z]|[A-Z][a-z])[a-z]*([A-Z])[a-z]*", typed)
    return marked[0] if marked else capital[1] if capital else None


def centered(letters: str, center: str) -> str:
    """The usual way to write a honeycomb: its center, then the rest in alphabetical order."""
    return center + "".join(sorted(set(letters) - {center}))


def is_pangram(word: str) -> bool:
    """Whether a word that fits a honeycomb uses all of it."""
    return len(set(word)) == HONEYCOMB_LETTERS


def word_points(word: str, four_letter_points: int = 1) -> int:
    """What a word that fits a honeycomb scores."""
    if len(word) == SHORTEST_WORD:
        return four_letter_points
    return len(word) + PANGRAM_BONUS * is_pangram(word)


def solve_honeycomb(words: Lexicon, honeycomb: str, *, four_letter_points: int = 1) -> Solution:
    """Every word of a honeycomb, which is written center first."""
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
