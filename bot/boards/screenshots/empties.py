"""Check the squares that have no letter.

Each empty square should look like the others of its premium. One that does not is hidden by
something, and may hold a tile. If many do not, the board is not where it was thought to be.
"""

from typing import NamedTuple

import numpy as np

from bot.boards.screenshots.network import NO_LETTER, SIDE, Floats, Pixels, Seen
from bot.solver.tiles.board import Board, Square
from bot.solver.tiles.games import TileGame

_BLOCKS = 6
#: A block differs from another by this many levels, and a square by this share of its blocks.
_DIFFERENT, _MUCH = 36, 0.3
#: The least by which a premium's color differs from a plain square's.
_TINTED = 7
#: A view that changes by fewer levels than this has no lines in it.
_FLAT = 3
#: Two squares look the same if their blocks are typically within this many levels.
_TWINS = 16
#: Even on a full board, no larger share of the squares is unlike an empty one.
_MOST_ODD = 0.8


class Empties(NamedTuple):
    """What a board's empty squares show."""

    #: Whether their colors follow the game's premiums at all.
    is_this_game: bool
    #: The squares that are plainly unlike the others of their premium.
    odd: set[Square]


def without_labels(game: TileGame, views: Pixels, seen: Seen) -> Seen:
    """Return the network's reading of a board, less premium labels that it half took for letters.

    `views` are the pictures of the squares. A small, blurred label such as DW can pass for a
    letter, but not on most of the squares that look the same.
    """
    blocks, kinds = _blocks(views.astype(np.float32)), np.ravel(game.premiums)
    none, letters = seen.letters[:, NO_LETTER], seen.letters.copy()
    for index in np.flatnonzero((none > 0.05) & (none < 0.95)):
        apart = np.sqrt(((blocks - blocks[index]) ** 2).mean((1, 2)))
        twins = none[(apart < _TWINS) & (kinds == kinds[index])]
        if len(twins) > 2 and np.median(twins) > 0.5:
            letters[index] = np.arange(NO_LETTER + 1) == NO_LETTER
    return Seen(letters, seen.marks)


def check_empties(board: Board, views: Pixels) -> Empties:
    """Compare the picture of each empty square with the others that have the same premium.

    Return whether their colors fit the board's game, and which squares look wrong and so may be
    covered. The center has its own sign, and is left out.
    """
    size = board.game.size
    grid = views.reshape(size, size, SIDE, SIDE, 3).astype(np.float32)
    kinds = np.array(board.game.premiums)
    is_empty = np.ones((size, size), np.bool_)
    for square in (*board.tiles, board.center):
        is_empty[square] = False
    names, kind = np.unique(kinds[is_empty], return_inverse=True)
    if len(names) < 3 or names[0]:
        return Empties(False, set())

    blocks = _blocks(grid[is_empty])
    usual = np.array([np.median(blocks[kind == number], 0) for number in range(len(names))])
    apart = np.abs(blocks[:, np.newaxis] - usual).max(3)
    is_odd = (apart[np.arange(len(kind)), kind] > _DIFFERENT).mean(1) > _MUCH
    # What covers a board may be the color of its plain squares, but has no lines between them.
    outlines = _outlines(grid[is_empty])
    is_odd |= outlines < min(_FLAT, 0.25 * np.median(outlines[kind == 0]))
    is_odd |= (apart.mean(2).argmin(1) == 0) != (kind == 0)

    is_tinted = np.abs(usual[1:] - usual[0]).max(2).mean(1) > _TINTED
    odd = {(int(row), int(column)) for row, column in np.argwhere(is_empty)[is_odd]}
    return Empties(bool(is_tinted.all()), odd)


def may_be_board(game: TileGame, views: Pixels) -> bool:
    """Return whether the pictures of a grid's squares could be a board of this game.

    They could if enough look like the others of their premium. This needs no letters, and so costs
    little. It takes every square for empty, so a real board's tiles look wrong, but they are never
    nearly all of its squares.
    """
    return len(check_empties(Board.empty(game.name), views).odd) <= _MOST_ODD * game.size**2


def _blocks(views: Floats) -> Floats:
    """Shrink the inside of each square's picture to 6 by 6 blocks, and return their mean colors."""
    inside = views[:, 4:-4, 4:-4]
    step = inside.shape[1] // _BLOCKS
    means: Floats = inside.reshape(-1, _BLOCKS, step, _BLOCKS, step, 3).mean((2, 4))
    return means.reshape(-1, _BLOCKS**2, 3)


def _outlines(views: Floats) -> Floats:
    """Return how much each square's picture varies in color, across plus down.

    It is near 0 where something flat covers the lines between squares.
    """
    across, down = views[:, 8:-8].mean(1), views[:, :, 8:-8].mean(2)
    spread: Floats = (np.ptp(across, axis=1) + np.ptp(down, axis=1)).max(1)
    return spread
