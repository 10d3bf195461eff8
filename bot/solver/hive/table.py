"""Every honeycomb of a word list, scored at once.

Whether a word fits a honeycomb depends only on its set of letters, which must be one of the 64
subsets of the honeycomb that hold the center. So the words' points are first added up by letter
set. Each set of seven letters that has a pangram then gathers the totals of its 128 subsets, and
those give its score with each of the seven centers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.solver.errors import InputError
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, PANGRAM_BONUS, SHORTEST_WORD, centered
from bot.solver.ranked import Ranked
from bot.solver.words.letters import mask_of, read_letters, spell
from bot.solver.words.lexicon import ANSWER_SIZE, Lexicon

_LOW_BITS = 14
_SETS_AT_ONCE = 512


@dataclass(frozen=True)
class ScoredHoneycomb:
    """A honeycomb's totals. `letters` are all seven, in alphabetical order."""

    letters: str
    center: str
    points: int
    words: int
    pangrams: int

    @property
    def honeycomb(self) -> str:
        """The honeycomb written center first."""
        return centered(self.letters, self.center)


@cache
def _numbering_tables() -> tuple[NDArray[np.int32], NDArray[np.int32], int]:
    """Build the tables that give each set of at most seven letters a number of its own.

    Returns `high`, `low` and the count of such sets, which is 971,712. A mask's number is `high[its
    top bits] + low[its bottom bits]`. Bottom halves are numbered by how few letters they have, so
    those that a top half has room for come first, and the numbers have no gaps.
    """
    sizes = np.bitwise_count(np.arange(1 << 13))
    low = np.repeat(np.argsort(np.argsort(sizes, kind="stable")), 2)  # bit 0 is not a letter
    room = HONEYCOMB_LETTERS - sizes.astype(np.intp)
    widths = np.where(room >= 0, np.cumsum(np.bincount(sizes))[room], 0)
    high = np.cumsum(widths) - widths
    return high.astype(np.int32), low.astype(np.int32), int(widths.sum())


def _set_numbers(masks: NDArray[Any]) -> NDArray[np.int32]:
    """Return the number of each letter set in `masks`, for use as an index into a dense array."""
    high, low, _ = _numbering_tables()
    numbers: NDArray[np.int32] = high.take(masks >> _LOW_BITS)
    numbers += low.take(masks & (1 << _LOW_BITS) - 1)
    return numbers


class HoneycombTable:
    """All the honeycombs of a word list that have a pangram.

    The arrays that its methods return have a row for each letter set, and a column for each center.
    """

    def __init__(self, words: Lexicon, *, allow_s: bool = False) -> None:
        """Pick out the answers that fit some honeycomb, and the letter sets of their pangrams.

        Words with an S are left out unless `allow_s` is set.
        """
        distinct = np.bitwise_count(words.masks)
        fits = (distinct <= HONEYCOMB_LETTERS) & (words.lengths >= SHORTEST_WORD)
        fits &= words.sizes <= ANSWER_SIZE
        if not allow_s:
            fits &= words.masks & mask_of("S") == 0
        #: The rows of the list that fit some honeycomb.
        self.rows = np.flatnonzero(fits)
        self.is_pangram = distinct[self.rows] == HONEYCOMB_LETTERS
        self._lengths = words.lengths[self.rows]
        self._masks = words.masks[self.rows]
        ordered = np.sort(self._masks[self.is_pangram])
        first = np.flatnonzero(np.diff(ordered, prepend=np.uint32(0)))
        #: The letter sets that have a pangram, as masks, and the number of pangrams of each.
        self.sets = ordered[first]
        self.pangrams = np.diff(first, append=len(ordered))

    def __len__(self) -> int:
        """Return the number of honeycombs, which is seven for each letter set."""
        return len(self.sets) * HONEYCOMB_LETTERS

    def total(self, weights: NDArray[Any]) -> NDArray[np.int32]:
        """Return, for each honeycomb, the sum of the weights of the words that fit it.

        `weights` has one number for each word in `rows`.
        """
        _, _, set_count = _numbering_tables()
        by_set = np.zeros(set_count, np.int32)
        np.add.at(by_set, _set_numbers(self._masks), weights.astype(np.int32))
        totals = np.empty((len(self.sets), HONEYCOMB_LETTERS), np.int32)
        for start in range(0, len(self.sets), _SETS_AT_ONCE):
            block = slice(start, start + _SETS_AT_ONCE)
            sums = by_set.take(_set_numbers(_subsets(self.sets[block])))
            # The upper half of the subsets holds the last letter. Fold it down, and repeat.
            for center in reversed(range(HONEYCOMB_LETTERS)):
                without, holding = sums[: 1 << center], sums[1 << center :]
                totals[block, center] = holding.sum(axis=0, dtype=np.int32)
                sums = without + holding
        return totals

    def points(self, four_letter_points: int = 1) -> NDArray[np.int32]:
        """Return the total points of every honeycomb's answers."""
        return (
            self._usual_points
            if four_letter_points == 1
            else self._compute_points(four_letter_points)
        )

    @cached_property
    def word_counts(self) -> NDArray[np.int32]:
        """The number of answers of every honeycomb."""
        return self.total(np.ones(len(self.rows), np.int32))

    def honeycomb(self, cell: int) -> str:
        """Return the letters, center first, of the honeycomb at an index of the flattened table."""
        letters = spell(int(self.sets[cell // HONEYCOMB_LETTERS]))
        return centered(letters, letters[cell % HONEYCOMB_LETTERS])

    def scored(self, cell: int, points: int) -> ScoredHoneycomb:
        """Describe the honeycomb at an index of the flattened table, whose points are given."""
        row, column = divmod(cell, HONEYCOMB_LETTERS)
        letters = spell(int(self.sets[row]))
        words = int(self.word_counts[row, column])
        return ScoredHoneycomb(letters, letters[column], points, words, int(self.pangrams[row]))

    @cached_property
    def _usual_points(self) -> NDArray[np.int32]:
        """Every honeycomb's total when a four-letter word scores 1, kept after the first use."""
        return self._compute_points(1)

    def _compute_points(self, four_letter_points: int) -> NDArray[np.int32]:
        """Work out every honeycomb's total points, with four-letter words scoring as given."""
        long_points = self._lengths + PANGRAM_BONUS * self.is_pangram
        return self.total(np.where(self._lengths == SHORTEST_WORD, four_letter_points, long_points))


def _subsets(sets: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Return the masks of all 128 subsets of each seven-letter set, with a column for each set.

    The bits of a row's number say which of the seven letters that row's subset has.
    """
    rest = sets.astype(np.intp)
    subsets = np.zeros((1 << HONEYCOMB_LETTERS, len(sets)), np.intp)
    for place in range(HONEYCOMB_LETTERS):
        letter = rest & -rest
        rest ^= letter
        np.bitwise_or(subsets[: 1 << place], letter, out=subsets[1 << place : 2 << place])
    return subsets


def _table_with_s(words: Lexicon) -> HoneycombTable:
    """Build a list's table of honeycombs, including those that have an S."""
    return HoneycombTable(words, allow_s=True)


def honeycomb_table(words: Lexicon, *, allow_s: bool = False) -> HoneycombTable:
    """Return a word list's table of honeycombs, which is built on first use and then kept."""
    return words.index(_table_with_s if allow_s else HoneycombTable)


def best_honeycombs(
    words: Lexicon,
    top: int | None = 10,
    *,
    worst: bool = False,
    allow_s: bool = False,
    containing: str = "",
    avoiding: str = "",
    four_letter_points: int = 1,
) -> Sequence[ScoredHoneycomb]:
    """Return the `top` highest-scoring honeycombs of a list, or with `worst` the lowest-scoring.

    A `top` of None returns them all. Each has every letter of `containing` and none of `avoiding`.
    Honeycombs with an S are left out, unless `allow_s` is set or `containing` has an S.
    """
    wanted = mask_of(read_letters(containing, "the letters to contain"))
    unwanted = mask_of(read_letters(avoiding, "the letters to avoid"))
    if wanted & unwanted:
        raise InputError(f"A honeycomb can't both contain and avoid {spell(wanted & unwanted)}.")
    if wanted.bit_count() > HONEYCOMB_LETTERS:
        raise InputError(f"A honeycomb has 7 letters, so it can't contain {wanted.bit_count()}.")
    if top is not None and top < 0:
        raise InputError("The number of honeycombs to list can't be negative.")
    table = honeycomb_table(words, allow_s=allow_s or bool(wanted & mask_of("S")))
    points = table.points(four_letter_points).ravel()
    cells = np.flatnonzero(np.repeat(table.sets & (wanted | unwanted) == wanted, HONEYCOMB_LETTERS))
    keys = points[cells] if worst else -points[cells]
    if top and top < len(cells):
        contenders = keys <= np.partition(keys, top)[top]
        cells, keys = cells[contenders], keys[contenders]
    best = cells[np.argsort(keys, kind="stable")[:top]]
    return Ranked(
        best, lambda cells: [table.scored(cell, points.item(cell)) for cell in cells.tolist()]
    )
