"""Listing every legal move on a board by its points, and decoding the engine's moves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bot.solver.engine.encoding import CELL_SHIFT, MOVE_BITS, start_of, tiles_of
from bot.solver.engine.leaves import NO_LEAVES
from bot.solver.ranked import Ranked
from bot.solver.tiles.board import Board, Start, Tiles
from bot.solver.tiles.games import EMPTY, FULL_RACK, leave_of, read_rack, with_blanks
from bot.solver.words.lexicon import Lexicon

if TYPE_CHECKING:
    from bot.solver.engine.situation import Situation

#: Most callers read no more moves than this.
_FIRST_MOVES = 10
_MOVE = (1 << MOVE_BITS) - 1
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

    # With leaves that are worth nothing, the moves of the highest equity have the most points.
    situation = Situation(index_of(words, without, also), board, rack, NO_LEAVES)
    return _by_points(situation, _FIRST_MOVES)


def _by_points(situation: "Situation", wanted: int) -> Ranked[Move]:
    """Return a rack's legal moves, with the most points first.

    Unless `wanted` is 0, only so many are found now, and the rest when a caller reads further.
    """
    # The bag counts as empty here, so the pass, which is first, is the only choice that is no move.
    found = situation.choices(wanted=wanted)[1:]
    # Each move is packed below its points in one integer, so that one quick sort ranks them.
    keys = np.subtract(_MIDDLE_SCORE, found["points"], dtype=np.int64)
    keys <<= MOVE_BITS
    keys |= found["move"]
    keys.sort()
    unpack = partial(_unpack_moves, situation.board, situation.rack)
    if 0 < wanted <= len(keys):
        return Ranked(keys[:wanted], unpack, partial(_by_points, situation, 0))
    return Ranked(keys, unpack)


def _unpack_moves(board: Board, rack: str, keys: NDArray[np.int64]) -> list[Move]:
    """Make the Moves whose points and encodings are packed into some sort keys."""
    return [
        decode_move(board, rack, key & _MOVE, _MIDDLE_SCORE - (key >> MOVE_BITS))
        for key in keys.tolist()
    ]


def decode_move(board: Board, rack: str, move: int, points: int) -> Move:
    """Turn a move that the engine encoded into a Move, with its square, word and blanks."""
    at, squares = _line_from(move >> CELL_SHIFT, len(board.rows))
    written = "".join(board.rows)[squares].upper()
    for tile in tiles_of(move):
        written = written.replace(EMPTY, tile, 1)
    written = written.partition(EMPTY)[0]
    word = written.upper()
    blanks = () if word == written else tuple(i for i, c in enumerate(written) if c.islower())
    return Move(at, word, points, blanks, board, rack)


@cache
def _line_from(cell: int, size: int) -> tuple[str, slice]:
    """Return a cell's name, like `8D`, and the slice of a flattened board from it to the edge."""
    start = start_of(cell)
    first = start.row * size + start.column
    squares = slice(first, (start.row + 1) * size) if start.across else slice(first, None, size)
    return str(start), squares
