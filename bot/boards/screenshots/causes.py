"""Tell whether a picture is unreadable because it is turned, or because it is of another game."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from bot.boards.screenshots.grid import Grid
from bot.boards.screenshots.network import NO_LETTER, Spot, cut, look
from bot.boards.screenshots.patches import line_strengths
from bot.boards.screenshots.rack import find_rack
from bot.boards.screenshots.sighting import Sighting, sight
from bot.solver.tiles.games import FULL_RACK, tile_games
from bot.words.library import WordsOfGame

_SURE = 0.95
#: Letters such as H, O and X can be read when turned, so the right way up must show clearly more.
_TIMES_AS_MANY, _MORE_TILES = 1.3, 3
#: The number of squares along a full-sized board.
_FULL_SIZE = 15
#: A square is plain if its middle is within this many levels of a typical square's.
_SAME_COLOR = 8
#: Every row and column of a whole board has this many squares that are plain or hold a tile.
_FEWEST_IN_LINE = 4
#: A board is not a game's if this share of that game's premium squares are plain on it.
_MISSING_PREMIUMS = 0.15


def turned_by(picture: Image.Image, sighting: Sighting, words_of: WordsOfGame) -> int:
    """Return the degrees to turn a picture anticlockwise for its letters to stand upright.

    Every board is the same from all four sides, so a grid is found however the picture lies.
    `sighting` is what that grid shows in the picture as it is.
    """
    grid, counts = sighting.grid, {0: _legible_tiles(picture, sighting)}
    for degrees in (90, 180, 270):
        top = picture.width - grid.left - grid.game.size * grid.width
        grid = replace(grid, left=grid.top, top=top, width=grid.height, height=grid.width)
        picture = picture.transpose(Image.Transpose.ROTATE_90)
        counts[degrees] = _legible_tiles(picture, sight(picture, grid, words_of))
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= _TIMES_AS_MANY * counts[0] + _MORE_TILES else 0


def is_another_game(picture: Image.Image, grids: list[Grid]) -> bool:
    """Return whether a picture has a whole board whose premium squares match no known game.

    `grids` are guesses at where the board is. One of them need only have the right size of square
    and fall on the board's lines.
    """
    first, *others = grids
    distinct = [first, *(grid for grid in others if not first.has_lines_of(grid))]
    return any(_has_unknown_premiums(picture, grid) for grid in distinct)


def _has_unknown_premiums(picture: Image.Image, grid: Grid) -> bool:
    """Return whether a grid's lines hold a whole board that is laid out as in no known game."""
    is_plain, is_tile = _plain_squares_and_tiles(picture, grid)
    if min(is_plain.shape) < _FULL_SIZE:
        return False
    windows = sliding_window_view(is_plain | is_tile, (_FULL_SIZE, _FULL_SIZE))
    fewest = np.minimum(windows.sum(2).min(2), windows.sum(3).min(2))
    wholes = [
        is_plain[top : top + _FULL_SIZE, left : left + _FULL_SIZE]
        for top, left in np.argwhere(fewest >= _FEWEST_IN_LINE)
    ]
    return bool(wholes) and all(
        whole[np.array(game.premiums) != ""].mean() > _MISSING_PREMIUMS
        for whole in wholes
        for game in tile_games().values()
        if game.size == _FULL_SIZE
    )


def _plain_squares_and_tiles(picture: Image.Image, grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Extend a grid across the picture, and return which squares are plain and which are tiles."""
    steps = np.arange(-_FULL_SIZE, 2 * _FULL_SIZE) + 0.5
    xs = [x for x in grid.left + steps * grid.width if 0 < x < picture.width]
    ys = [y for y in grid.top + steps * grid.height if 0 < y < picture.height]
    views = cut(picture, (Spot(x, y, grid.width, grid.height) for y in ys for x in xs))
    is_tile = look(views).letters[:, :NO_LETTER].max(1) > _SURE
    is_ruled = line_strengths(views.astype(np.float32)).min(1) > 2
    is_plain = is_ruled & ~is_tile
    if is_plain.any():
        colors = views[:, 8:-8, 8:-8].mean((1, 2))
        is_plain &= np.abs(colors - np.median(colors[is_plain], 0)).max(1) < _SAME_COLOR
    return is_plain.reshape(len(ys), len(xs)), is_tile.reshape(len(ys), len(xs))


def _legible_tiles(picture: Image.Image, sighting: Sighting) -> int:
    """Count the tiles that are read for sure on a board and its rack, or 0 if there is no board.

    `sighting` is a reading of the board in the picture. A rack counts only if it is full and sure,
    since the letters of a title can pass for one.
    """
    if not sighting.is_board:
        return 0
    on_board = len(sighting.board.tiles.keys() - sighting.doubtful)
    rack = find_rack(picture, sighting.grid)
    return on_board + FULL_RACK if rack.is_sure and len(rack.tiles) == FULL_RACK else on_board
