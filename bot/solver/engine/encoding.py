"""Squares, tiles and moves as the numbers that the compiled code works with.

The board is unrolled into one array of cells: first its rows, and then its columns. Each row or
column is a lane of 16 cells that ends in a wall. Every move then reads left to right along a lane,
and each square has two cells, which are called twins.

A tile is its letter's code, from 1 for A to 26 for Z, plus AS_BLANK if it is a played blank. On a
rack, a blank is RACK_BLANK.

A move is one integer. Its low bits are the tiles that it lays, six bits each with the first lowest,
and above them is the first cell of its word. A swap has tiles and no cell, and a pass has neither.
"""

from bot.solver.tiles.board import Start
from bot.solver.tiles.games import BLANK, FULL_RACK
from bot.solver.words.letters import ALPHABET, code

#: The cells of one row or column, with the wall that ends it.
LANE = 16
#: Cells from here on read down.
DOWN = LANE * LANE
CELLS = 2 * DOWN

#: The code of Z, and the bits that a letter's code takes.
LAST_LETTER = len(ALPHABET)
LETTER_BITS = 5
#: `tile & LETTER` is a tile's letter, whether or not it is a played blank.
LETTER = 31
AS_BLANK = 32
RACK_BLANK = 27
TILE_BITS = 6
TILE = (1 << TILE_BITS) - 1

#: `move >> CELL_SHIFT` is a move's first cell, and `move & TILES` is its packed tiles.
CELL_SHIFT = TILE_BITS * FULL_RACK
TILES = (1 << CELL_SHIFT) - 1
MOVE_BITS = CELL_SHIFT + 9
PASS = 0

_WRITTEN = f" {ALPHABET}{BLANK}".ljust(AS_BLANK) + f" {ALPHABET.lower()}"
#: The code of a tile on a rack, by the byte that it is written as.
_RACK_CODES = bytes(RACK_BLANK if chr(byte) == BLANK else code(chr(byte)) for byte in range(256))


def cell_of(start: Start) -> int:
    """Return the engine's array index for a square, which has one for across and one for down."""
    row, column, across = start
    return (row + 1) * LANE + column if across else DOWN + (column + 1) * LANE + row


def start_of(cell: int) -> Start:
    """Return the square and the direction that one of the engine's cell numbers stands for."""
    lane, offset = divmod(cell % DOWN - LANE, LANE)
    return Start(lane, offset, across=True) if cell < DOWN else Start(offset, lane, across=False)


def rack_codes(rack: str) -> list[int]:
    """Return the engine's codes for a rack's tiles, sorted from A to Z with the blanks last."""
    return sorted(rack.encode().translate(_RACK_CODES))


def tiles_of(move: int) -> str:
    """Return, as text, the tiles that an encoded move lays or swaps. A laid blank is lower case."""
    tiles, rest = "", move & TILES
    while rest:
        tiles += _WRITTEN[rest & TILE]
        rest >>= TILE_BITS
    return tiles


def packed(tiles: str) -> int:
    """Return tiles as the low bits of an encoded move, which `tiles_of` turns back into text."""
    return sum(_WRITTEN.index(tile) << TILE_BITS * place for place, tile in enumerate(tiles))
