"""Statistics over all honeycombs: how one of them ranks, and what a word list is made of.

"The riddle" asks which honeycomb without an S scores the most. docs/solver.md gives its answer.
"""

from dataclasses import dataclass

import numpy as np

from bot.solver.hive.honeycomb import (
    HONEYCOMB_LETTERS,
    SHORTEST_WORD,
    Solution,
    centered,
    solve_honeycomb,
)
from bot.solver.hive.table import honeycomb_table
from bot.solver.words.letters import ALPHABET, mask_of
from bot.solver.words.lexicon import ANSWER_SIZE, Lexicon

_BAND_WIDTHS = tuple(step * 10**power for power in range(9) for step in (1, 2, 5))
_MOST_BANDS = 20


@dataclass(frozen=True)
class Rating:
    """A solved honeycomb, with its rank by points among all honeycombs.

    `place` counts from 1, and is None if the honeycomb has no pangram. `centers` has the points
    that the same letters would give with each of them as the center.
    """

    solution: Solution
    place: int | None
    out_of: int
    centers: dict[str, int]


@dataclass(frozen=True)
class Survey:
    """How many of a list's answers pass each of the riddle's filters, and what those are like."""

    words: int
    long_enough: int
    at_most_seven_letters: int
    without_s: int
    pangram_sets: int
    honeycombs: int
    letters: dict[str, int]
    band_width: int
    #: How many honeycombs score in each band of `band_width` points, from zero up.
    bands: tuple[int, ...]

    @property
    def steps(self) -> dict[str, int]:
        """Map each step's label to its count, as a word list is narrowed down to its honeycombs.

        The steps are all words, those of four letters or more, of at most seven distinct letters,
        and without S; then the pangrams' sets of letters, and the honeycombs.
        """
        return {
            "words": self.words,
            "with 4+ letters": self.long_enough,
            "with at most 7 distinct": self.at_most_seven_letters,
            "without S": self.without_s,
            "pangram letter sets": self.pangram_sets,
            "honeycombs": self.honeycombs,
        }


def rate_honeycomb(words: Lexicon, honeycomb: str, *, four_letter_points: int = 1) -> Rating:
    """Solve a honeycomb, rank it by points, and score its letters with each other center.

    It is ranked among the honeycombs without an S, or among all of them if it has an S itself.
    """
    solution = solve_honeycomb(words, honeycomb, four_letter_points=four_letter_points)
    letters = solution.honeycomb
    points = honeycomb_table(words, allow_s="S" in letters).points(four_letter_points)
    centers = {
        center: solve_honeycomb(
            words, centered(letters, center), four_letter_points=four_letter_points
        ).points
        for center in sorted(letters)
    }
    place = int(np.count_nonzero(points > solution.points)) + 1 if solution.pangrams else None
    return Rating(solution, place, points.size, centers)


def survey(words: Lexicon) -> Survey:
    """Return a word list's Spelling Bee statistics.

    They are the number of words that pass each filter, how many of the usable words have each
    letter, and a histogram of the honeycombs' scores.
    """
    answers = words.sizes <= ANSWER_SIZE
    long_enough = answers & (words.lengths >= SHORTEST_WORD)
    fitting = long_enough & (np.bitwise_count(words.masks) <= HONEYCOMB_LETTERS)
    table = honeycomb_table(words)
    masks, points = words.masks[table.rows], table.points().ravel()
    letters = {letter: int(np.count_nonzero(masks & mask_of(letter))) for letter in ALPHABET}
    width = next(width for width in _BAND_WIDTHS if points.max(initial=0) < width * _MOST_BANDS)
    return Survey(
        words=int(answers.sum()),
        long_enough=int(long_enough.sum()),
        at_most_seven_letters=int(fitting.sum()),
        without_s=len(table.rows),
        pangram_sets=len(table.sets),
        honeycombs=len(table),
        letters={
            letter: letters[letter]
            for letter in sorted(letters, key=lambda letter: -letters[letter])
            if letter != "S"
        },
        band_width=width,
        bands=tuple(np.bincount(points // width).tolist()),
    )
