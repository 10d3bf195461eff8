import io
from dataclasses import replace

from PIL import Image, ImageChops, ImageColor

from bot.advising.picture import draw_board
from bot.bee.pictures import draw_honeycomb
from bot.core.canvas import HONEY, PLUM
from bot.core.charts import Chart, draw_charts
from bot.solver import Board
from bot.solver.tiles.position import Position


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


def changed_box(first, second):
    return ImageChops.difference(
        opened(first).convert("RGB"), opened(second).convert("RGB")
    ).getbbox()


def test_the_honeycomb_has_a_clear_background_and_its_first_letter_in_the_middle():
    picture = opened(draw_honeycomb("MAGLORU"))
    x, y = picture.width // 2, picture.height // 2
    assert picture.getpixel((0, 0))[3] == 0
    assert picture.getpixel((x, y - 55))[:3] == ImageColor.getrgb(HONEY)
    assert picture.getpixel((x + 155, y - 55))[:3] == ImageColor.getrgb(PLUM)
    left, top, right, bottom = changed_box(draw_honeycomb("MAGLORU"), draw_honeycomb("XAGLORU"))
    assert x - 60 < left < right < x + 60
    assert y - 60 < top < bottom < y + 60


def test_a_new_tile_a_blank_and_a_doubtful_square_each_look_different():
    board, square = Board.empty(), (7, 7)
    with_z = Position(board.with_tiles({square: "Z"}))
    played = draw_board(with_z)
    assert changed_box(played, draw_board(Position(board), {square: "Z"}))
    for other in (Position(board.with_tiles({square: "z"})), replace(with_z, doubtful={square})):
        left, top, right, bottom = changed_box(played, draw_board(other))
        assert max(right - left, bottom - top) < 70


def test_charts_cope_with_nothing_to_show():
    assert opened(draw_charts(Chart("None", []), Chart("Zero", [("A", 0)]))).size == (800, 760)
