"""A board unrolled for the move search: its rows, then its columns, end to end.

Every move then reads left to right along one line of cells, with a wall between two lanes.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.solver.engine.trie import Trie
from bot.solver.tiles.board import Board, Start
from bot.solver.tiles.boardtext import EMPTY
from bot.solver.tiles.games import TileGame
from bot.solver.words.letters import ALPHABET, ANY_LETTER

_WALL = "#"
#: An empty cell with a tile on either side, and the runs of tiles that it would join.
_GAP = re.compile(r"([A-Za-z]*)\.(?:(?<=[A-Za-z]\.)|(?=[A-Za-z]))(?=([A-Za-z]*))")


@cache
def _geometry(game: TileGame) -> tuple[NDArray[np.intp], NDArray[np.int32], NDArray[np.int32]]:
    """For each cell: the same square read the other way, and its letter and word multipliers."""
    width = game.size + 1
    twin = np.zeros(2 * game.size * width + 2, np.intp)
    multipliers = np.ones((2, len(twin)), np.int32)
    for row in range(game.size):
        for column in range(game.size):
            across, down = 1 + row * width + column, 1 + (game.size + column) * width + row
            twin[across], twin[down] = down, across
            multipliers[:, across] = multipliers[:, down] = game.multipliers(row, column)
    return twin, multipliers[0], multipliers[1]


@cache
def tile_values(game: TileGame) -> NDArray[np.int32]:
    """Points by ASCII value: zero for all but capital letters."""
    values = np.zeros(128, np.int32)
    values[ord("A") : ord("Z") + 1] = [game.values[letter] for letter in ALPHABET]
    return values


class Lanes:
    """What each cell allows and scores."""

    def __init__(self, board: Board, trie: Trie) -> None:
        self.size = board.game.size
        columns = map("".join, zip(*board.rows, strict=True))
        self.text = _WALL + _WALL.join([*board.rows, *columns]) + _WALL * 2
        chars = np.frombuffer(self.text.encode(), np.uint8)
        twin, self.letter_times, self.word_times = _geometry(board.game)
        self.empty = chars == ord(EMPTY)
        self.filled = chars >= ord("A")
        #: The points of the board's tiles in all cells before each one.
        self.points_before = np.concatenate(([0], np.cumsum(tile_values(board.game)[chars])))
        #: The letters that a word may have in each cell.
        self.allowed = (np.uint32(1) << (chars & 31)) * self.filled
        self.allowed[self.empty] = ANY_LETTER
        #: Whether a tile here makes a cross-word, and the points of that word's other tiles.
        self.crosses = np.zeros(len(chars), np.bool_)
        self.cross_points = np.zeros(len(chars), np.int32)
        #: Empty cells beside a tile. Every move covers one.
        self.anchors = np.zeros(len(chars), np.bool_)

        gaps = [(gap.end() - 1, gap[1], gap[2]) for gap in _GAP.finditer(self.text)]
        if gaps:
            cells, before, after = np.array([(at, len(b), len(a)) for at, b, a in gaps]).T
            fillers = cache(trie.fillers)
            self.allowed[twin[cells]] = [fillers(b, a) for _, b, a in gaps]
            self.crosses[twin[cells]] = self.anchors[twin[cells]] = self.anchors[cells] = True
            points = self.points_before[cells + after + 1] - self.points_before[cells - before]
            self.cross_points[twin[cells]] = points
        elif not board.tiles:
            middle = 1 + self.size // 2 * (self.size + 2)
            self.anchors[[middle, twin[middle]]] = True

    @property
    def first_column_cell(self) -> int:
        """Cells from here on read down."""
        return 1 + self.size * (self.size + 1)

    def start(self, cell: int) -> Start:
        """The square and direction of a cell."""
        lane, offset = divmod(cell - 1, self.size + 1)
        if lane < self.size:
            return Start(lane, offset, across=True)
        return Start(offset, lane - self.size, across=False)


def last_before(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each cell, the nearest earlier cell whose flag is set."""
    latest = np.maximum.accumulate(np.arange(len(flags)) * flags)
    return np.concatenate(([0], latest[:-1]))
