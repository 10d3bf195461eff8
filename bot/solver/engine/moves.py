"""Listing every legal move on a board by its points, and decoding the engine's moves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from bot.solver.engine.encoding import CELL_SHIFT, MOVE_BITS, start_of, tiles_of
from bot.solver.ranked import Ranked
from bot.solver.tiles.board import Board, Start, Tiles
from bot.solver.tiles.boardtext import EMPTY
from bot.solver.tiles.games import FULL_RACK, leave_of, read_rack, with_blanks
from bot.solver.words.lexicon import Lexicon

#: Points are counted down from this, so that they fit above a move in one signed integer.
_MIDDLE_SCORE = 4095


@dataclass(frozen=True)
class Move:
    """A word at a square. `blanks` are the positions in it of the blanks that the move lays."""

    at: str
    word: str
    points: int
    blanks: tuple[int, ...]
    board: Board = field(repr=False, compare=False)
    rack: str = field(repr=False, compare=False)

    @property
    def written(self) -> str:
        """The word with its new blanks in lower case, as `Board.score` and `Board.play` take it."""
        return with_blanks(self.word, self.blanks)

    @property
    def tiles(self) -> Tiles:
        """The tiles that the move lays, by square. A blank is in lower case."""
        squares = Start.parse(self.at).squares(len(self.word))
        laid = zip(squares, self.written, strict=True)
        return {square: tile for square, tile in laid if square not in self.board.tiles}

    @property
    def leave(self) -> str:
        """The tiles that stay on the rack after the move, sorted with the blanks last."""
        return leave_of(self.rack, self.tiles.values())

    @property
    def words(self) -> tuple[str, ...]:
        """Every word that the move makes: the main word, and then the cross-words."""
        return tuple(dict.fromkeys((self.word, *self.board.words_made(self.tiles))))

    @property
    def opens_triple(self) -> bool:
        """Whether the move brings a triple-word square within the next player's reach."""
        return self.board.opens_triple(self.tiles)


def board_moves(
    words: Lexicon,
    board: Board,
    tiles: str,
    *,
    without: Collection[str] = (),
    also: Collection[str] = (),
) -> Sequence[Move]:
    """Return every legal move for a rack on a board, with the most points first.

    The words in `also` count as if the list had them, and those in `without` as if it did not.
    """
    rack = read_rack(tiles, FULL_RACK)
    from bot.solver.engine.situation import Situation, index_of

    # The bag counts as empty here, so the pass, which is first, is the only choice that is no move.
    found = Situation(index_of(words, without, also), board, rack).choices()[1:]
    # Each move is packed below its points in one integer, so that one quick sort ranks them.
    keys = np.subtract(_MIDDLE_SCORE, found["points"], dtype=np.int64)
    keys <<= MOVE_BITS
    keys |= found["move"]
    keys.sort()

    def unpack_move(key: int) -> Move:
        """Make the Move whose points and encoding are packed into a sort key."""
        rank, move = divmod(key, 1 << MOVE_BITS)
        return decode_move(board, rack, move, _MIDDLE_SCORE - rank)

    return Ranked(keys, lambda some: list(map(unpack_move, some.tolist())))


def decode_move(board: Board, rack: str, move: int, points: int) -> Move:
    """Turn a move that the engine encoded into a Move, with its square, word and blanks."""
    at, row, column, across = _named_start(move >> CELL_SHIFT)
    if across:
        line = board.rows[row][column:]
    else:
        line = "".join(board.rows[row:])[column :: len(board.rows)]
    written = line.upper()
    for tile in tiles_of(move):
        written = written.replace(EMPTY, tile, 1)
    written = written.partition(EMPTY)[0]
    word = written.upper()
    blanks = () if word == written else tuple(i for i, c in enumerate(written) if c.islower())
    return Move(at, word, points, blanks, board, rack)


@cache
def _named_start(cell: int) -> tuple[str, int, int, bool]:
    """Return a cell's name, like `8D`, with its row, its column and whether it reads across."""
    start = start_of(cell)
    return str(start), *start
