"""Reading a board from text, however it was typed or drawn.

A board may come as CGP, as a grid that draws its premium squares, or as a grid of letters and marks
for empty squares. A grid may be wrapped in a code fence, a title, borders and labels, which are
stripped. What is left must be a whole board, or the error names the row that is wrong.
"""

import re
import statistics
import unicodedata
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.cgp import Cgp, read_cgp
from bot.solver.tiles.games import MOST_BLANKS, TileGame, tile_game, tile_games
from bot.solver.tiles.premiumtext import read_with_premiums, refuse_letters_for_premiums
from bot.solver.tiles.recordfields import agreed_game
from bot.solver.words.letters import ALPHABET

EMPTY = "."
LONGEST_TEXT = 20_000

_SMALL = "wwf_fast"
#: Far more than any game has. A letter that is commoner stands for the empty squares.
_MOST_OF_A_LETTER = 40
_EMPTY_MARKS = str.maketrans({"-": EMPTY, "_": EMPTY, "·": EMPTY, "–": EMPTY, "—": EMPTY * 2})
_DECORATION = re.compile("[\"'“”‘’`\\[\\]\u200b-\u200f\ufeff]")
_FENCE = re.compile(r"```(?:[a-z]{1,9}(?=[ \t]*[\r\n]))?")
_ROW_LABEL = re.compile(r"^[ |]*\d{1,2}(?:[:)]|\.(?= ))? *[,;|\t]?")
_SEPARATOR = re.compile(r"[,;|\t]")
_TITLE = re.compile(r"[A-Za-z]{2} +\w|\w +[A-Za-z]{2}|^\w+:$")


class WrittenBoard(NamedTuple):
    """A board as its text gives it. `doubtful` are the squares that might be blanks."""

    game: TileGame
    rows: tuple[str, ...]
    doubtful: frozenset[tuple[int, int]] = frozenset()
    #: The rest of the position, if it was CGP.
    cgp: Cgp | None = None


def read_board(text: str, game: str | None, likely: str = "wwf") -> WrittenBoard:
    """Parse a typed grid or a CGP position into its game and its rows, or raise InputError.

    The game is `game` if that is given, or else the one that the text shows, or else `likely`.
    """
    if len(text) > LONGEST_TEXT:
        raise InputError("That is too long for a board, which has at most 15 rows of 15 squares.")
    rules = tile_game(game or likely)
    if _is_bare_grid(text, rules.size):
        return _interpret_case(rules, text.split())  # the commonest case, and the quickest
    if text.lstrip().startswith("{") and (fields := re.findall(r'"([^"]{1,30})" *:', text)):
        raise InputError(
            f"That JSON has fields, such as {', '.join(map(quoted, fields[:3]))}, and I read only "
            "a list of the board's rows. CGP can hold the racks and the score too."
        )
    named, text = _split_heading(text)
    if cgp := read_cgp(text):
        usual = "scrabble" if len(cgp.rows) != tile_game(_SMALL).size else _SMALL
        rules = agreed_game(game, cgp.game or named) or tile_game(usual)
        cgp.check_rules(rules)
        return WrittenBoard(rules, tuple(_checked_rows(cgp.rows, rules.size)), cgp=cgp)
    if marked := read_with_premiums(text):
        rules, rows = marked
        agreed_game(game, rules)
    elif chosen := agreed_game(game, named):
        rules, rows = chosen, _read_rows(text, chosen.size)
    else:
        rules, rows = _read_either_size(text, _game_in_title(text) or tile_game(likely))
    return _interpret_case(rules, rows)


def labelled(game: TileGame, rows: tuple[str, ...]) -> str:
    """Write a board as a grid with its game's title and row and column labels, for export.

    `read_board` reads the result back.
    """
    head = [f"# {game.title}", "   " + " ".join(ALPHABET[: len(rows)])]
    return "\n".join([*head, *(f"{n:>2} {' '.join(row)}" for n, row in enumerate(rows, 1))]) + "\n"


def _is_bare_grid(text: str, size: int) -> bool:
    """Return whether the text is exactly `size` lines of `size` letters and dots, and no more."""
    grid = rf"(?:[A-Za-z.]{{{size}}}\r?\n){{{size}}}"
    first_line = text.partition("\n")[0]
    return bool(re.fullmatch(grid, text.strip() + "\n")) and EMPTY in first_line


def _split_heading(text: str) -> tuple[TileGame | None, str]:
    """Split off an exported board's heading, like `# Scrabble`, and return its game and the rest.

    With no such heading, the game is None and the text is unchanged.
    """
    for game in sorted(tile_games().values(), key=lambda game: -len(game.title)):
        heading = rf"[\s`\"]*# {re.escape(game.title)}[\",;]*(?: *[\r\n]| +(?=A B C))"
        if found := re.match(heading, text):
            return game, text[found.end() :]
    return None, text


def _game_in_title(text: str) -> TileGame | None:
    """Return the game whose title, such as Scrabble, a typed board begins with, or None."""
    title = text.lstrip('`#" \r\n').lower()
    return next(
        (game for game in tile_games().values() if title.startswith(game.title.lower())), None
    )


def _read_either_size(text: str, likely: TileGame) -> tuple[TileGame, list[str]]:
    """Read a grid of an unknown game as 15×15 or else as 11×11, and return its game and rows.

    If it is neither, the InputError says what is wrong with it as a board of the `likely` game.
    """
    small = tile_game(_SMALL)
    usual = tile_game("wwf") if likely == small else likely
    with suppress(InputError):
        return usual, _read_rows(text, usual.size)
    # Were empty rows and columns trimmed off, a faulty board of the usual size could pass as small.
    with suppress(InputError):
        if len(_grid_lines(text, small.size, trims=False)) == small.size:
            return small, _read_rows(text, small.size)
    return likely, _read_rows(text, likely.size)


def _read_rows(text: str, size: int) -> list[str]:
    """Extract a grid's rows, as strings of letters and dots, or raise InputError."""
    rows = _squares_of_lines(_grid_lines(text, size), size)
    if "".join(row[:1] for row in rows).upper() == ALPHABET[:size] and len(rows[0]) > size:
        rows = [row[1:] for row in rows]  # the rows were labelled with letters
    return _checked_rows(rows, size)


def _checked_rows(rows: list[str], size: int) -> list[str]:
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


def _interpret_case(game: TileGame, rows: list[str]) -> WrittenBoard:
    """Decide from a grid's use of upper and lower case which of its tiles are blanks.

    Usually the blanks are in lower case. A grid that is mostly in lower case marks them with
    capitals, if at all. But a phone may put a capital after a dot by itself, so if all capitals are
    in such places, they are read as plain tiles and marked as doubtful.
    """
    refuse_letters_for_premiums(rows)
    squares = "".join(rows)
    _refuse_letter_for_empty(squares)
    letters = squares.replace(EMPTY, "")
    lower = len(re.findall("[a-z]", letters))
    upper = len(letters) - lower
    if upper and lower <= max(upper, MOST_BLANKS):
        return WrittenBoard(game, tuple(rows))
    if re.search("[A-Za-z][A-Z]", " ".join(rows)):
        return WrittenBoard(
            game, tuple(row.swapcase() if upper <= MOST_BLANKS else row for row in rows)
        )
    capitals = [(r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t.isupper()]
    doubtful = frozenset(capitals if upper <= MOST_BLANKS else ())
    return WrittenBoard(game, tuple(row.upper() for row in rows), doubtful)


def _refuse_letter_for_empty(squares: str) -> None:
    """Raise InputError if a grid seems to mark its empty squares with a letter, such as X.

    A tile or a blank of that letter would look the same, so such a grid can't be read for sure.
    """
    if EMPTY not in squares:
        letter, count = Counter(squares).most_common(1)[0]
        if _MOST_OF_A_LETTER < count < len(squares):
            raise InputError(
                f"{count} squares have the letter {quoted(letter)}, and no game has so many. "
                "Use a dot for an empty square."
            )


def _grid_lines(text: str, size: int, *, trims: bool = True) -> list[str]:
    """Return the lines of the text that are a board's rows.

    Code fences, titles, comments, borders and column labels are dropped. With `trims`, so are spare
    empty rows at either end.
    """
    text = _DECORATION.sub("", _FENCE.sub("", unicodedata.normalize("NFKC", text)))
    lines = [line for line in text.splitlines() if line.strip() or "\t" in line]
    if len(lines) == 1:
        lines = _split_one_line(lines[0], size)
    has_dots = ".." in text.replace(" ", "")
    lines = [
        line
        for line in lines
        if not _is_column_labels(line, size)
        and not line.lstrip().startswith(("#", "sep="))
        and not _is_border(line, size, has_dots=has_dots)
    ]
    while lines and _is_title(lines[0], is_spare=len(lines) > size):
        del lines[0]
    # A spreadsheet may add rows with nothing in them.
    for end in (-1, 0):
        while trims and len(lines) > size and not _SEPARATOR.sub("", lines[end]).strip():
            del lines[end]
    return lines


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
    return len(line) < 200 and bool(re.search("[-=]", line) and re.match(border, line))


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
    return ["".join(cell.replace(" ", "") or EMPTY for cell in cells) for cells in table]
