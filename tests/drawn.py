"""Screenshots of made-up apps, each with its own colors, sizes and ways of marking a blank."""

import colorsys
import io
import random
from collections import Counter

from PIL import Image, ImageDraw

from bot.core.canvas import capitals
from bot.solver import Board

GAME = (
    Board.empty()
    .play("8F", "HONEY")
    .play("F8", "HIvE")
    .play("11E", "ZEBRA")
    .play("I10", "WAX")
    .play("J4", "QUERY")
    .play("5J", "UPLIFT")
)


def crowded(game, seed):
    """Return a board with all but 14 of a game's tiles laid at random, most premiums covered."""
    rng, board = random.Random(seed), Board.empty(game)
    bag = [tile.replace("?", "e") for tile in Counter(board.game.counts).elements()]
    rng.shuffle(bag)
    tiles = {board.center: bag.pop()}
    while len(bag) > 14:
        row, column = rng.choice(list(tiles))
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        line = [(row + down * step, column + right * step) for step in range(1, rng.randint(2, 7))]
        if board.holds(line[-1]) and board.game.premiums[line[-1][0]][line[-1][1]]:
            tiles |= {square: bag.pop() for square in line if square not in tiles}
    return board.with_tiles(tiles)


def screenshot(board, rack, seed=0):
    """Draw a board and a rack in the look that a seed picks. A space in the rack is a gap."""
    rng, size = random.Random(seed), board.game.size
    side, is_dark, hue = rng.randint(34, 60), rng.random() < 0.4, rng.random()
    left, top = rng.choice([0, 8, 150]), rng.randint(20, 400)
    ground, plain = (color(hue, 0.1, v) for v in ((0.1, 0.22) if is_dark else (1, 0.9)))
    tile_color, ink = rng.choice(
        [(color(hue, 0.5, 0.95), "#221100"), (color(hue, 0.7, 0.5), "white")]
    )
    kinds = ("2L", "3L", "2W", "3W")
    labels = dict(zip(kinds, rng.choice([kinds, ("DL", "TL", "DW", "TW"), [""] * 4]), strict=True))
    tints = {kind: color(hue + (n + 1) / 5, 0.5, 0.7) for n, kind in enumerate(kinds)}
    zero, down = rng.choice(["", "0"]), rng.choice([-0.3, 0.3])
    picture = Image.new("RGB", (2 * left + size * side, top + (size + 7) * side), ground)
    pen = ImageDraw.Draw(picture)

    def square(x, y, length, fill):
        half = length * 0.47
        pen.rounded_rectangle((x - half, y - half, x + half, y + half), length / 8, fill)

    def tile(x, y, length, letter):
        square(x, y, length, tile_color)
        capitals(pen, x - length / 16, y, letter.upper().strip("?"), int(length * 0.7), ink)
        value = str(board.game.value(letter)) if letter.isupper() else zero
        capitals(pen, x + length * 0.3, y + length * down, value, int(length * 0.27), ink)

    for row, premiums in enumerate(board.game.premiums):
        for column, kind in enumerate(premiums):
            x, y = left + (column + 0.5) * side, top + (row + 0.5) * side
            if letter := board.tiles.get((row, column)):
                tile(x, y, side, letter)
            else:
                square(x, y, side, tints.get(kind, plain))
                capitals(pen, x, y, labels.get(kind, ""), int(side * 0.42), "white")
    length, y = side * rng.uniform(1.1, size / 7), top + side * (size + rng.uniform(1.5, 3))
    for place, letter in enumerate(rack):
        if letter != " ":
            tile(picture.width / 2 + (place - 3) * length, y, length, letter)
    capitals(pen, picture.width / 2, y + 2.5 * side, "SWAP    PLAY    PASS", side // 2, tile_color)
    return picture


def color(hue, saturation, value):
    """Return a color in RGB."""
    return tuple(int(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def saved(picture, kind="PNG", **options):
    """Return the bytes of a picture's file."""
    picture.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def shrunk(data):
    """Return a picture's file as a chat app might pass it on: a small, rough JPEG."""
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    size = (540, round(picture.height * 540 / picture.width))
    return saved(picture.resize(size, Image.Resampling.LANCZOS), "JPEG", quality=60)
