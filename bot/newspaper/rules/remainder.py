"""Subtract a player's found words from a hints page.

Only the page says whether a word can be right. Our own list is a different one, so it refuses
nothing here, and only decides which word gives way when a count has room for just one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.bee.rules.ranks import Rank, rank_of
from bot.newspaper.rules.page import HintsPage, PageTotals
from bot.solver import Lexicon
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, SHORTEST_WORD, is_pangram, word_points

_RARER_THAN_ANY = 100


@dataclass(frozen=True)
class Remainder:
    """What a player has found of a page, and what they have not.

    `left` is the page with the `counted` words taken off. Its complete cells and pairs stay, as 0.
    `set_aside` maps each word that can't be right to the reason. The `unlisted` words count, but
    our own list lacks them, so they may be misspelled.
    """

    page: HintsPage
    left: HintsPage
    counted: tuple[str, ...]
    set_aside: dict[str, str]
    unlisted: tuple[str, ...]

    @property
    def points_found(self) -> int:
        """The points of those of the player's found words that fit the hints page."""
        return sum(map(word_points, self.counted))

    @property
    def rank(self) -> Rank | None:
        """The player's rank by the newspaper's total, or None if the paste lacks that total."""
        return rank_of(self.points_found, self.page.totals.points) if self.page.totals else None

    @property
    def open_cells(self) -> dict[tuple[str, int], int]:
        """How many answers are still missing for each first letter and length that has any."""
        return {cell: count for cell, count in self.left.grid.items() if count}

    @property
    def open_pairs(self) -> dict[str, int]:
        """How many answers are still missing for each first two letters that have any."""
        return {pair: count for pair, count in self.left.pairs.items() if count}


def subtract(page: HintsPage, found: Iterable[str], known: Lexicon) -> Remainder:
    """Take a player's found words off a newspaper's hints page, and return what is left.

    A word that the page has no room for is not counted, and is returned with the reason. The
    commonest words in the list `known` go first, so a misspelling never keeps a true word out.
    """
    left, counted, set_aside = page, [], {}
    for word in sorted(set(found), key=lambda word: (known.size(word) or _RARER_THAN_ANY, word)):
        if reason := misfit(page, word) or shortage(left, word):
            set_aside[word] = reason
        else:
            left = without(left, word)
            counted.append(word)
    counted.sort()
    unlisted = tuple(word for word in counted if word not in known)
    return Remainder(page, left, tuple(counted), dict(sorted(set_aside.items())), unlisted)


def misfit(page: HintsPage, word: str) -> str:
    """Say why a word can't be one of a page's answers, or return an empty text if it can."""
    if not (word.isascii() and word.isalpha()):
        return "it is not made of the letters A to Z"
    if len(word) < SHORTEST_WORD:
        return "it is too short"
    if page.honeycomb:
        if strays := sorted(set(word) - set(page.honeycomb)):
            return f"there is no {' or '.join(strays)}"
        if page.honeycomb[0] not in word:
            return f"it lacks the center, {page.honeycomb[0]}"
    elif len(page.letters | set(word)) > HONEYCOMB_LETTERS:
        return "it would need more than seven letters"
    if page.pairs and word[:2] not in page.pairs:
        return f"the list has no {word[:2]}"
    if page.grid and (word[0], len(word)) not in page.grid:
        return f"the grid has no {word[0]} word of {len(word)} letters"
    return ""


def shortage(left: HintsPage, word: str) -> str:
    """Say why a hints page's remaining counts have no room for a word, or return an empty text."""
    if left.grid.get((word[0], len(word))) == 0:
        return f"you have every {word[0]} word of {len(word)} letters"
    if left.pairs.get(word[:2]) == 0:
        return f"you have every {word[:2]} word"
    if left.totals:
        after = _totals_without(left.totals, word)
        if not 0 <= (after.perfect or 0) <= after.pangrams:
            return f"no pangram of {len(word)} letters is left"
        if min(after.words, after.points) < 0:
            return "it is more than the page's totals allow"
    return ""


def without(page: HintsPage, word: str) -> HintsPage:
    """Return a hints page with one word taken off its totals, its grid and its two-letter list."""
    cell, pair = (word[0], len(word)), word[:2]
    return replace(
        page,
        totals=page.totals and _totals_without(page.totals, word),
        grid=page.grid and page.grid | {cell: page.grid[cell] - 1},
        pairs=page.pairs and page.pairs | {pair: page.pairs[pair] - 1},
    )


def _totals_without(totals: PageTotals, word: str) -> PageTotals:
    """Return a line of totals with one word taken off."""
    pangrams, perfect = totals.pangrams, totals.perfect
    if is_pangram(word):
        pangrams -= 1
        if perfect is not None and len(word) == HONEYCOMB_LETTERS:
            perfect -= 1
    points = totals.points - word_points(word)
    return replace(
        totals, words=totals.words - 1, points=points, pangrams=pangrams, perfect=perfect
    )
