"""Read a board's rows from text. Searching knows nothing of this, so other readers can join it."""

import re
import unicodedata

from bot.solver.errors import InputError, quoted
from bot.solver.letters import ALPHABET

EMPTY = "."
LONGEST_TEXT = 20_000

_EMPTY_MARKS = str.maketrans({"-": EMPTY, "_": EMPTY, "·": EMPTY, "–": EMPTY, "—": EMPTY * 2})
_DECORATION = re.compile("[\"'“”‘’`\\[\\]\u200b-\u200f\ufeff]")
_FENCE = re.compile(r"```(?:[a-z]{1,9}(?=[ \t]*[\r\n]))?")
_ROW_LABEL = re.compile(r"^ *(\d{1,2})(?:[:)]|\.(?= ))? *[,;|\t]?")
_SEPARATOR = re.compile(r"[,;|\t]")


def read_rows(text: str, size: int) -> tuple[str, ...]:
    """The rows of a `size` by `size` board. A grid that is all in lower case has no blanks."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is too long for a board, which is {size} rows of {size} squares.")
    lines = _lines(text, size)
    rows = [_row(line, size) for line in lines]
    # Titles are whatever comes before the grid and could not be a row of it.
    while len(rows) > size and not re.fullmatch(r"[A-Za-z.]*\.\.[A-Za-z.]*", rows[0]):
        del rows[0], lines[0]
    # A spreadsheet may add rows with nothing in them.
    for end in (-1, 0):
        while len(rows) > size and not _SEPARATOR.sub("", lines[end]).strip():
            del rows[end], lines[end]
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
    return tuple(row.upper() for row in rows) if "".join(rows).islower() else tuple(rows)


def labelled(rows: tuple[str, ...]) -> str:
    """A board as text with row and column labels, which `read_rows` reads back."""
    header = "   " + " ".join(ALPHABET[: len(rows)])
    return "\n".join([header, *(f"{n:>2} {' '.join(row)}" for n, row in enumerate(rows, 1))]) + "\n"


def _lines(text: str, size: int) -> list[str]:
    """The lines that could be rows: no fence, comments, borders or column labels."""
    text = _DECORATION.sub("", _FENCE.sub("", unicodedata.normalize("NFKC", text)))
    lines = [line for line in text.splitlines() if line.strip() or "\t" in line]
    if len(lines) == 1:
        lines = _unwrapped(lines[0], size)
    numbers = "".join(map(str, range(1, size + 1)))
    return [
        line
        for line in lines
        if re.sub(r"[\W_]", "", line).upper() not in (ALPHABET[:size], numbers)
        and not re.match(r"\s*(#|sep=|[-+= ]*[+=][-+= ]*$)", line)
    ]


def _unwrapped(line: str, size: int) -> list[str]:
    """Split a board that arrived on one line, as the text of a slash command does."""
    squares = re.sub(r"[\s\d,;|/]", "", line).translate(_EMPTY_MARKS).removeprefix(ALPHABET[:size])
    if len(squares) == size * size:
        return [squares[start : start + size] for start in range(0, len(squares), size)]
    parts = re.split(r"[\s/]+", line.strip())
    return parts if len(parts) <= 2 * size else [line]


def _row(line: str, size: int) -> str:
    """One line's squares, without its label."""
    line = re.sub(r"\s\d{1,2}\s*$", "", _ROW_LABEL.sub("", line)).translate(_EMPTY_MARKS)
    bare = re.sub(r"\s", "", _SEPARATOR.sub("", line))
    cells = [cell.strip() for cell in _SEPARATOR.split(line)]
    if len(bare) == size or len(cells) < size - 1:
        return bare
    # Between separators, an empty cell is an empty square.
    if len(cells) == size + 2 and not cells[0] and not cells[-1] and "|" in line:
        cells = cells[1:-1]
    while len(cells) > size and not cells[-1]:
        cells.pop()
    return "".join(cell or EMPTY for cell in cells)
