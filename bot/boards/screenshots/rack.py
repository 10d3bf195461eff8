"""Find the rack below a board.

Outlines that are about square suggest where tiles are, and the network says which of them have a
letter. A row of those gives a spacing, and then every place along that row is read.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from bot.boards.screenshots.edges import averaged, edges
from bot.boards.screenshots.grid import Grid
from bot.boards.screenshots.network import NO_LETTER, Floats, Pixels, Spot, cut, look
from bot.boards.screenshots.tiles import letter_chances
from bot.solver.tiles.games import BLANK, FULL_RACK, MOST_BLANKS
from bot.solver.words.letters import ALPHABET

#: The search is made with a board's square at this many pixels, and so many squares down.
_SQUARE, _DEPTH = 18, 9
_TILE_SIZES = np.unique(np.geomspace(0.8 * _SQUARE, 2.7 * _SQUARE, 20).astype(int))
_OUTLINES_TRIED, _ROWS_TRIED = 80, 3
_SURE = 0.85
#: A blank's color is within this many levels of the other tiles'.
_SAME_COLOR = 30
#: A tile stands out from what is behind it by at least this many levels.
_OUTLINE = 10


class Rack(NamedTuple):
    """A rack's tiles from left to right, which are none if no rack was found."""

    tiles: str
    is_sure: bool


def find_rack(picture: Image.Image, grid: Grid) -> Rack:
    """Read the rack below a board. Of several rows of tiles, the longest is taken."""
    outlines = _outlines(picture, grid)
    has_letter = 1 - look(cut(picture, outlines)).letters[:, NO_LETTER]
    tiles = [spot for spot, chance in zip(outlines, has_letter, strict=True) if chance > _SURE]
    racks = [_read_row(picture, grid, row) for row in _rows(tiles)]
    return max(racks, key=lambda rack: (len(rack.tiles), rack.is_sure), default=Rack("", False))


def _read_row(picture: Image.Image, grid: Grid, row: list[Spot]) -> Rack:
    """Read every place along a row of tiles, and return the seven or fewer that form a rack."""
    places = [spot for spot in _places(row) if 0 < spot.x < picture.width]
    # Three looks at each place, a little apart, are steadier than one.
    looks = [
        cut(picture, (Spot(x, y, width * zoom, height * zoom) for x, y, width, height in places))
        for zoom in (1, 0.93, 1.1)
    ]
    chances = np.mean([letter_chances(grid.game, look(views)) for views in looks], 0)
    is_letter, is_outlined = chances[:, NO_LETTER] < 0.5, _is_outlined(looks[2])
    if 2 * (is_letter & is_outlined).sum() <= is_letter.sum():
        return Rack("", False)
    colors = _colors(looks[0])
    is_tile_color = np.abs(colors - np.median(colors[is_letter], 0)).max(1) < _SAME_COLOR
    is_blank = ~is_letter & is_tile_color & _is_plain(looks[0]) & is_outlined
    is_tile = is_blank | is_letter & (is_tile_color | (chances.max(1) > _SURE))
    worth = np.convolve(is_tile * (1 + is_tile_color + is_letter), np.ones(FULL_RACK))
    held = [n for n in np.flatnonzero(is_tile) if 0 <= worth.argmax() - n < FULL_RACK]
    tiles = "".join(BLANK if is_blank[n] else ALPHABET[chances[n, :-1].argmax()] for n in held)
    if tiles.count(BLANK) > MOST_BLANKS:
        return Rack(tiles.replace(BLANK, ""), False)
    return Rack(tiles, bool((chances[held].max(1) > _SURE).all()))


def _outlines(picture: Image.Image, grid: Grid) -> list[Spot]:
    """Return the places below the board where a rack's tile may be, by their square outlines.

    The clearest come first, and no two are in one place.
    """
    size, scale = grid.game.size, grid.width / _SQUARE
    left = max(0, grid.left - 2 * grid.width)
    right = min(picture.width, grid.left + (size + 2) * grid.width)
    top = grid.top + size * grid.height
    bottom = min(picture.height, top + _DEPTH * grid.height)
    width, height = int((right - left) / scale), int((bottom - top) / scale)
    if height < _SQUARE:
        return []
    below = picture.resize((width, height), Image.Resampling.HAMMING, (left, top, right, bottom))
    scores = np.zeros((height, width), np.float32)
    sizes = np.zeros((height, width), np.intp)
    upright, level = (_widened(found) for found in edges(below, 5))
    for side in _TILE_SIZES.tolist():
        sides = [_both_sides(averaged(found, side * 0.6, 0), side) for found in (upright, level)]
        score = sides[0] * sides[1].T
        sizes[score > scores] = side
        scores = np.maximum(scores, score)
    found: list[Spot] = []
    while len(found) < _OUTLINES_TRIED and scores.max() > 0.2:
        y, x = map(int, np.unravel_index(scores.argmax(), scores.shape))
        side = int(sizes[y, x])
        found.append(Spot(left + x * scale, top + y * scale, *[(side + 1) * scale] * 2))
        near = side // 4
        scores[max(0, y - near) : y + near + 1, max(0, x - near) : x + near + 1] = 0
    return found


def _widened(found: Floats) -> Floats:
    """Widen each edge in a map of edges by a pixel, and count the picture's border as an edge."""
    padded = np.pad(found, ((0, 0), (1, 1)), constant_values=1)
    return np.maximum(found, 0.8 * np.maximum(padded[:, :-2], padded[:, 2:]))


def _both_sides(found: Floats, side: int) -> Floats:
    """Return how surely each pixel lies midway between the left and right edges of a tile.

    `found` is a map of the edges, and `side` is the tile's width in pixels.
    """
    half, width = side // 2, found.shape[1]
    padded = np.pad(found, ((0, 0), (half, side - half)))
    before, after = padded[:, :width], padded[:, side : side + width]
    both: Floats = (np.minimum(before, after) + (before + after) / 2) / 2
    return both


def _rows(tiles: list[Spot]) -> Iterator[list[Spot]]:
    """Yield the longest rows of tiles of one size. Of equal rows, the best outlined is first."""

    def row_of(first: Spot) -> list[Spot]:
        """Return the tiles that are level with one tile and of its size, with no overlaps."""
        row: list[Spot] = []
        for tile in tiles:
            is_level = abs(tile.y - first.y) < 0.2 * first.height
            is_new = all(abs(tile.x - other.x) > 0.7 * first.width for other in row)
            if is_level and is_new and 0.8 < tile.width / first.width < 1.25:
                row.append(tile)
        return row

    for _ in range(_ROWS_TRIED):
        if longest := max(map(row_of, tiles), key=len, default=[]):
            yield longest
            tiles = [tile for tile in tiles if tile not in longest]


def _places(row: list[Spot]) -> list[Spot]:
    """Return evenly spaced places through a row of tiles, as far as a full rack could reach."""
    xs = np.sort([tile.x for tile in row])
    y, side = np.median([(tile.y, tile.height) for tile in row], 0).tolist()
    start, spacing = float(xs[0]), 1.06 * side
    steps = np.concatenate([[0], np.maximum(1, np.round(np.diff(xs) / spacing)).cumsum()])
    if len(xs) > 1:
        spacing, start = np.polyfit(steps, xs, 1).tolist()
    side, last = min(spacing, 1.12 * side), int(steps[-1])
    reach = range(min(0, last + 1 - FULL_RACK), max(last + 1, FULL_RACK))
    return [Spot(start + step * spacing, y, side, side) for step in reach]


def _colors(views: Pixels) -> Floats:
    """Return each tile's color, which is that of most of its face."""
    colors: Floats = np.median(views[:, 5:-5, 5:-5], (1, 2)).astype(np.float32)
    return colors


def _is_plain(views: Pixels) -> np.ndarray:
    """Return whether each picture of a possible rack tile has no sign in its middle.

    That tells a blank from a button.
    """
    middles = views[:, 11:-8, 8:-11].astype(np.float32)
    return np.asarray(middles.std(2).max(2).mean(1) < 14)


def _is_outlined(views: Pixels) -> np.ndarray:
    """Return whether each picture of a possible rack tile has an edge at its top and bottom.

    That tells a tile from a letter of a caption.
    """
    columns = views[:, :, 9:-9].astype(np.float32)
    top, bottom = (np.ptp(end, axis=1).max(2) for end in (columns[:, :7], columns[:, -7:]))
    return np.asarray(np.minimum(top, bottom).min(1) > _OUTLINE)
