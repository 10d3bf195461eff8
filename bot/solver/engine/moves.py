"""Every legal move on a board, scored and ranked."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from bot.solver.engine.lanes import Lanes, last_before, tile_values
from bot.solver.engine.search import TILE_BITS, Ints, find_moves
from bot.solver.engine.trie import Trie
from bot.solver.ranked import Ranked
from bot.solver.tiles.board import Board, Start, Tiles
from bot.solver.tiles.boardtext import EMPTY
from bot.solver.tiles.games import BLANK, FULL_RACK, TileGame, read_rack, with_blanks
from bot.solver.words.lexicon import Lexicon

# One sum carries a move's main-word points, its cross-word points, and its word premiums.
_CROSS_SHIFT, _DOUBLES_SHIFT, _TRIPLES_SHIFT = 16, 32, 35
_TIMES = np.array([2 ** (count & 7) * 3 ** (count >> 3) for count in range(64)])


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
        """The tiles that the move lays."""
        squares = Start.parse(self.at).squares(len(self.word))
        laid = zip(squares, self.written, strict=True)
        return {square: tile for square, tile in laid if square not in self.board.tiles}

    @property
    def leave(self) -> str:
        """The tiles that stay on the rack."""
        used = Counter(BLANK if tile.islower() else tile for tile in self.tiles.values())
        return "".join(
            sorted((Counter(self.rack) - used).elements(), key=lambda t: (t == BLANK, t))
        )

    @property
    def words(self) -> tuple[str, ...]:
        """The main word, then the cross-words."""
        return tuple(dict.fromkeys((self.word, *self.board.words_made(self.tiles))))

    @property
    def opens_triple(self) -> bool:
        """Whether the move brings a triple-word square within the next player's reach."""
        return self.board.opens_triple(self.tiles)


def board_moves(
    words: Lexicon, board: Board, tiles: str, *, without: Collection[str] = ()
) -> Sequence[Move]:
    """Every legal move for a rack, best first, making none of the words in `without`."""
    rack = read_rack(tiles, FULL_RACK)
    trie = words.index(Trie).without(without)
    lanes = Lanes(board, trie)
    ends, laid = find_moves(trie, lanes, rack)
    previous_empty = last_before(~lanes.filled)
    # One tile that makes a word each way was found twice. Keep the one that reads across.
    twice = (laid >> TILE_BITS == 0) & (ends > lanes.first_column_cell)
    twice &= lanes.crosses.take(previous_empty.take(ends))
    ends, laid = ends[~twice], laid[~twice]
    points = _points(board.game, lanes, previous_empty, ends, laid)

    def build(index: int) -> Move:
        cell, rest, written = ends.item(index), laid.item(index), ""
        while rest or lanes.text[cell - 1].isalpha():
            cell -= 1
            if lanes.text[cell] == EMPTY:
                written, rest = chr(64 + (rest & 63)) + written, rest >> TILE_BITS
            else:
                written = lanes.text[cell].upper() + written
        blanks = tuple(place for place, tile in enumerate(written) if tile.islower())
        return Move(
            str(lanes.start(cell)), written.upper(), points.item(index), blanks, board, rack
        )

    return Ranked(
        np.argsort((-points).astype(np.int16), kind="stable"),
        lambda which: list(map(build, which.tolist())),
    )


def _points(game: TileGame, lanes: Lanes, previous_empty: Ints, ends: Ints, laid: Ints) -> Ints:
    """Score all moves together, walking back from each word's end one new tile at a time."""
    letter = lanes.letter_times[:, np.newaxis].astype(np.int64) * tile_values(game)[64:]
    word = lanes.word_times[:, np.newaxis].astype(np.int64)
    cross = (letter + lanes.cross_points[:, np.newaxis]) * (word * lanes.crosses[:, np.newaxis])
    premiums = ((word == 2) << _DOUBLES_SHIFT) + ((word == 3) << _TRIPLES_SHIFT)
    gains = letter + (cross << _CROSS_SHIFT) + premiums
    gains[:, 0] = 0
    # From a cell, a tile leads back to the previous empty cell; no tile leads nowhere.
    sums, cells, rest = np.zeros_like(laid), ends, laid
    for _ in range(FULL_RACK):
        cells = np.where(rest != 0, previous_empty.take(cells), cells)
        sums += gains.take(cells << TILE_BITS | rest & 63)
        rest = rest >> TILE_BITS
    on_board = lanes.points_before.take(ends) - lanes.points_before.take(previous_empty.take(cells))
    main = ((sums & 0xFFFF) + on_board) * _TIMES.take(sums >> _DOUBLES_SHIFT)
    bonus = (laid >> TILE_BITS * (FULL_RACK - 1) != 0) * game.all_tiles_bonus
    total: Ints = main + (sums >> _CROSS_SHIFT & 0xFFFF) + bonus
    return total
