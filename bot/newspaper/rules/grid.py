"""Read the grid of a hints page, whatever has become of its tabs and line ends.

A row is a label and then figures, so line ends are not needed to tell rows apart. Where the tabs
have left no trace, as in `M:112-13`, the row is split in each way that makes it add up to its last
figure, and the totals of the columns decide between those ways.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from bot.newspaper.rules.page import LengthGrid
from bot.solver import InputError

TOTAL = "Σ"

_LENGTHS = range(4, 26)
_ROW = re.compile(r"(?<![A-Z])([A-ZΣ])\s*+:?\s*+([0-9-][0-9\s-]*+)")
_ROWS = re.compile(f"(?:{_ROW.pattern})++")
_CELL = re.compile("[0-9]+|-")
_HEADING = re.compile("".join(rf"(?:({length})\s*)?" for length in _LENGTHS) + r"Σ?[\s:]*\Z")
_LONGEST_HEADING = 120
_LONGEST_ROW = 60
_MOST_READINGS = 2000


def find_rows(text: str) -> re.Match[str] | None:
    """Find the rows of a hints page's grid, like `M: 1 2 - 3`, in a text, or return None."""
    for run in _ROWS.finditer(text):
        rows = [figures for _, figures in _ROW.findall(run[0])]
        full_rows = sum(len(re.findall("[0-9-]", figures)) >= 3 for figures in rows)
        if full_rows > 1 or (full_rows and TOTAL in run[0]):
            return run
    return None


def read_grid(run: re.Match[str], *, is_checked_elsewhere: bool) -> tuple[LengthGrid, int]:
    """Read a hints page's counts by first letter and length, from the grid rows matched in `run`.

    Also return the index in the text at which its heading of lengths starts. Raise InputError if
    its rows or columns do not add up. A grid that stops before its row of totals may have lost
    other rows too, so it is refused unless `is_checked_elsewhere` says that the page has other
    counts to check it by.
    """
    heading = _HEADING.search(run.string, max(0, run.start() - _LONGEST_HEADING), run.start())
    lengths = [int(length) for length in heading.groups() if length] if heading else []
    if not (heading and lengths):
        raise InputError(
            f"I see no line of lengths, such as 4 5 6 7 Σ, above row {run[0][0]} of the grid."
        )
    rows = _labelled_rows(run[0])
    is_run_together = len(next(iter(rows.values())).split()) == 1
    readings = {
        label: _split_row(label, figures.split()[0], len(lengths))
        if is_run_together
        else [_read_row(label, figures, len(lengths))]
        for label, figures in rows.items()
    }
    if TOTAL not in rows and not is_checked_elsewhere:
        raise InputError(f"The grid stops at row {list(rows)[-1]}, before its row of totals, Σ.")
    grid = {
        (letter, length): count
        for letter, counts in _only_table(readings, lengths).items()
        for length, count in zip(lengths, counts, strict=True)
        if count and letter != TOTAL
    }
    return grid, heading.start()


def _labelled_rows(run: str) -> dict[str, str]:
    """Map each label in a hints grid's text to its row's figures, down to the row of totals."""
    rows: dict[str, str] = {}
    for label, figures in _ROW.findall(run):
        if label in rows:
            raise InputError(f"The grid has two rows for {label}.")
        rows[label] = figures
        if label == TOTAL:
            break
    return rows


def _read_row(label: str, figures: str, columns: int) -> list[int]:
    """Return the counts in a hints grid's row whose figures have spaces between them.

    Raise InputError unless it has `columns` counts, and then a total that they add up to.
    """
    cells = _CELL.findall(figures)
    if label == TOTAL:  # whatever follows the grid may begin with a number
        cells = cells[: columns + 1]
    if len(cells) != columns + 1 or max(map(len, cells)) > 3:
        raise InputError(
            f"Row {label} of the grid should have {columns} counts and a total, with - for none."
        )
    *counts, total = map(_count, cells)
    if sum(counts) != total:
        raise InputError(
            f"Row {label} of the grid adds up to {sum(counts)}, but its total is {total}."
        )
    return counts


def _split_row(label: str, figures: str, columns: int) -> list[list[int]]:
    """Return each way to read a hints grid's row whose spaces were lost, such as `112-13`.

    A reading is `columns` counts that add up to the last figure. With none, raise InputError.
    """
    splits = _splits(figures, columns + 1) if len(figures) <= _LONGEST_ROW else iter(())
    readings = [cells[:-1] for cells in islice(splits, _MOST_READINGS) if _adds_up(cells)]
    if not readings:
        raise InputError(f"Row {label} of the grid does not add up to its total.")
    return readings


def _splits(figures: str, cells: int) -> Iterator[list[int]]:
    """Yield each way to cut figures into so many cells. Only the last may have three digits."""
    if cells == 1:
        if re.fullmatch("[-0]|[1-9][0-9]{0,2}", figures):
            yield [_count(figures)]
    elif cells <= len(figures) <= 2 * cells + 1:
        for width in (1, 2):
            if re.fullmatch("[-0]|[1-9][0-9]?", figures[:width]):
                for rest in _splits(figures[width:], cells - 1):
                    yield [_count(figures[:width]), *rest]


def _adds_up(cells: list[int]) -> bool:
    """Say whether the last of a row's cells is the sum of the others."""
    return sum(cells[:-1]) == cells[-1]


def _count(cell: str) -> int:
    """Return the number in a cell, where a dash is none."""
    return 0 if cell == "-" else int(cell)


def _only_table(readings: dict[str, list[list[int]]], lengths: list[int]) -> dict[str, list[int]]:
    """Choose the reading of each row of a hints grid with which the columns add up to their totals.

    `readings` has each row's possible counts, by label. Raise InputError unless one choice alone
    works.
    """
    tables = [
        dict(zip(readings, rows, strict=True))
        for rows in islice(product(*readings.values()), _MOST_READINGS)
    ]
    sound = [table for table in tables if not _column_fault(table, lengths)]
    if not sound:
        raise InputError(_column_fault(tables[0], lengths))
    if len(sound) > 1:
        label = next(label for label in readings if sound[0][label] != sound[1][label])
        raise InputError(
            f"The figures in row {label} of the grid have run together, and can be read in two "
            "ways. Put spaces between the grid's figures."
        )
    return sound[0]


def _column_fault(table: dict[str, list[int]], lengths: list[int]) -> str:
    """Describe the first column that does not add up to its total, or return an empty text."""
    for column, total in enumerate(table.get(TOTAL, [])):
        added = sum(counts[column] for label, counts in table.items() if label != TOTAL)
        if added != total:
            return (
                f"Column {lengths[column]} of the grid adds up to {added}, but its total is "
                f"{total}."
            )
    return ""
