"""A newspaper's hints page, and the ways in which its counts must agree.

The page counts a puzzle's answers three times over: in a line of totals, in a grid by first letter
and length, and in a list by first two letters. A player may paste any of those without the others.
"""

from collections import Counter
from dataclasses import dataclass, field

from bot.solver import InputError
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, PANGRAM_BONUS, SHORTEST_WORD

#: A count of words for each first letter and length. A cell with no words is left out.
LengthGrid = dict[tuple[str, int], int]

MOST_WORDS = 600


@dataclass(frozen=True)
class PageTotals:
    """The page's line of totals. `perfect` counts pangrams of seven letters, if the page does."""

    words: int
    points: int
    pangrams: int
    perfect: int | None = None
    bingo: bool = False


@dataclass(frozen=True)
class HintsPage:
    """The parts of a hints page that a player has pasted. A part that they have not is empty."""

    honeycomb: str = ""
    totals: PageTotals | None = None
    grid: LengthGrid = field(default_factory=dict)
    pairs: dict[str, int] = field(default_factory=dict)

    @property
    def words(self) -> int:
        """The number of answers, which is 0 while no part that counts them has been pasted."""
        if self.totals:
            return self.totals.words
        return sum(self.grid.values()) or sum(self.pairs.values())

    @property
    def letters(self) -> set[str]:
        """The letters that the page shows to be in the puzzle, which may be fewer than seven."""
        return set(self.honeycomb).union(*self.pairs, (letter for letter, _ in self.grid))


def length_points(length: int) -> int:
    """Return what a word of some length scores, apart from a pangram's bonus."""
    return 1 if length == SHORTEST_WORD else length


def check_page(page: HintsPage) -> None:
    """Raise InputError, with the place, if one part of a page disagrees with another."""
    _check_letters(page)
    if page.words > MOST_WORDS:
        raise InputError(f"That page counts {page.words:,} words, and my limit is {MOST_WORDS}.")
    if page.grid and page.totals:
        _check_grid_against_totals(page.grid, page.totals)
    if page.grid and page.pairs:
        _check_pairs_against_grid(page.pairs, page.grid)
    if page.totals:
        _check_totals(page.totals, page)


def _check_letters(page: HintsPage) -> None:
    """Raise InputError if the grid or the two-letter list has a letter that the puzzle lacks."""
    if page.honeycomb:
        places = {f"row {letter} of the grid": letter for letter, _ in page.grid}
        places |= {f"{pair} in the two-letter list": pair for pair in page.pairs}
        for place, letters in places.items():
            if strays := sorted(set(letters) - set(page.honeycomb)):
                raise InputError(
                    f"The letters {page.honeycomb} have no {strays[0]}, but there is {place}."
                )
    if len(page.letters) > HONEYCOMB_LETTERS:
        raise InputError(
            f"A puzzle has 7 letters, and these hints use {' '.join(sorted(page.letters))}."
        )


def _check_grid_against_totals(grid: LengthGrid, totals: PageTotals) -> None:
    """Raise InputError unless a grid has the words and the points that the totals give."""
    words = sum(grid.values())
    if words != totals.words:
        raise InputError(f"The page says WORDS: {totals.words}, but its grid adds up to {words}.")
    points = sum(length_points(length) * count for (_, length), count in grid.items())
    points += PANGRAM_BONUS * totals.pangrams
    if points != totals.points:
        raise InputError(
            f"The page says POINTS: {totals.points}, but its grid with PANGRAMS: "
            f"{totals.pangrams} makes {points}."
        )


def _check_pairs_against_grid(pairs: dict[str, int], grid: LengthGrid) -> None:
    """Raise InputError unless a two-letter list and a grid agree about each first letter."""
    in_grid, in_list = Counter[str](), Counter[str]()
    for (letter, _), count in grid.items():
        in_grid[letter] += count
    for pair, count in pairs.items():
        in_list[pair[0]] += count
    for letter in sorted(in_grid | in_list):
        if in_grid[letter] != in_list[letter]:
            raise InputError(
                f"Row {letter} of the grid adds up to {in_grid[letter]}, but the pairs that start "
                f"with {letter} in the two-letter list add up to {in_list[letter]}."
            )


def _check_totals(totals: PageTotals, page: HintsPage) -> None:
    """Raise InputError if the totals contradict themselves, the pairs or the first letters."""
    listed = sum(page.pairs.values())
    if page.pairs and listed != totals.words:
        raise InputError(
            f"The page says WORDS: {totals.words}, but its two-letter list adds up to {listed}."
        )
    if not totals.pangrams <= totals.words <= totals.points or totals.words == 0:
        raise InputError(
            f"No puzzle has WORDS: {totals.words}, POINTS: {totals.points} and PANGRAMS: "
            f"{totals.pangrams}."
        )
    if (totals.perfect or 0) > totals.pangrams:
        raise InputError(
            f"The page says PANGRAMS: {totals.pangrams}, but calls {totals.perfect} Perfect."
        )
    starts = {letter for letter, _ in page.grid} | {pair[0] for pair in page.pairs}
    if totals.bingo and 0 < len(starts) < HONEYCOMB_LETTERS:
        raise InputError(f"The page says BINGO, but only {len(starts)} letters start its words.")


def page_text(page: HintsPage) -> str:
    """Write a page's parts in the newspaper's layout, which `read_page` reads back."""
    parts = [
        " ".join(page.honeycomb),
        _totals_text(page.totals) if page.totals else "",
        _table_text(page.grid) if page.grid else "",
        " ".join(f"{pair}-{count}" for pair, count in sorted(page.pairs.items())),
    ]
    return "\n\n".join(filter(None, parts))


def _totals_text(totals: PageTotals) -> str:
    """Write a hints page's line of totals, like `WORDS: 48, POINTS: 241, PANGRAMS: 2`."""
    line = f"WORDS: {totals.words}, POINTS: {totals.points}, PANGRAMS: {totals.pangrams}"
    if totals.perfect is not None:
        line += f" ({totals.perfect} Perfect)"
    return f"{line}, BINGO" if totals.bingo else line


def _table_text(grid: LengthGrid) -> str:
    """Write a grid with tabs between its cells, and with the totals of its rows and columns."""
    lengths = sorted({length for _, length in grid})
    rows = {
        letter: [grid.get((letter, length), 0) for length in lengths] for letter, _ in sorted(grid)
    }
    rows["Σ"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    table = [["", *lengths, "Σ"]]
    table += [[f"{label}:", *(n or "-" for n in row), sum(row)] for label, row in rows.items()]
    return "\n".join("\t".join(map(str, row)) for row in table)
