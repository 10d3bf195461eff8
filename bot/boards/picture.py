"""A board with its coordinates, and a move on it."""

from functools import cache

from PIL import Image, ImageDraw

from bot.core.canvas import CREAM, DUSK, HONEY, INK, MIST, NIGHT, capitals, card, font, png
from bot.solver import Board
from bot.solver.tiles.board import Tiles
from bot.solver.words.letters import ALPHABET

_SQUARE, _MARGIN, _EDGE = 60, 46, 10
_PREMIUMS = {"2L": "#2f6470", "3L": "#23795f", "2W": "#62489c", "3W": "#9c3d72", "": DUSK}
_TILE, _BLANK_INK = "#efe6d2", "#b3261e"


@cache
def _square(color: str) -> Image.Image:
    """A round-cornered square, drawn large and shrunk."""
    image = Image.new("RGB", (_SQUARE * 3, _SQUARE * 3), NIGHT)
    ImageDraw.Draw(image).rounded_rectangle((5, 5, _SQUARE * 3 - 6, _SQUARE * 3 - 6), 24, color)
    return image.reduce(3)


@cache
def _premium(name: str, is_center: bool) -> Image.Image:
    image = _square(_PREMIUMS[name]).copy()
    pen = ImageDraw.Draw(image)
    if is_center:
        pen.regular_polygon((_SQUARE / 2, _SQUARE / 2, 15), 6, rotation=30, fill=HONEY)
    else:
        capitals(pen, _SQUARE / 2, _SQUARE / 2, name, 24, CREAM)
    return image


@cache
def _tile(tile: str, value: int, is_new: bool) -> Image.Image:
    """A blank has a red letter and a zero."""
    image = _square(HONEY if is_new else _TILE).copy()
    pen, color = ImageDraw.Draw(image), _BLANK_INK if tile.islower() else INK
    capitals(pen, _SQUARE / 2 - 4, _SQUARE / 2 - 2, tile.upper(), 40, color)
    pen.text((_SQUARE - 5, _SQUARE - 6), str(value), color, font(16), anchor="rs")
    return image


def draw_board(board: Board, new: Tiles | None = None) -> bytes:
    """The board, with the `new` tiles and their row and column labels highlighted."""
    new, size = new or {}, board.game.size
    side = _MARGIN + size * _SQUARE + _EDGE
    image, pen = card(side, side)
    for index in range(size):
        middle = _MARGIN + (index + 0.5) * _SQUARE
        in_row, in_column = (any(square[axis] == index for square in new) for axis in (0, 1))
        capitals(pen, _MARGIN / 2, middle, str(index + 1), 28, HONEY if in_row else MIST)
        capitals(pen, middle, _MARGIN / 2 + 2, ALPHABET[index], 28, HONEY if in_column else MIST)
    for row, premiums in enumerate(board.game.premiums):
        for column, premium in enumerate(premiums):
            square = (row, column)
            if tile := new.get(square) or board.tiles.get(square):
                picture = _tile(tile, board.game.value(tile), square in new)
            else:
                picture = _premium(premium, square == board.center)
            image.paste(picture, (_MARGIN + column * _SQUARE, _MARGIN + row * _SQUARE))
    return png(image)
