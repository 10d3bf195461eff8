"""Draw scraps of boards and racks, wear them as a shared screenshot is worn, and label them."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from bot.boards.screenshots.network import MARKS, NO_LETTER, Pixels, Spot, cut
from bot.solver.words.letters import ALPHABET
from data.squares.looks import (
    BoardLook,
    Color,
    Shape,
    TileLook,
    any_color,
    any_font,
    font,
    ink_on,
    mixed,
)

#: The label of a mark that the network is not asked about.
UNASKED = -100
Label = tuple[int, int]

_SQUARE, _ACROSS = 56, 4
_NOTHING = (NO_LETTER, UNASKED)
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_LETTERS = ALPHABET + "IIIOOQLEFDT"
_MARK_ODDS = (14, 22, 8, 6, 6, 4, 4, 5, 7, 17, 7)


def examples(seed: int) -> tuple[Pixels, list[Label]]:
    """Draw a random scrap, and return its squares' views, each with its letter and mark."""
    rng = Random(seed)
    scrap = _Scrap(rng)
    labels = list(scrap.draw_rack() if rng.random() < 0.2 else scrap.draw_board())
    picture = _worn(rng, scrap.picture)
    side, spots = picture.width / (_ACROSS + 1), []
    for index, (row, column) in enumerate(product(range(_ACROSS), repeat=2)):
        slip = rng.choice([0.02, 0.04, 0.09])
        right, down = rng.uniform(-slip, slip), rng.uniform(-slip, slip)
        size = side * (1 + rng.uniform(-1.6, 1.4) * slip)
        if rng.random() < 0.04:  # a letter that is far from the middle is not this square's
            far, near = rng.choice([-1, 1]) * rng.uniform(0.42, 0.5), rng.uniform(-0.5, 0.5)
            right, down = rng.choice([(far, near), (near, far)])
            labels[index] = _NOTHING
        x, y = (column + 1 + right) * side, (row + 1 + down) * side
        spots.append(Spot(x, y, size, size * rng.uniform(0.95, 1.05)))
    return cut(picture, spots), labels


def _worn(rng: Random, picture: Image.Image) -> Image.Image:
    """Return a picture shrunk, and perhaps blurred and compressed."""
    square = rng.choice([rng.uniform(13, 24), rng.uniform(22, 40), rng.uniform(32, _SQUARE)])
    side = round(square * (_ACROSS + 1))
    way = rng.choice([Image.Resampling.LANCZOS, Image.Resampling.BICUBIC, Image.Resampling.BOX])
    picture = picture.resize((side, side), way)
    if rng.random() < 0.15:
        picture = picture.filter(ImageFilter.GaussianBlur(square * rng.uniform(0.01, 0.025)))
    if rng.random() < 0.6:
        picture.save(packed := io.BytesIO(), "JPEG", quality=rng.randint(40, 90))
        picture = Image.open(packed).convert("RGB")
    return picture


class _Scrap:
    """A few squares each way, inside a margin of half a square. Lengths are in squares."""

    def __init__(self, rng: Random) -> None:
        """Pick random looks for the board and its tiles, and start a picture of bare ground."""
        self._rng, self._board, self._tiles = rng, BoardLook.any(rng), TileLook.any(rng)
        side = _SQUARE * (_ACROSS + 1)
        self.picture = Image.new("RGB", (side, side), self._board.ground)
        self._pen = ImageDraw.Draw(self.picture, "RGBA")

    def draw_board(self) -> Iterator[Label]:
        """Draw squares, some of them under tiles, and give the labels of the whole ones."""
        rng, board, tiles = self._rng, self._board, self._tiles
        other = any_color(rng)
        looks = [tiles, tiles, replace(tiles, ink=ink_on(rng, tiles.color))]
        looks.append(replace(tiles, color=other, ink=ink_on(rng, other)))
        crowding, first = rng.uniform(0.5, 0.95), rng.choice([0, 0, 1])
        for y, x in product(range(first, _ACROSS + 2 - first), repeat=2):
            premium = rng.choice(board.premiums) if rng.random() < 0.45 else None
            if rng.random() < crowding:
                label = self._tile(x, y, rng.choice(looks), premium)
            else:
                label = self._empty(x, y, premium)
            if 0 < x <= _ACROSS and 0 < y <= _ACROSS:
                yield label
        if rng.random() < 0.6:
            self._bubble(rng.randint(1, _ACROSS) + 0.45, rng.randint(1, _ACROSS) + 0.45)

    def draw_rack(self) -> Iterator[Label]:
        """Draw loose tiles among an app's buttons and captions."""
        rng = self._rng
        for y, x in product(range(1, _ACROSS + 1), repeat=2):
            if y % 2 and rng.random() < 0.9:
                yield self._tile(x, y, self._tiles, None, has_letter=rng.random() < 0.85)
            else:
                rng.choice([self._button, self._button, self._caption])(x, y)
                yield _NOTHING

    def _empty(self, x: float, y: float, premium: tuple[Color, Color, str] | None) -> Label:
        """Draw an empty square, with its premium's label or a sign, and return its label."""
        rng, board = self._rng, self._board
        color, ink, label = premium or (board.plain, _WHITE, "")
        self._square(x, y, board.shape, color)
        if rng.random() < 0.08:
            sign = rng.choice("★+✚●◆✦✱")
            self._write(x, y, sign, "DejaVuSans-Bold", rng.uniform(0.3, 0.6), ink_on(rng, color))
        else:
            self._write(x, y, label, board.label_font, board.label_height, ink)
        return _NOTHING

    def _tile(
        self,
        x: float,
        y: float,
        look: TileLook,
        premium: tuple[Color, Color, str] | None,
        has_letter: bool = True,
    ) -> Label:
        """Draw a tile with a random letter and mark, perhaps on a premium, and return its label."""
        rng, board = self._rng, self._board
        letter, mark = rng.choice(_LETTERS), rng.choices(MARKS, _MARK_ODDS)[0]
        self._square(x, y, look.shape, look.color)
        if premium and look.sheer:
            color, ink, label = premium
            self._square(x, y, Shape(0.12, 0.2, 0, 0), mixed(look.color, color, look.sheer))
            faint = mixed(look.color, ink, look.sheer * 0.8)
            self._write(x, y, label, board.label_font, board.label_height, faint)
        self._pattern(x, y, look)
        if not has_letter:
            letter, mark = "", rng.choice(["0", "bare"])
        if mark == "disc":
            self._disc(x, y, letter, look)
        else:
            right, down = look.letter_at
            self._write(x + right, y + down, letter, look.letter_font, look.letter_height, look.ink)
        if mark.isdigit():
            right, down = look.value_at
            right *= 0.85 if len(mark) > 1 else 1
            self._write(x + right, y + down, mark, look.value_font, look.value_height, look.ink)
        return (ALPHABET.index(letter), MARKS.index(mark)) if letter else _NOTHING

    def _disc(self, x: float, y: float, letter: str, look: TileLook) -> None:
        """Draw a letter on a disc, perhaps askew, as some apps show a blank."""
        rng, radius = self._rng, self._rng.uniform(0.33, 0.44)
        color = mixed(look.color, look.ink, rng.uniform(0.6, 1))
        self._pen.ellipse(_box(x, y, radius, radius), color)
        face = font(look.letter_font, round(_SQUARE * radius * rng.uniform(1, 1.35)))
        stencil = Image.new("L", (_SQUARE, _SQUARE))
        ImageDraw.Draw(stencil).text((_SQUARE / 2, _SQUARE / 2), letter, 255, face, anchor="mm")
        stencil = stencil.rotate(rng.uniform(-16, 16), Image.Resampling.BILINEAR)
        corner = (round((x - 0.5) * _SQUARE), round((y - 0.5) * _SQUARE))
        self.picture.paste(look.color, corner, stencil)

    def _pattern(self, x: float, y: float, look: TileLook) -> None:
        """Draw the faint stripes, dots or specks of a tile's look, if it has any."""
        rng = self._rng
        tint = (*rng.choice([_WHITE, _WHITE, _BLACK]), rng.randint(15, 70))
        for _ in range(7 if look.pattern else 0):
            at = (x + rng.uniform(-0.4, 0.4), y + rng.uniform(-0.4, 0.4))
            if look.pattern == "stripes":
                ends = _box(x, at[1], 0.42, rng.uniform(-0.08, 0.08))
                self._pen.line(ends, tint, rng.randint(1, 5))
            else:
                radius = rng.uniform(0.07, 0.14) if look.pattern == "dots" else 0.03
                self._pen.ellipse(_box(*at, radius, radius), tint)

    def _bubble(self, x: float, y: float) -> None:
        """Draw a bubble with the last move's score, near a square's corner."""
        rng, color = self._rng, any_color(self._rng)
        x = x + rng.uniform(-0.1, 0.1)
        y = y + rng.uniform(-0.1, 0.1)
        height = rng.uniform(0.17, 0.24)
        self._pen.rounded_rectangle(_box(x, y, height * rng.uniform(1, 1.6), height), 12, color)
        self._write(x, y, str(rng.randint(2, 99)), any_font(rng), height, ink_on(rng, color))

    def _button(self, x: float, y: float) -> None:
        """Draw a button with a sign on it, which must not be taken for a tile."""
        rng, color = self._rng, any_color(self._rng)
        self._square(x, y, Shape(rng.uniform(0, 0.2), rng.choice([0.1, 0.5, 0.5]), 0, 0), color)
        sign = rng.choice("↓↑↻⟳⇄⇅‹›«»☰⋯⚙⚡☺✓+★▶↩?")
        self._write(x, y, sign, "DejaVuSans", rng.uniform(0.3, 0.55), ink_on(rng, color))

    def _caption(self, x: float, y: float) -> None:
        """Draw a few small characters, which must not be taken for a tile."""
        rng = self._rng
        text = "".join(
            rng.choices(ALPHABET + ALPHABET.lower() + "0123456789 ", k=rng.randint(3, 5))
        )
        ink = ink_on(rng, self._board.ground)
        self._write(x, y + rng.uniform(-0.2, 0.2), text, any_font(rng), rng.uniform(0.14, 0.3), ink)

    def _square(self, x: float, y: float, shape: Shape, color: Color) -> None:
        """Draw a square of some shape and color, with its rim and its shading."""
        half, radius = (1 - shape.gap) / 2, shape.radius * _SQUARE
        rim = mixed(color, _BLACK, 0.25) if shape.rim else None
        width = round(shape.rim * _SQUARE)
        self._pen.rounded_rectangle(_box(x, y, half, half), radius, color, rim, width)
        for step in range(1, 5 if shape.shading else 0):
            box = _box(x, y - step * 0.08, half - 0.04, half - 0.04 - step * 0.08)
            self._pen.rounded_rectangle(box, radius / 2, (*_WHITE, round(shape.shading * 64)))

    def _write(self, x: float, y: float, text: str, name: str, height: float, ink: Color) -> None:
        """Write lines of text around a point, in the named font with capitals of some height."""
        lines, face = text.split("\n"), font(name, max(4, round(height * _SQUARE)))
        for number, line in enumerate(lines):
            base = y + height * (0.5 + 1.3 * (number - (len(lines) - 1) / 2))
            self._pen.text((x * _SQUARE, base * _SQUARE), line, ink, face, anchor="ms")


def _box(x: float, y: float, right: float, down: float) -> list[float]:
    """Return the box, in pixels, that reaches so many squares each way from a point."""
    return [_SQUARE * edge for edge in (x - right, y - down, x + right, y + down)]
