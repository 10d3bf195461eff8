"""Reading boards whose empty squares are written as their premiums: `#`, `2`, `TW` and so on.

No symbol has a fixed meaning, since every program has its own. The symbols are taken for empty
squares if they fall in the pattern of some game's premiums, which also tells which game it is.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import itemgetter

from bot.solver.errors import InputError
from bot.solver.tiles.games import EMPTY, TileGame, tile_games
from bot.solver.words.letters import ALPHABET

Cells = list[list[str]]
#: Picks the squares of one kind from all of a board's, which are given row after row.
_Picker = Callable[[Sequence[str]], tuple[str, ...]]

#: A real board has a few of one letter on one kind of premium, and never most of them.
_MOST_BY_CHANCE = 0.6


def read_with_premiums(text: str) -> tuple[TileGame, list[str]] | None:
    """Read a grid that draws its premium squares, and return its game and its rows.

    The rows have a dot for each empty square. Returns None if the text shows no game's premiums.
    """
    lines = text.splitlines()
    for game in tile_games().values():
        cells = _cut_into_cells(lines, game.size)
        if cells and _shows_premiums(game, cells):
            return game, ["".join(c if _is_letter(c) else EMPTY for c in row) for row in cells]
    return None


def refuse_letters_for_premiums(rows: list[str]) -> None:
    """Raise InputError if a grid marks its premiums with single letters, which look like tiles."""
    squares = "".join(rows)
    for pickers in _premium_pickers(len(rows)):
        marks = set()
        for pick in pickers:
            found = pick(squares)
            most = _MOST_BY_CHANCE * len(found)
            if len(found) - found.count(EMPTY) > most:
                marks |= {letter for letter in set(found) if found.count(letter) > most}
        if len(marks) > 1:
            raise InputError(
                f"That board marks premium squares with letters ({', '.join(sorted(marks))}), "
                "which I can't tell from tiles. Use a dot for every empty square."
            )


def _cut_into_cells(lines: list[str], size: int) -> Cells | None:
    """Cut lines into a `size` by `size` table of cells, or return None if no way of cutting does.

    Column labels and borders are left out.
    """
    header = list(ALPHABET[:size])
    for way in zip(*(_ways_to_cut(line, size) for line in lines), strict=True):
        rows = [cells for cells in way if len(cells) == size]
        rows = [r for r in rows if [c.upper() for c in r] != header and set(r) - set("-=+")]
        if len(rows) == size:
            return rows
    return None


def _ways_to_cut(line: str, size: int) -> Iterator[list[str]]:
    """Yield a line split into cells by each known layout of a grid, always in the same order.

    The layouts are a character for each square, without and with a row number; cells parted by
    spaces; cells parted by commas, bars or tabs; and a box.
    """
    squeezed = re.sub(r"[\s|]", "", line)
    yield list(squeezed)
    yield list(re.sub("^[0-9]{1,2}", "", squeezed[:-size]) + squeezed[-size:])
    for cells in (line.replace("|", " ").split(), re.split(r"[,;|\t]", line.strip("| "))):
        is_numbered = len(cells) > size and cells[0].strip().isdecimal()
        yield [cell.strip() for cell in (cells[1:] if is_numbered else cells)]
    # Quackle and Macondo draw a square every other column, between bars, with a space if plain.
    boxed = re.match(r"[\s0-9]*\|([^|]*)\|", line)
    yield list(boxed[1][::2]) if boxed and not boxed[1][1::2].strip() else []


def _shows_premiums(game: TileGame, cells: Cells) -> bool:
    """Return whether a grid's symbols follow this game's layout of premium squares.

    Each kind of square must have at most one symbol, and they must not all be the same.
    """
    squares = [cell for row in cells for cell in row]
    symbols = [
        {c for c in pick(squares) if not _is_letter(c)}
        for pick in _pickers_by_premium(game).values()
    ]
    return all(len(found) <= 1 for found in symbols) and len(set().union(*symbols)) > 1


@cache
def _premium_pickers(size: int) -> list[list[_Picker]]:
    """Return, for each game of a size, the functions that pick out each kind of its premiums."""
    games = [game for game in tile_games().values() if game.size == size]
    return [[pick for kind, pick in _pickers_by_premium(game).items() if kind] for game in games]


@cache
def _pickers_by_premium(game: TileGame) -> dict[str, _Picker]:
    """Return, for each kind of square, a function that picks those squares from a flattened board.

    The center is left out, because it often has a symbol of its own.
    """
    kinds = dict(enumerate(kind for row in game.premiums for kind in row))
    del kinds[len(kinds) // 2]
    return {
        kind: itemgetter(*(place for place in kinds if kinds[place] == kind))
        for kind in set(kinds.values())
    }


def _is_letter(cell: str) -> bool:
    """Return whether a cell is a single letter from A to Z, in either case, and so a tile."""
    return len(cell) == 1 and cell.isascii() and cell.isalpha()
