"""Reading screenshots: real ones, drawn ones, and those that must be refused."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.boards.loading import load
from bot.boards.screenshots.empties import may_be_board
from bot.boards.screenshots.grid import likely_grids
from bot.boards.screenshots.network import MARKS, NO_LETTER, Seen, cut
from bot.boards.screenshots.tiles import read_tiles
from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.games import tile_game
from tests.drawn import GAME, saved, screenshot, shrunk
from tests.shared import shared_file

HONEY = Board.empty().play("8F", "HONEY")


def read(data, game=None):
    return load(lambda _: Lexicon.standard(), data, game)


def real_cases(name):
    return json.loads(shared_file(f"screenshots/{name}.json").read_text())


@pytest.mark.parametrize(("worn", "least"), [(bytes, 23), (shrunk, 22)])
def test_real_screenshots_are_read_or_refused_and_never_silently_misread(worn, least):
    exact = 0
    for case in real_cases("truth") + real_cases("misread"):
        data = worn(shared_file(f"screenshots/{case['file']}").read_bytes())
        if case["game"] is None:
            cause = "such as Wordfeud" if "wordfeud" in case["file"] else "can't see a whole board"
            with pytest.raises(InputError, match=cause):
                read(data)
            continue
        position, board = read(data).position, Board(tile_game(case["game"]), tuple(case["rows"]))
        wrong = {square for square, _ in board.tiles.items() ^ position.board.tiles.items()}
        assert (position.board.game, sorted(position.rack)) == (board.game, sorted(case["rack"]))
        assert wrong <= position.doubtful, case["file"]
        exact += not wrong
    assert exact >= least


@pytest.mark.parametrize(
    ("seed", "game", "rack"),
    [
        (1, "wwf", "RETAIN?"),
        (2, "scrabble", "?IIL?OO"),
        (3, "crossplay", "D G  JK"),
        (4, "wwf", "M      "),
        (5, "wwf_fast", "CDSTUVW"),
        (6, "wwf", ""),
    ],
)
def test_drawn_screenshots(seed, game, rack):
    board = Board(tile_game(game), GAME.rows)
    if game == "wwf_fast":
        board = Board.empty(game).play("6D", "PLuM")
    position = read(saved(screenshot(board, rack, seed))).position
    assert (position.board, position.rack) == (board, rack.replace(" ", ""))


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "GIF", "AVIF"])
def test_each_kind_of_picture(kind):
    assert read(saved(screenshot(GAME, "RETAINS", 1), kind)).position.board == GAME


def test_a_picture_is_turned_as_its_exif_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = screenshot(GAME, "RETAINS", 1).transpose(Image.Transpose.ROTATE_90)
    assert read(saved(sideways, "JPEG", exif=exif)).position.board == GAME


def box(picture, *squares):
    grid = next(likely_grids(picture))
    corner = (grid.left, grid.top) * 2
    return tuple(round(start + n * grid.width) for start, n in zip(corner, squares, strict=True))


def covered(picture, color, *squares):
    ImageDraw.Draw(picture).rectangle(box(picture, *squares), color)
    return picture


def as_a_plain_square(picture):
    return picture.getpixel(box(picture, 0.5, 0.5, 1, 1)[:2])


@pytest.mark.parametrize(
    ("spoiled", "advice"),
    [
        (lambda p: p.crop(box(p, 0, 0, 15, 14.5)), "Zoom out"),
        (lambda p: p.crop(box(p, 2, 2, 13, 13)), "Zoom out"),
        (lambda p: covered(p, "gray", 11, 3.5, 15, 5.5), "covers the board around [L-O][4-6]"),
        (lambda p: covered(p, as_a_plain_square(p), 3.85, 10.85, 7.15, 12.15), "covers the board"),
        (lambda p: p.resize((p.width // 5, p.height // 5)), "another screenshot|full size"),
        (lambda p: screenshot(GAME.with_tiles({(0, 0): "A"}), "RETAIN"), "A1 isn't joined"),
        (lambda p: Image.new("RGB", (3000, 2)), "can't see a whole board"),
    ],
)
def test_a_spoiled_board_is_refused_with_what_to_do(spoiled, advice):
    with pytest.raises(InputError, match=advice):
        read(saved(spoiled(screenshot(GAME, "RETAINS", 1))))


def test_a_letter_whose_value_is_anothers_is_asked_about():
    picture = screenshot(GAME, "RETAINS", 1)
    picture.paste(picture.crop(box(picture, 6.1, 7.1, 6.68, 7.9)), box(picture, 5.1, 7.1, 0, 0)[:2])
    position = read(saved(picture)).position
    assert (position.board.tiles[7, 5], position.doubtful) == ("O", {(7, 5)})


def test_one_hidden_square_is_asked_about():
    position = read(saved(covered(screenshot(GAME, "RETAINS", 1), "red", 14, 4, 15, 5))).position
    assert (position.board, position.doubtful) == (GAME.with_tiles({(4, 14): "."}), {(4, 14)})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(Image.new("1", (6000, 5000))), "over 25 megapixels"),
        (lambda: saved(screenshot(GAME, ""))[:5000], "damaged or cut short"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
        (lambda: b"\x89PNG" + bytes(20_000_000), "over 20 MB"),
        (lambda: saved(screenshot(GAME, "")), "Words With Friends board, not Scrabble"),
    ],
)
def test_a_file_that_cannot_be_used(make, cause):
    with pytest.raises(InputError, match=cause):
        read(make(), "scrabble")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "AVIF"])
def test_a_picture_that_is_cut_short_anywhere_is_called_so(kind):
    data = saved(screenshot(GAME, "").resize((200, 300)), kind)
    for length in (12, 40, 200, len(data) // 2, len(data) - 50):
        with pytest.raises(InputError, match="damaged or cut short"):
            read(data[:length])


@pytest.mark.parametrize(
    ("chances", "word", "doubtful"),
    [
        ({"Q": 0.6, "O": 0.4}, "HONEY", {(7, 6)}),
        ({"O": 0.6, "Q": 0.4}, "HONEY", set()),
        ({"Q": 0.98, "O": 0.02}, "HQNEY", set()),
    ],
)
def test_the_word_list_settles_only_a_doubtful_letter(chances, word, doubtful):
    letters, marks = np.zeros((15, 15, NO_LETTER + 1)), np.zeros((15, 15, len(MARKS)))
    letters[..., NO_LETTER] = 1
    marks[..., [MARKS.index("5"), MARKS.index("6")]] = 0.5
    for square, tile in HONEY.tiles.items():
        letters[square] = 0
        for letter, chance in (chances if tile == "O" else {tile: 1}).items():
            letters[square][ord(letter) - ord("A")] = chance
    seen = Seen(letters.reshape(225, -1), marks.reshape(225, -1))
    found = read_tiles(HONEY.game, seen, Lexicon.standard())
    assert found == (Board.empty().play("8F", word), doubtful)


def test_the_quick_look_at_a_grid_passes_a_board_and_not_a_jumble_of_colors():
    picture = screenshot(GAME, "RETAIN?", 1)
    grid = next(likely_grids(picture))
    views = cut(picture, grid.spots())
    colors = np.random.default_rng(0).integers(256, size=(len(views), 1, 1, 3), dtype=np.uint8)
    assert may_be_board(grid.game, views)
    assert not may_be_board(grid.game, np.broadcast_to(colors, views.shape))
