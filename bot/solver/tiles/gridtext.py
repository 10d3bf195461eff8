"""Cutting a typed grid, or a spreadsheet's table, into the rows of a board.

A title, borders and labels are stripped. What is left must be a whole board, or the error names the
row that is wrong.
"""

import re
import statistics
import unicodedata
from itertools import pairwise

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.games import EMPTY, count_tiles
from bot.solver.words.letters import ALPHABET

_EMPTY_MARKS = str.maketrans({"-": EMPTY, "_": EMPTY, "·": EMPTY, "–": EMPTY, "—": EMPTY * 2})
_DECORATION = re.compile("[\"'“”‘’`\\[\\]]")
_ROW_LABEL = re.compile(r"^[ |]*(?P<number>\d{1,2})(?:[:)]|\.(?= ))? *[,;|\t]?")
_SEPARATOR = re.compile(r"[,;|\t]")
_TITLE = re.compile(r"[A-Za-z]{2} +\w|\w +[A-Za-z]{2}|^\w+:$")
_ROW_LETTER = re.compile(r"^[ |]*[A-Za-z] *[,;|\t]?")
_LETTERS_IN_CELLS = re.compile(r"[A-Za-z ,;\t]*")
#: The patterns for a border would be slow on a longer line.
_LONGEST_BORDER = 200


def read_rows(text: str, size: int) -> list[str]:
    """Extract a grid's rows, as strings of letters and dots, or raise InputError."""
    lines = grid_lines(text, size)
    _check_row_numbers(lines)
    trimmed = _without_spare_lines(lines, size)
    if "".join(line.lstrip("| ")[:1] for line in trimmed).upper() == ALPHABET[:size]:
        trimmed = [_ROW_LETTER.sub("", line) for line in trimmed]
    elif all(map(_LETTERS_IN_CELLS.fullmatch, lines)) and (rows := _board_in_table(lines, size)):
        return rows
    return checked_rows(_squares_of_lines(trimmed, size), size)


def checked_rows(rows: list[str], size: int) -> list[str]:
    """Return the rows if they are a `size` by `size` grid of letters and dots.

    Otherwise raise an InputError that names the first row that is wrong.
    """
    for number, row in enumerate(rows, 1):
        if stray := re.search("[^A-Za-z.]", row):
            raise InputError(
                f"Row {number} has {quoted(stray[0])}. Use a letter for a tile "
                "and a dot for an empty square."
            )
        if len(row) != size:
            raise InputError(f"Row {number} has {len(row)} squares, and this board needs {size}.")
    if len(rows) != size:
        fault = (
            f"Row {len(rows) + 1} is missing" if len(rows) < size else f"Row {size + 1} is extra"
        )
        raise InputError(f"{fault}: this board has {size} rows, and that has {len(rows)}.")
    return rows


def grid_lines(text: str, size: int) -> list[str]:
    """Return the lines of the text that may be a board's rows.

    Titles, comments, borders and column labels are dropped.
    """
    text = _DECORATION.sub("", unicodedata.normalize("NFKC", text))
    lines = [line for line in text.splitlines() if line.strip() or "\t" in line]
    if len(lines) == 1:
        lines = _split_one_line(lines[0], size)
    has_dots = ".." in text.replace(" ", "")
    lines = [
        line
        for line in lines
        if not _is_column_labels(line, size)
        and not line.lstrip().startswith("#")
        and not _is_border(line, size, has_dots=has_dots)
    ]
    while lines and _is_title(lines[0], is_spare=len(lines) > size):
        del lines[0]
    return lines


def _check_row_numbers(lines: list[str]) -> None:
    """Raise InputError unless the numbers that label a grid's rows count up by one.

    Only their last digits are compared, since people leave off the tens to keep the rows aligned.
    """
    for above, below in pairwise(map(_ROW_LABEL.match, lines)):
        if above and below and (int(below["number"]) - int(above["number"])) % 10 != 1:
            raise InputError(
                f"Row {below['number']} comes after row {above['number']}. "
                "Give every row once, in order from the top."
            )


def _without_spare_lines(lines: list[str], size: int) -> list[str]:
    """Return a grid's lines without any of only separators that it has too many of, at its ends."""
    kept = list(lines)
    for end in (-1, 0):
        while len(kept) > size and not _SEPARATOR.sub("", kept[end]).strip():
            del kept[end]
    return kept


def _board_in_table(lines: list[str], size: int) -> list[str] | None:
    """Find the board in a table that has neither row labels nor marks for its empty squares.

    A spreadsheet may add empty rows or columns on any side, and they look like empty squares. The
    board is the part that holds every tile and has one on its center. Return None if no part does,
    and raise InputError if several do.
    """
    table = [_squares_of_cells(_SEPARATOR.split(line)) for line in lines]
    tile_count = count_tiles(table)
    boards = []
    for top in range(len(table) - size + 1):
        band = table[top : top + size]
        if len(set(map(len, band))) > 1:
            continue
        for left in range(len(band[0]) - size + 1):
            rows = [row[left : left + size] for row in band]
            if rows[size // 2][size // 2] != EMPTY and count_tiles(rows) == tile_count:
                boards.append(rows)
    if len(boards) > 1:
        raise InputError(
            f"That table has {len(table)} rows of {len(table[size // 2])} cells, and I can't tell "
            f"which {size} by {size} are the board. Delete the spare ones, or number the rows."
        )
    return boards[0] if boards else None


def _is_column_labels(line: str, size: int) -> bool:
    """Return whether a line only labels the columns, as `A B C ...` or `1 2 3 ...`."""
    numbers = "".join(map(str, range(1, size + 1)))
    return re.sub(r"[\W_]", "", line).upper() in (ALPHABET[:size], numbers)


def _is_border(line: str, size: int, *, has_dots: bool) -> bool:
    """Return whether a line is a rule drawn around or between a grid's rows.

    In a grid that `has_dots` for its empty squares, any line of dashes is one. In any other, the
    dashes may be empty squares, so the line must be too long for a row or have a corner.
    """
    if line.count("-") >= 2 * size and not line.strip("- "):
        return True
    border = r"[-+=|: ]+$" if has_dots else r"[-+=|: ]*([+=]|--[ :]*\|[ :]*--)[-+=|: ]*$"
    return len(line) < _LONGEST_BORDER and bool(re.search("[-=]", line) and re.match(border, line))


def _is_title(line: str, *, is_spare: bool) -> bool:
    """Return whether a line at the top of a grid is a title rather than a row.

    A phrase is a title. So is a single word, if `is_spare` says that there are enough rows without
    it.
    """
    is_word = re.fullmatch(r"[A-Za-z]{2,}[,;\s]*", line)
    return ".." not in line and bool(_TITLE.search(line) or (is_spare and is_word))


def _split_one_line(line: str, size: int) -> list[str]:
    """Split a board that arrived on one line, as a slash command's text does, into its rows."""
    if re.findall(r"\d+", line) == [str(number) for number in range(1, size + 1)]:
        return re.split(r"(?<!\d)(?=\d)", line)[1:]
    parts = re.split(r"[\s/]+", line.strip())
    if 1 < len(parts) <= 2 * size:
        return parts
    squares = re.sub(r"[\s,;|/]", "", line).translate(_EMPTY_MARKS)
    if len(squares) > size and len(squares) != size * size:
        raise InputError(
            f"That has {len(squares)} squares on one line, and this board needs {size * size}. "
            "Put each row on its own line, and I can say which one is off."
        )
    return [squares[start : start + size] for start in range(0, len(squares), size)]


def _squares_of_lines(lines: list[str], size: int) -> list[str]:
    """Reduce each line of a grid to one character for each square, with a dot for an empty one.

    Row numbers, separators and padding are removed.
    """
    lines = [
        _ROW_LABEL.sub("", re.sub(r"(?<=[\s|])\d{1,2}\s*$", "", line)).translate(_EMPTY_MARKS)
        for line in lines
    ]
    if not lines or any(EMPTY in line for line in lines):
        return [re.sub(r"\s", "", _SEPARATOR.sub("", line)) for line in lines]
    # With no mark for it, an empty square is an empty cell. Most rows show what pads them all.
    table = [[cell.strip() for cell in _SEPARATOR.split(line)] for line in lines]
    spare = max(0, statistics.mode(map(len, table)) - size)
    if spare > 1 and all(line.lstrip().startswith("|") for line in lines):
        table, spare = [cells[1:] for cells in table], spare - 1
    if spare and not any(any(cells[-spare:]) for cells in table):
        table = [cells[:-spare] for cells in table]
    return [_squares_of_cells(cells) for cells in table]


def _squares_of_cells(cells: list[str]) -> str:
    """Join the cells of a table's row into one string, with a dot for each empty cell."""
    return "".join(cell.replace(" ", "") or EMPTY for cell in cells)
