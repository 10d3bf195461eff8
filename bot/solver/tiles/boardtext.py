"""Read a board's rows from text. Searching knows nothing of this, so other readers can join it."""

import re
import statistics
import unicodedata

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.games import MOST_BLANKS
from bot.solver.words.letters import ALPHABET

EMPTY = "."
LONGEST_TEXT = 20_000

_EMPTY_MARKS = str.maketrans({"-": EMPTY, "_": EMPTY, "·": EMPTY, "–": EMPTY, "—": EMPTY * 2})
_DECORATION = re.compile("[\"'“”‘’`\\[\\]\u200b-\u200f\ufeff]")
_FENCE = re.compile(r"```(?:[a-z]{1,9}(?=[ \t]*[\r\n]))?")
_ROW_LABEL = re.compile(r"^[ |]*\d{1,2}(?:[:)]|\.(?= ))? *[,;|\t]?")
_SEPARATOR = re.compile(r"[,;|\t]")
_TITLE = re.compile(r"[A-Za-z]{2} +\w|\w +[A-Za-z]{2}|^\w+:$")


def read_rows(text: str, size: int) -> tuple[str, ...]:
    """The rows of a `size` by `size` board."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is too long for a board, which is {size} rows of {size} squares.")
    rows = _squares(_grid_lines(text, size), size)
    if "".join(row[:1] for row in rows).upper() == ALPHABET[:size] and len(rows[0]) > size:
        rows = [row[1:] for row in rows]  # the rows were labelled with letters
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
    return tuple(row.upper() for row in rows) if _has_no_blanks(rows) else tuple(rows)


def labelled(rows: tuple[str, ...]) -> str:
    """A board as text with row and column labels, which `read_rows` reads back."""
    header = "   " + " ".join(ALPHABET[: len(rows)])
    return "\n".join([header, *(f"{n:>2} {' '.join(row)}" for n, row in enumerate(rows, 1))]) + "\n"


def _has_no_blanks(rows: list[str]) -> bool:
    """Whether the grid is all in lower case, but for what a phone capitalises after a dot."""
    text = " ".join(rows)
    lower, upper = sum(map(str.islower, text)), sum(map(str.isupper, text))
    return not upper or (lower > max(upper, MOST_BLANKS) and not re.search("[A-Za-z][A-Z]", text))


def _grid_lines(text: str, size: int) -> list[str]:
    """The lines that are rows: no fence, title, comments, borders or column labels."""
    text = _DECORATION.sub("", _FENCE.sub("", unicodedata.normalize("NFKC", text)))
    lines = [line for line in text.splitlines() if line.strip() or "\t" in line]
    if len(lines) == 1:
        lines = _unwrapped(lines[0], size)
    # Where a dot is the empty square, a line of dashes is a border.
    border = (
        r"[-+=|: ]+$"
        if ".." in text.replace(" ", "")
        else r"[-+=|: ]*([+=]|--[ :]*\|[ :]*--)[-+=|: ]*$"
    )
    labels = (ALPHABET[:size], "".join(map(str, range(1, size + 1))))
    lines = [
        line
        for line in lines
        if re.sub(r"[\W_]", "", line).upper() not in labels
        and not line.lstrip().startswith(("#", "sep="))
        and not (len(line) < 200 and re.search("[-=]", line) and re.match(border, line))
    ]
    while lines and _is_title(lines[0], is_spare=len(lines) > size):
        del lines[0]
    # A spreadsheet may add rows with nothing in them.
    for end in (-1, 0):
        while len(lines) > size and not _SEPARATOR.sub("", lines[end]).strip():
            del lines[end]
    return lines


def _is_title(line: str, *, is_spare: bool) -> bool:
    """A phrase is a title. So is a single word, if there are rows enough without it."""
    is_word = re.fullmatch(r"[A-Za-z]{2,}[,;\s]*", line)
    return ".." not in line and bool(_TITLE.search(line) or (is_spare and is_word))


def _unwrapped(line: str, size: int) -> list[str]:
    """Split a board that arrived on one line, as the text of a slash command does."""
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


def _squares(lines: list[str], size: int) -> list[str]:
    """Each line's squares, without its label."""
    lines = [
        re.sub(r"[\s|]\d{1,2}\s*$", "", _ROW_LABEL.sub("", line)).translate(_EMPTY_MARKS)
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
    return ["".join(cell.replace(" ", "") or EMPTY for cell in cells) for cells in table]
