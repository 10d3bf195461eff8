"""Find the board in a picture, with no fixed coordinates or colors.

Edges that repeat give the size of a square. The board is then wherever the colors of such squares
best agree with a game's premiums, which also names the game.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from bot.boards.screenshots.edges import averaged, edges
from bot.boards.screenshots.network import Floats, Spot
from bot.solver.tiles.games import TileGame, tile_games

_WORKING_PIXELS = 700_000
_SMALLEST_SQUARE = 10
_SIZES_TRIED = 3
_GAMES_TRIED = 3
_COLORS = 32
#: Colors this many levels apart are a third alike.
_ALIKE = 14
#: The share of a square that may be cut off at the picture's edge.
_TRIMMED = 0.15
#: Two lines are in the same place if they are less than this share of a square apart.
_SAME_PLACE = 0.1


@dataclass(frozen=True)
class Grid:
    """A game's board in a picture: its top left corner, and the size of a square."""

    game: TileGame
    left: float
    top: float
    width: float
    height: float

    def spots(self) -> list[Spot]:
        """Return the place of every square in the picture, row by row."""
        return [
            Spot(self.left + x * self.width, self.top + y * self.height, self.width, self.height)
            for y, x in product((np.arange(self.game.size) + 0.5).tolist(), repeat=2)
        ]

    def has_lines_of(self, other: "Grid") -> bool:
        """Return whether two grids, if they were extended, would have much the same lines."""
        shifts = (other.left - self.left) / self.width, (other.top - self.top) / self.height
        is_aligned = all(abs(shift - round(shift)) < _SAME_PLACE for shift in shifts)
        stretch = max(abs(other.width / self.width - 1), abs(other.height / self.height - 1))
        return is_aligned and stretch * self.game.size < _SAME_PLACE

    def is_inside(self, picture: Image.Image) -> bool:
        """Return whether the whole board, but for a sliver at its edge, lies in the picture."""
        right = picture.width - self.left - self.game.size * self.width
        below = picture.height - self.top - self.game.size * self.height
        return (
            min(self.left, right) > -_TRIMMED * self.width
            and min(self.top, below) > -_TRIMMED * self.height
        )


class _Place(NamedTuple):
    """A rough place for a board, and how well the colors there agree with its game's premiums."""

    agreement: float
    grid: Grid


def likely_grids(picture: Image.Image) -> Iterator[Grid]:
    """Yield the places where a board may be, likeliest first. The caller must check each one.

    The size of square that repeats most comes first, even if a game's premiums agree better at
    another size. Tiles hide a crowded board's premiums, so a patch of it can outscore the whole.
    """
    scale = max(1, (picture.width * picture.height / _WORKING_PIXELS) ** 0.5)
    width, height = int(picture.width / scale), int(picture.height / scale)
    if min(width, height) < 10 * _SMALLEST_SQUARE:
        return
    whole = (0, 0, min(width * scale, picture.width), min(height * scale, picture.height))
    small = picture.resize((width, height), Image.Resampling.HAMMING, whole)
    upright, level = edges(small, 7)
    sizes = _square_sizes(upright, level)
    places = (place for size in sizes for place in _places(small, size)[:_GAMES_TRIED])
    for _, rough in places:
        count, length = rough.game.size, round(rough.game.size * rough.width)
        top, left = max(0, round(rough.top)), max(0, round(rough.left))
        x, across = _lines(upright[top : top + length].mean(0), rough.left, rough.width, count)
        y, down = _lines(level[left : left + length].mean(0), rough.top, rough.height, count)
        yield Grid(rough.game, x * scale, y * scale, across * scale, down * scale)


def _square_sizes(upright: Floats, level: Floats) -> list[float]:
    """Return the likeliest sizes of a board's square, in pixels, from a picture's maps of edges.

    They are the distances at which edges repeat both across and down, the strongest first.
    """
    largest = min(upright.shape) / 10
    sizes = np.geomspace(_SMALLEST_SQUARE, largest, 1500)
    multiples = sizes[:, np.newaxis] * np.arange(1, 9)
    repeats = np.ones_like(sizes)
    for lines in (upright[::3], level[::3]):
        length = lines.shape[1]
        power = (np.abs(np.fft.rfft(lines, 2 * length)) ** 2).sum(0)
        likeness = np.fft.irfft(power)[:length]
        at, between = (
            np.interp(lags, np.arange(length), likeness).sum(1)
            for lags in (multiples, multiples - sizes[:, np.newaxis] / 4)
        )
        repeats *= np.maximum(at - between, 0)
    found: list[float] = []
    least = repeats.max() / 20
    while len(found) < _SIZES_TRIED and repeats.max() > least:
        found.append(float(sizes[repeats.argmax()]))
        repeats[np.abs(sizes / found[-1] - 1) < 0.06] = 0
    return found


def _places(picture: Image.Image, size: float) -> list[_Place]:
    """Return where each game's board would best lie in a picture, given a square's size in pixels.

    The place whose colors agree best with its game's premium squares is first. A lattice of such
    squares is tried at nine offsets, a third of a square apart.
    """
    third = size / 3
    across, down = int(picture.width / third), int(picture.height / third)
    box = (0, 0, min(across * third, picture.width), min(down * third, picture.height))
    thirds = np.asarray(picture.resize((across, down), Image.Resampling.BOX, box), np.float32)
    thirds = np.pad(thirds, ((1, 1), (1, 1), (0, 0)), "edge")
    means = averaged(averaged(thirds, 2, 0), 2, 1)[1:-1, 1:-1]
    colors = Image.fromarray(means.astype(np.uint8)).quantize(_COLORS, Image.Quantize.MAXCOVERAGE)
    features = _features(np.array(colors.getpalette(), np.float32).reshape(-1, 3))
    indexes = np.asarray(colors)
    best: dict[str, _Place] = {}
    for y, x, game in product(range(3), range(3), tile_games().values()):
        lattice = features[indexes[y::3, x::3]]
        if min(lattice.shape[:2]) < game.size:
            continue
        agreement = _agreement(lattice, game)
        row, column = np.unravel_index(agreement.argmax(), agreement.shape)
        left, top = (3 * int(column) + x - 1) * third, (3 * int(row) + y - 1) * third
        if game.name not in best or agreement.max() > best[game.name].agreement:
            best[game.name] = _Place(float(agreement.max()), Grid(game, left, top, size, size))
    return sorted(best.values(), key=lambda place: -place.agreement)


def _features(palette: Floats) -> Floats:
    """Return a vector for each color, such that the product of two says how alike they are."""
    apart = ((palette[:, np.newaxis] - palette) ** 2).sum(2)
    sizes, directions = np.linalg.eigh(np.exp(-apart / _ALIKE**2))
    vectors: Floats = (directions * np.sqrt(np.maximum(sizes, 0))).astype(np.float32)
    return vectors


def _agreement(lattice: Floats, game: TileGame) -> Floats:
    """Score each square of a lattice as the possible top left corner of a game's board.

    `lattice` has a vector for each square's color. The score is higher the more the squares that
    would be premiums differ in color from those that would be plain.
    """
    size, kinds = game.size, _squares_by_premium(game)
    windows = sliding_window_view(lattice, (size, size), (0, 1))
    sums = [sum(windows[..., row, column] for row, column in squares) for squares in kinds]
    strips = sum(lattice[row : row + len(windows)] for row in range(size))
    whole = sliding_window_view(strips, size, 1).sum(3)
    plain = (whole - sum(sums)) / (size**2 - sum(map(len, kinds)))
    apart = [
        ((total / len(squares) - plain) ** 2).sum(2) * len(squares)
        for total, squares in zip(sums, kinds, strict=True)
    ]
    agreement: Floats = np.sum(apart, 0)
    return agreement


@cache
def _squares_by_premium(game: TileGame) -> list[list[list[int]]]:
    """Return, for each kind of premium in a game, the row and column of each square that has it."""
    premiums = np.array(game.premiums)
    return [np.argwhere(premiums == kind).tolist() for kind in np.unique(premiums) if kind]


def _lines(profile: Floats, start: float, size: float, count: int) -> tuple[float, float]:
    """Refine where a row of `count` squares starts, and their size, so their lines fall on edges.

    `profile` is the strength of the edges at each pixel along the row. Return the start and size.
    """
    smooth = averaged(averaged(profile, size / 7, 0), size / 7, 0)
    middles = start + size * (count / 2 + np.linspace(-0.42, 0.42, 85))
    sizes = size * np.linspace(0.975, 1.025, 51)
    lines = middles[:, None, None] + sizes[:, None] * (np.arange(1, count) - count / 2)
    strength = np.interp(lines, np.arange(len(smooth)), smooth).sum(2)
    middle, spacing = np.unravel_index(strength.argmax(), strength.shape)
    return float(middles[middle] - sizes[spacing] * count / 2), float(sizes[spacing])
