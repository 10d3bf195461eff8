"""Hints about the answers that are still missing."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from textwrap import fill
from typing import NamedTuple

from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, is_pangram

MASK = "▢▢▢"
#: The characters of a fixed-width font that a phone shows across.
PHONE_COLUMNS = 28


@dataclass(frozen=True)
class Hints:
    """Counts of missing answers. `grid` is by first letter and length."""

    missing: int
    grid: dict[tuple[str, int], int]
    pairs: dict[str, int]
    pangrams: int
    perfect: int
    bingo: bool


@dataclass(frozen=True)
class Clue:
    """A definition with its word masked out, and the letters given away so far."""

    part_of_speech: str
    text: str
    start: str
    length: int


class Slot(NamedTuple):
    """A word's first two letters and its length."""

    start: str
    length: int


def slot_of(word: str) -> Slot:
    """Return a word's first two letters and its length."""
    return Slot(word[:2], len(word))


def hints(answers: Collection[str], missing: Collection[str]) -> Hints:
    """Count the missing answers by first letter and length, by first two letters, and in all.

    All of the puzzle's `answers` are needed only to tell whether each letter starts one.
    """
    pangrams = list(filter(is_pangram, missing))
    return Hints(
        missing=len(missing),
        grid=dict(Counter((word[0], len(word)) for word in sorted(missing))),
        pairs=dict(Counter(word[:2] for word in sorted(missing))),
        pangrams=len(pangrams),
        perfect=sum(len(word) == HONEYCOMB_LETTERS for word in pangrams),
        bingo=len({word[0] for word in answers}) == HONEYCOMB_LETTERS,
    )


def grid_text(grid: dict[tuple[str, int], int]) -> str:
    """Lay out counts by first letter and length as a table, on its side if it is too wide."""
    letters, lengths = sorted({letter for letter, _ in grid}), sorted({size for _, size in grid})
    counts = [[grid.get((letter, length), 0) for length in lengths] for letter in letters]
    counts = [[*row, sum(row)] for row in counts]
    counts.append([sum(column) for column in zip(*counts, strict=True)])
    table = [["", *map(str, lengths), "Σ"]]
    for label, row in zip([*letters, "Σ"], counts, strict=True):
        table.append([label, *(str(count or "·") for count in row)])
    lines = _aligned(table)
    return "\n".join(
        lines if len(lines[0]) <= PHONE_COLUMNS else _aligned(zip(*table, strict=True))
    )


def _aligned(table: Iterable[Sequence[str]]) -> list[str]:
    """Turn a table's rows into lines of text, with each column aligned to the right."""
    rows = list(table)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widths[1:] = [max(width, 2) for width in widths[1:]]
    return [" ".join(map(str.rjust, row, widths)) for row in rows]


def pairs_text(pairs: dict[str, int]) -> str:
    """Lay out the counts by first two letters as text, with a new line for each first letter."""
    lines: dict[str, list[str]] = {}
    for pair, count in pairs.items():
        lines.setdefault(pair[0], []).append(f"{pair}-{count}")
    return "\n".join(
        fill(" ".join(line), PHONE_COLUMNS, break_on_hyphens=False) for line in lines.values()
    )


def masked(definition: str, forms: Iterable[str]) -> str:
    """Hide each word of a clue that contains one of the answer's `forms`, or shares its stem."""
    spoilers = [form.upper() for form in forms]

    def hide(found: re.Match[str]) -> str:
        return MASK if any(_same_stem(found[0].upper(), form) for form in spoilers) else found[0]

    return re.sub("[A-Za-z]+", hide, definition)


def _same_stem(word: str, form: str) -> bool:
    """Say whether a definition's word is so like a form of the answer that it gives it away."""
    shared = len(list(takewhile(bool, map(str.__eq__, word, form))))
    shorter = min(len(word), len(form))
    if form in word or shared >= 5 or (len(word) >= 4 and word in form):
        return True
    return shared >= 3 and shared >= shorter - 1 and word not in ("THE", "AND", "FOR")
