"""Screenshots that mislead: emblems, bubbles, dots, crowds, other games and turned pictures."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.boards.screenshots.counts import within_counts
from bot.boards.screenshots.grid import likely_grids
from bot.boards.screenshots.network import MARKS, NO_LETTER, SIDE, Seen
from bot.boards.screenshots.patches import patched_squares
from bot.boards.screenshots.reading import read_screenshot
from bot.core.canvas import capitals
from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.position import Position
from tests.drawn import GAME, crowded, screenshot
from tests.shared import shared_file

#: The T of UPLIFT, and the blank V of HIVE.
LAST_TILE, BLANK_TILE = (4, 14), (9, 5)


def read(picture, kept=()):
    return read_screenshot(picture, lambda _: Lexicon.standard(), kept).position


def real(name):
    return Image.open(shared_file(f"screenshots/{name}.png")).convert("RGB")


def with_disc(picture, square, radius, color="white", text="", offset=0):
    """Draw a disc on a square. Its radius, and its offset down and right, are in squares."""
    grid, pen = next(likely_grids(picture)), ImageDraw.Draw(picture)
    x = grid.left + (square[1] + 0.5 + offset) * grid.width
    y = grid.top + (square[0] + 0.5 + offset) * grid.height
    pen.circle((x, y), radius * grid.width, color)
    capitals(pen, x, y, text, int(radius * grid.width * 1.4), "white")
    return picture


@pytest.mark.parametrize(("game", "emblem"), [("crossplay", "C"), ("wwf", "W")])
def test_a_letter_alone_on_the_center_is_an_emblem(game, emblem):
    empty = Board.empty(game)
    position = read(with_disc(screenshot(empty, "RETAINS", 1), (7, 7), 0.45, "black", emblem))
    assert (position.board, position.doubtful) == (empty, set())


def test_a_center_tile_is_doubtful_if_the_rest_of_its_word_may_be_hidden():
    picture = screenshot(Board.empty().play("8H", "HE"), "RETAINS", 1)
    position = read(with_disc(picture, (7, 8), 0.5))
    assert (position.board.tiles, position.doubtful) == ({(7, 7): "H"}, {(7, 7), (7, 8)})


@pytest.mark.parametrize(("seed", "points"), [(2, "18"), (7, "41")])
def test_a_score_bubble_neither_hides_a_blank_nor_makes_one(seed, points):
    picture = screenshot(GAME, "RETAINS", seed)
    for square in (BLANK_TILE, LAST_TILE):
        with_disc(picture, square, 0.2, "red", points, offset=0.3)
    position = read(picture)
    assert (position.board, position.doubtful) == (GAME, set())


def test_a_tile_whose_value_is_under_a_bubble_is_doubtful():
    picture = with_disc(screenshot(GAME, "RETAINS", 0), BLANK_TILE, 0.2, "red", "5", offset=0.3)
    assert read(picture).doubtful == {BLANK_TILE}


@pytest.mark.parametrize(("game", "seed"), [("scrabble", 0), ("wwf", 4)])
def test_a_crowded_board(game, seed):
    board = crowded(game, seed)
    assert read(screenshot(board, "", seed)).board == board


@pytest.mark.parametrize(
    ("name", "square", "radius"),
    [
        ("wwf2phone-1", (9, 14), 0.55),
        ("woogleslight-3", (8, 10), 0.45),
    ],
)
def test_a_white_dot_on_a_real_words_last_tile_is_doubtful(name, square, radius):
    assert square in read(real(name)).board.tiles
    assert square in read(with_disc(real(name), square, radius)).doubtful


@pytest.mark.parametrize(
    ("painted", "level", "patched"),
    [
        (np.s_[4:-4, 4:-4], 242, {(3, 8)}),  # a paler middle
        (np.s_[:, 2:-2], 230, {(3, 8)}),  # no line above or below
        (np.s_[-9:, -9:], 0, set()),  # a score bubble's edge
    ],
)
def test_a_patch_shows_by_its_shade_or_by_the_lines_that_it_covers(painted, level, patched):
    views = np.full((15, 15, SIDE, SIDE, 3), 200, np.uint8)
    views[:, :, 2:-2, 2:-2] = 230
    views[3, 8][painted] = level
    assert patched_squares(GAME, views) == patched


def test_a_white_dot_is_doubtful_unless_the_earlier_board_shows_what_is_under_it():
    picture = with_disc(screenshot(GAME, "RETAINS", 2), LAST_TILE, 0.55)
    earlier = Position(GAME.with_tiles({(11, 8): "."}))
    other_game = Position(GAME.with_tiles({(7, 5): "M"}))
    unsure = replace(earlier, doubtful=frozenset({LAST_TILE}))
    assert read(picture, [other_game, unsure]).doubtful == {LAST_TILE}
    settled = read(picture, [other_game, earlier])
    assert (settled.board, settled.doubtful) == (GAME, set())


@pytest.mark.parametrize(
    ("rack", "bare", "word", "doubtful"),
    [
        ("", 0.6, "JAZz", {(7, 10)}),
        ("", 0.1, "JAZZ", {(7, 10)}),
        ("??", 0.6, "JAZZ", {(7, 10)}),
    ],
)
def test_a_tile_too_many_is_doubtful_and_is_a_blank_if_it_may_be(rack, bare, word, doubtful):
    board = Board.empty().play("8H", "JAZZ")
    letters, marks = np.zeros((15, 15, NO_LETTER + 1)), np.zeros((15, 15, len(MARKS)))
    for square, tile in board.tiles.items():
        letters[square][ord(tile) - ord("A")] = 1
        marks[square][MARKS.index(str(board.game.value(tile)))] = 1
    marks[7, 10, [MARKS.index("10"), MARKS.index("bare")]] = 1 - bare, bare
    seen = Seen(letters.reshape(225, -1), marks.reshape(225, -1))
    assert within_counts(board, rack, seen) == (Board.empty().play("8H", word), doubtful)


@pytest.mark.parametrize(
    ("board", "degrees", "cause"),
    [(GAME, 90, "sideways"), (Board.empty(), 270, "sideways"), (GAME, 180, "upside down")],
)
def test_a_turned_picture_is_called_so(board, degrees, cause):
    with pytest.raises(InputError, match=cause):
        read(screenshot(board, "RETAINS", 1).rotate(degrees, expand=True))


def test_a_title_above_an_empty_board_is_not_taken_for_an_upside_down_rack():
    position = read(real("wwf2phone-3").crop((0, 0, 1170, 1970)))
    assert (position.board, position.rack) == (Board.empty(), "")


def test_a_board_with_other_premiums_is_called_another_game():
    rng = random.Random(0)
    premiums = tuple(tuple(rng.sample(row, len(row))) for row in GAME.game.premiums)
    board = Board(replace(GAME.game, premiums=premiums), GAME.rows)
    with pytest.raises(InputError, match="other games, such as Wordfeud"):
        read(screenshot(board, "RETAINS", 1))
