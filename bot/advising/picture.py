"""Drawing a board with its coordinates and rack, a move on it, and outlines around places."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from bot.core.canvas import CREAM, DUSK, HONEY, INK, MIST, NIGHT, capitals, card, font, png
from bot.solver import Board
from bot.solver.tiles.board import Square, Start, Tiles
from bot.solver.tiles.games import BLANK, FULL_RACK
from bot.solver.tiles.position import Position
from bot.solver.words.letters import ALPHABET

_SQUARE, _MARGIN, _EDGE = 60, 46, 10
_PREMIUMS = {"2L": "#2f6470", "3L": "#23795f", "2W": "#62489c", "3W": "#9c3d72", "": DUSK}
_TILE, _BLANK_INK, _DOUBT = "#efe6d2", "#b3261e", "#ff3b6b"
_OUTLINES = (HONEY, "#5fd4ff", "#7ff08a", "#ff9be0", "#ffffff")
_RACK_TILE, _RACK_GAP = 84, 18
_BADGE = 26


@dataclass(frozen=True)
class Outline:
    """A frame around the squares of a word. One that is a square long has an arrow too."""

    start: Start
    length: int
    #: The number on its badge, or 0 for no badge.
    number: int = 0


def draw_board(
    position: Position, new: Tiles | None = None, outlines: Sequence[Outline] = ()
) -> bytes:
    """Return a PNG of a board and its rack, with the `new` tiles lit and `outlines` drawn.

    Squares that may have been misread are ringed.
    """
    board, new = position.board, new or {}
    side = _MARGIN + board.game.size * _SQUARE + _EDGE
    image, pen = card(side, side + _RACK_TILE + _RACK_GAP if position.rack else side)
    _draw_coordinates(pen, board.game.size, new)
    _draw_squares(image, board, new)
    for square in position.doubtful:
        left, top = _corner(square)
        ring = (left - 3, top - 3, left + _SQUARE + 2, top + _SQUARE + 2)
        pen.rounded_rectangle(ring, 12, outline=_DOUBT, width=6)
    _draw_outlines(pen, outlines, board, new)
    first = (side + _MARGIN - _EDGE - FULL_RACK * _RACK_TILE) // 2
    for place, tile in enumerate(position.rack):
        picture = _tile(tile, board.game.value(tile), False, _RACK_TILE)
        image.paste(picture, (first + place * _RACK_TILE, side + _RACK_GAP - _EDGE))
    return png(image)


def _draw_coordinates(pen: ImageDraw.ImageDraw, size: int, new: Tiles) -> None:
    """Draw the rows' numbers and the columns' letters, lighting those of the new tiles."""
    rows, columns = {row for row, _ in new}, {column for _, column in new}
    for index in range(size):
        middle = _MARGIN + (index + 0.5) * _SQUARE
        capitals(pen, _MARGIN / 2, middle, str(index + 1), 28, HONEY if index in rows else MIST)
        color = HONEY if index in columns else MIST
        capitals(pen, middle, _MARGIN / 2 + 2, ALPHABET[index], 28, color)


def _draw_squares(image: Image.Image, board: Board, new: Tiles) -> None:
    """Draw each square of a board, with its tile or else its premium."""
    for row, premiums in enumerate(board.game.premiums):
        for column, premium in enumerate(premiums):
            square = (row, column)
            if tile := new.get(square) or board.tiles.get(square):
                picture = _tile(tile, board.game.value(tile), square in new)
            else:
                picture = _premium(premium, square == board.center)
            image.paste(picture, _corner(square))


def _draw_outlines(
    pen: ImageDraw.ImageDraw, outlines: Sequence[Outline], board: Board, new: Tiles
) -> None:
    """Draw the outlines in colors that take turns, and then their badges on top of them."""
    colors = [_OUTLINES[index % len(_OUTLINES)] for index in range(len(outlines))]
    for index, outline in reversed(list(enumerate(outlines))):
        squares = outline.start.squares(outline.length)
        (left, top), (right, bottom) = _corner(squares[0]), _corner(squares[-1])
        inset = 4 * (index % 3) - 2  # so that outlines in one line do not cover each other
        frame = (left + inset, top + inset, right + _SQUARE - inset, bottom + _SQUARE - inset)
        pen.rounded_rectangle(frame, 12, outline=colors[index], width=6)
        if outline.length == 1:
            _draw_arrow(pen, outline.start, colors[index])
    taken = {*board.tiles, *new}
    for outline, color in zip(outlines, colors, strict=True):
        if outline.number:
            square = _badge_square(outline, board, new, taken)
            taken.add(square)
            _draw_badge(pen, square, outline.number, color)


def _badge_square(outline: Outline, board: Board, new: Tiles, taken: set[Square]) -> Square:
    """Return the square on which to draw an outlined word's number: its first not in `taken`.

    If the word starts under one of the lit `new` tiles, the number goes beside that tile, to show
    where.
    """
    squares = outline.start.squares(outline.length)
    row, column = first = squares[0]
    if first in new:
        beside = (row - 1, column) if outline.start.across else (row, column - 1)
        squares.insert(0, beside)
    return next((at for at in squares if board.holds(at) and at not in taken), first)


def _draw_arrow(pen: ImageDraw.ImageDraw, start: Start, color: str) -> None:
    """Draw an arrowhead on a word's first square, pointing the way that the word reads."""
    left, top = _corner((start.row, start.column))
    circle = (left + _SQUARE // 2, top + _SQUARE // 2, 23)
    pen.regular_polygon(circle, 3, rotation=270 if start.across else 180, fill=color, outline=INK)


def _draw_badge(pen: ImageDraw.ImageDraw, square: Square, number: int, color: str) -> None:
    """Draw a number in a disc on a square."""
    left, top = _corner(square)
    x, y = left + _SQUARE / 2, top + _SQUARE / 2
    pen.ellipse((x - _BADGE, y - _BADGE, x + _BADGE, y + _BADGE), color, INK, 2)
    capitals(pen, x, y, str(number), 38, INK)


def _corner(square: Square) -> tuple[int, int]:
    """Return the x and y of a square's top left corner."""
    row, column = square
    return _MARGIN + column * _SQUARE, _MARGIN + row * _SQUARE


@cache
def _square(color: str, side: int = _SQUARE) -> Image.Image:
    """Return a square with round corners, which is drawn large and shrunk to smooth them."""
    image = Image.new("RGB", (side * 3, side * 3), NIGHT)
    ImageDraw.Draw(image).rounded_rectangle((5, 5, side * 3 - 6, side * 3 - 6), 24, color)
    return image.reduce(3)


@cache
def _premium(name: str, is_center: bool) -> Image.Image:
    """Return an empty square, with its premium's name or the center's mark."""
    image = _square(_PREMIUMS[name]).copy()
    pen = ImageDraw.Draw(image)
    if is_center:
        pen.regular_polygon((_SQUARE / 2, _SQUARE / 2, 15), 6, rotation=30, fill=HONEY)
    else:
        capitals(pen, _SQUARE / 2, _SQUARE / 2, name, 24, CREAM)
    return image


@cache
def _tile(tile: str, value: int, is_new: bool, side: int = _SQUARE) -> Image.Image:
    """Return a tile with its value. A blank has a zero, and once it is played a red letter."""
    image = _square(HONEY if is_new else _TILE, side).copy()
    pen, color = ImageDraw.Draw(image), _BLANK_INK if tile.islower() else INK
    capitals(pen, side * 0.43, side * 0.47, tile.upper().strip(BLANK), side * 2 // 3, color)
    pen.text((side * 0.92, side * 0.9), str(value), color, font(side * 4 // 15), anchor="rs")
    return image
