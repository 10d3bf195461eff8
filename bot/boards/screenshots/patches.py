"""Notice a patch that hides the last tile of a word, and looks nearly like an empty square.

A white dot over the T of DART leaves DAR, which is a sound board. So the empty squares beside the
tiles get a closer look than the rest. A patch gives itself away by its shade, by the corners of the
tile that stick out around it, or by covering the lines between squares.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.boards.screenshots.network import SIDE, Floats, Pixels
from bot.solver.tiles.board import Board, Square

#: A patch's shade is off by this many levels, and by this many times what most squares' is.
_SHADE, _TIMES_USUAL = 5, 3
#: A pixel that is this many levels from an empty square's belongs to something else.
_FOREIGN = 36
#: A line between squares can be relied on if it stands out by this many levels.
_CLEAR_LINE = 8
#: If more squares than this look patched, it is the theme, as when tiles cast shadows.
_MOST_PATCHED = 4
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def patched_squares(board: Board, views: Pixels) -> set[Square]:
    """Return the empty-looking squares beside a tile where a dot or patch may hide another tile.

    `views` are the pictures of all the board's squares.
    """
    size = board.game.size
    grid = views.reshape(size, size, SIDE, SIDE, 3).astype(np.float32)
    by_premium: dict[str, list[Square]] = {}
    for row, column in np.ndindex(size, size):
        if (row, column) not in board.tiles and (row, column) != board.center:
            by_premium.setdefault(board.game.premiums[row][column], []).append((row, column))

    patched = set()
    for squares in by_premium.values():
        alike = np.array([grid[square] for square in squares])
        usual = np.median(alike, 0)
        shades = np.abs(np.median((alike - usual)[:, 6:-6, 6:-6], (1, 2))).max(1)
        is_off_shade = shades > max(_SHADE, _TIMES_USUAL * np.median(shades))
        lines = line_strengths(alike)
        # A neighbouring tile makes a line look stronger, so the weaker lines are the usual ones.
        usual_lines = np.quantile(lines, 0.2, axis=0, method="lower")
        lost_lines = ((lines < usual_lines / 4) & (usual_lines > _CLEAR_LINE)).sum(1)
        is_foreign = _foreign_pixels(alike, usual)
        for index, (row, column) in enumerate(squares):
            if any((row + down, column + right) in board.tiles for down, right in _SIDES) and (
                is_off_shade[index]
                or lost_lines[index] >= 2
                or _filled_corners(is_foreign[index]) >= 3
            ):
                patched.add((row, column))
    return patched if len(patched) <= _MOST_PATCHED else set()


def line_strengths(views: Floats) -> Floats:
    """Return how far the grid line on each of the four sides of each square's picture stands out.

    The unit is a level of color, from 0 to 255.
    """
    across, down = views[:, 12:-12].mean(1), views[:, :, 12:-12].mean(2)
    ends = (across[:, :6], across[:, -6:], down[:, :6], down[:, -6:])
    return np.stack([np.ptp(end, axis=1).max(1) for end in ends], 1)


def _foreign_pixels(views: Floats, usual: Floats) -> np.ndarray:
    """Return which pixels of some squares' pictures don't belong on `usual`, a typical empty one.

    Such a pixel is unlike all those at or next to its place there.
    """
    near = sliding_window_view(np.pad(usual, ((1, 1), (1, 1), (0, 0)), "edge"), (3, 3), (0, 1))
    beyond = np.maximum(near.min((3, 4)) - views, views - near.max((3, 4)))
    return np.asarray(beyond.max(3) > _FOREIGN)


def _filled_corners(is_foreign: np.ndarray) -> int:
    """Count a square's corners in which `is_foreign` flags a pixel as unlike an empty square's.

    A hidden tile sticks out at several corners, but a score bubble fills only one.
    """
    corners = (is_foreign[::down, ::right][3:7, 3:7] for down in (1, -1) for right in (1, -1))
    return sum(1 for corner in corners if corner.any())
