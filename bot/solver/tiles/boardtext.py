"""Read a board from text, however it was typed or drawn."""

import re
import statistics
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.cgp import Cgp, read_cgp
from bot.solver.tiles.games import MOST_BLANKS, TileGame, tile_game, tile_games
from bot.solver.tiles.premiumtext import read_with_premiums, refuse_letters_for_premiums
from bot.solver.words.letters import ALPHABET

EMPTY = "."
LONGEST_TEXT = 20_000

_SMALL = "wwf_fast"
_EMPTY_MARKS = str.maketrans({"-": EMPTY, "_": EMPTY, "·": EMPTY, "–": EMPTY, "—": EMPTY * 2})
_DECORATION = re.compile("[\"'“”‘’`\\[\\]\u200b-\u200f\ufeff]")
_FENCE = re.compile(r"```(?:[a-z]{1,9}(?=[ \t]*[\r\n]))?")
_ROW_LABEL = re.compile(r"^[ |]*\d{1,2}(?:[:)]|\.(?= ))? *[,;|\t]?")
_SEPARATOR = re.compile(r"[,;|\t]")
_TITLE = re.compile(r"[A-Za-z]{2} +\w|\w +[A-Za-z]{2}|^\w+:$")


class Written(NamedTuple):
    """A board as its text gives it. `doubtful` are the squares that might be blanks."""

    game: TileGame
    rows: tuple[str, ...]
    doubtful: frozenset[tuple[int, int]] = frozenset()
    #: The rest of the position, if it was CGP.
    cgp: Cgp | None = None


def read_board(text: str, game: str | None, likely: str = "wwf") -> Written:
    """A grid or a CGP position. Its game is the one asked for, the one it shows, or `likely`."""
    if len(text) > LONGEST_TEXT:
        raise InputError("That is too long for a board, which has at most 15 rows of 15 squares.")
    rules = tile_game(game or likely)
    if (
        re.fullmatch(rf"(?:[A-Za-z.]{{{rules.size}}}\r?\n){{{rules.size}}}", text.strip() + "\n")
        and EMPTY in text.partition("\n")[0]
    ):
        return _tiles_of(rules, text.split())  # the commonest case, and the quickest
    named, text = _named_game(text)
    if cgp := read_cgp(text):
        usual = "scrabble" if len(cgp.rows) != tile_game(_SMALL).size else _SMALL
        rules = agreed_game(game, cgp.game or named) or tile_game(usual)
        return Written(rules, tuple(_checked(cgp.rows, rules.size)), cgp=cgp)
    if marked := read_with_premiums(text):
        rules, rows = marked
        agreed_game(game, rules)
    elif chosen := agreed_game(game, named):
        rules, rows = chosen, _rows(text, chosen.size)
    else:
        rules, rows = _of_either_size(text, _titled_game(text) or tile_game(likely))
    return _tiles_of(rules, rows)


def agreed_game(asked: str | None, shown: TileGame | None) -> TileGame | None:
    """The game that was asked for or that a board shows. They must not differ."""
    if asked and shown and tile_game(asked) != shown:
        raise InputError(f"That is a {shown.title} board, not {tile_game(asked).title}.")
    return tile_game(asked) if asked else shown


def labelled(game: TileGame, rows: tuple[str, ...]) -> str:
    """A board as text with its game, and row and column labels, which `read_board` reads back."""
    head = [f"# {game.title}", "   " + " ".join(ALPHABET[: len(rows)])]
    return "\n".join([*head, *(f"{n:>2} {' '.join(row)}" for n, row in enumerate(rows, 1))]) + "\n"


def _named_game(text: str) -> tuple[TileGame | None, str]:
    """The game that an export names, and the rest of it. It may have come on one line."""
    for game in sorted(tile_games().values(), key=lambda game: -len(game.title)):
        heading = rf"[\s`\"]*# {re.escape(game.title)}[\",;]*(?: *[\r\n]| +(?=A B C))"
        if found := re.match(heading, text):
            return game, text[found.end() :]
    return None, text


def _titled_game(text: str) -> TileGame | None:
    """The game that a title begins with, which is a hint and no more."""
    title = text.lstrip('`#" \r\n').lower()
    return next(
        (game for game in tile_games().values() if title.startswith(game.title.lower())), None
    )


def _of_either_size(text: str, likely: TileGame) -> tuple[TileGame, list[str]]:
    """A whole board of the usual size, or else of the small one, or the likely game's fault."""
    small = tile_game(_SMALL)
    usual = tile_game("wwf") if likely == small else likely
    with suppress(InputError):
        return usual, _rows(text, usual.size)
    # Were empty rows and columns trimmed off, a faulty board of the usual size could pass as small.
    with suppress(InputError):
        if len(_grid_lines(text, small.size, trims=False)) == small.size:
            return small, _rows(text, small.size)
    return likely, _rows(text, likely.size)


def _rows(text: str, size: int) -> list[str]:
    rows = _squares(_grid_lines(text, size), size)
    if "".join(row[:1] for row in rows).upper() == ALPHABET[:size] and len(rows[0]) > size:
        rows = [row[1:] for row in rows]  # the rows were labelled with letters
    return _checked(rows, size)


def _checked(rows: list[str], size: int) -> list[str]:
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


def _tiles_of(game: TileGame, rows: list[str]) -> Written:
    """A grid that is mostly in lower case marks its blanks with capitals, if at all.

    A phone may have put a capital after a dot by itself, so such a one is a tile, in doubt.
    """
    refuse_letters_for_premiums(rows)
    text = " ".join(rows)
    letters = "".join(rows).replace(EMPTY, "")
    lower = sum(map(str.islower, letters))
    upper = len(letters) - lower
    if upper and lower <= max(upper, MOST_BLANKS):
        return Written(game, tuple(rows))
    if re.search("[A-Za-z][A-Z]", text):
        return Written(game, tuple(row.swapcase() if upper <= MOST_BLANKS else row for row in rows))
    capitals = [(r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t.isupper()]
    doubtful = frozenset(capitals if upper <= MOST_BLANKS else ())
    return Written(game, tuple(row.upper() for row in rows), doubtful)


def _grid_lines(text: str, size: int, *, trims: bool = True) -> list[str]:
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
        and not (line.count("-") >= 2 * size and not line.strip("- "))
        and not (len(line) < 200 and re.search("[-=]", line) and re.match(border, line))
    ]
    while lines and _is_title(lines[0], is_spare=len(lines) > size):
        del lines[0]
    # A spreadsheet may add rows with nothing in them.
    for end in (-1, 0):
        while trims and len(lines) > size and not _SEPARATOR.sub("", lines[end]).strip():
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
