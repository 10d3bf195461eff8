"""The honeycomb, and the result card and the calendar that borrow its cells."""

import math
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache, lru_cache

from PIL import Image, ImageColor, ImageDraw

from bot.bee.rules.progress import Progress
from bot.bee.rules.ranks import GENIUS, QUEEN_BEE, RANKS, DayLevels
from bot.core.canvas import CREAM, DUSK, HONEY, INK, MIST, NIGHT, PLUM, capitals, card, font, png

# Wider than it is tall, so that a phone shows it and the scoreboard on one screen.
_WIDTH, _HEIGHT = 720, 450
_RADIUS = 82
_SMOOTHING = 3
_WEEKS = 5
#: A calendar cell's fill and ink.
_DAY_COLORS = {
    "Missed": (DUSK, MIST),
    "Played": ("#7d6bd0", CREAM),
    "Genius": (CREAM, INK),
    "Queen Bee": (HONEY, INK),
}


@cache
def _cell(radius: int, color: str) -> Image.Image:
    """Draw one cell of a honeycomb: a hexagon with round corners that stands on a darker edge."""
    size, corner = (2 * radius + radius // 4) * _SMOOTHING, radius * _SMOOTHING / 6
    red, green, blue = ImageColor.getrgb(color)[:3]
    edge = (red * 7 // 10, green * 7 // 10, blue * 7 // 10)
    image = Image.new("RGBA", (size, size))
    pen, reach = ImageDraw.Draw(image), radius * _SMOOTHING - corner
    for drop, fill in ((corner / 2, edge), (0, (red, green, blue))):
        points = [
            (size / 2 + reach * math.sin(turn), size / 2 + drop + reach * math.cos(turn))
            for turn in (step * math.tau / 6 for step in range(8))
        ]
        pen.polygon(points, fill)
        pen.line(points, fill, round(corner * 1.73), joint="curve")
    return image.reduce(_SMOOTHING)


def _paste_centered(image: Image.Image, cell: Image.Image, x: float, y: float) -> None:
    """Paste a cell onto a picture, with the cell's middle at a point."""
    corner = (round(x - cell.width / 2), round(y - cell.height / 2))
    if image.mode == "RGBA":
        image.alpha_composite(cell, corner)
    else:
        image.paste(cell, corner, cell)


@lru_cache(maxsize=16)
def draw_honeycomb(honeycomb: str) -> bytes:
    """Draw a honeycomb as a PNG on a clear background, with its first letter in the middle."""
    image = Image.new("RGBA", (_WIDTH, _HEIGHT))
    pen, apart = ImageDraw.Draw(image), _RADIUS * math.sqrt(3) + 14
    for place, letter in enumerate(honeycomb):
        turn, distance = (place - 3) * math.tau / 6, apart if place else 0
        x, y = _WIDTH / 2 + distance * math.cos(turn), _HEIGHT / 2 - 3 + distance * math.sin(turn)
        _paste_centered(image, _cell(_RADIUS, PLUM if place else HONEY), x, y)
        capitals(pen, x, y, letter, 80, CREAM if place else INK)
    return png(image)


def _sparkle(image: Image.Image, x: float, y: float, radius: int) -> None:
    """Draw the star that marks a rank reached without clues, on a dark disc centered on a point."""
    size = 2 * radius * _SMOOTHING
    star = Image.new("RGBA", (size, size))
    pen, middle = ImageDraw.Draw(star), size / 2
    pen.ellipse((0, 0, size, size), NIGHT)
    points = []
    for step in range(8):
        turn, reach = step * math.tau / 8, middle * (0.3 if step % 2 else 0.9)
        points.append((middle + reach * math.sin(turn), middle + reach * math.cos(turn)))
    pen.polygon(points, HONEY)
    _paste_centered(image, star.reduce(_SMOOTHING), x, y)


def draw_result(title: str, rank_level: int, rank_note: str, mine: Progress, honor: str) -> bytes:
    """Draw a player's result card as a PNG, with their rank and figures and no letters.

    `rank_note` is a remark beside the rank, such as "together". `honor` is a few words on a rank
    that was reached without clues. Either may be empty.
    """
    image, pen = card(720, 420)
    pen.text((44, 36), title, MIST, font(30))
    pen.text((44, 84), RANKS[rank_level][0], HONEY, font(72))
    pen.text((676, 152), rank_note, MIST, font(28), anchor="rs")
    if honor:
        y = 116 if rank_note else 152
        pen.text((676, y), honor, CREAM, font(26), anchor="rs")
        _sparkle(image, 654 - font(26).getlength(honor), y - 10, 17)
    for level in range(1, len(RANKS)):
        _paste_centered(
            image, _cell(34, HONEY if level <= rank_level else DUSK), 4 + level * 71, 222
        )
    figures = {
        "points": mine.points,
        "words": mine.answers,
        "pangrams": mine.pangrams,
        "bonus": mine.bonus,
    }
    for place, (label, figure) in enumerate(figures.items()):
        capitals(pen, 112 + place * 165, 316, f"{figure:,}", 56, CREAM)
        pen.text(
            (112 + place * 165, 382),
            label.removesuffix("s") if figure == 1 and label != "bonus" else label,
            MIST,
            font(28),
            anchor="ms",
        )
    return png(image)


def draw_calendar(levels: Mapping[date, DayLevels], today: date) -> bytes:
    """Draw the last five weeks as a PNG, each day colored by the rank reached in its daily.

    A day on which Genius was reached without clues has a star, and one with Queen Bee has two.
    """
    image, pen = card(720, 236 + 84 * _WEEKS)
    monday = today - timedelta(today.weekday() + 7 * (_WEEKS - 1))
    for column, initial in enumerate("MTWTFSS"):
        capitals(pen, 146 + 86 * column, 44, initial, 28, MIST)
    for number in range((today - monday).days + 1):
        day, (row, column) = monday + timedelta(number), divmod(number, 7)
        x, y = 146 + 86 * column, 116 + 84 * row
        fill, ink = _DAY_COLORS[_kind_of_day(levels.get(day))]
        _paste_centered(image, _cell(38, fill), x, y)
        capitals(pen, x, y, str(day.day), 28, ink)
        unaided = levels[day].unaided if day in levels else 0
        if unaided >= GENIUS:
            _sparkle(image, x + 28, y - 20, 15)
        if unaided == QUEEN_BEE:
            _sparkle(image, x + 28, y + 14, 15)
        if day.day == 1 or (number == 0 and (day + timedelta(6)).month == day.month):
            capitals(pen, 58, y, f"{day:%b}", 28, MIST)
    for x, kind in zip((76, 266, 456), list(_DAY_COLORS)[1:], strict=True):
        _paste_centered(image, _cell(18, _DAY_COLORS[kind][0]), x, image.height - 102)
        pen.text((x + 30, image.height - 92), kind, CREAM, font(28), anchor="ls")
    _sparkle(image, 76, image.height - 50, 17)
    legend = "Unaided: one for Genius, two for Queen Bee"
    pen.text((106, image.height - 41), legend, CREAM, font(26), anchor="ls")
    return png(image)


def _kind_of_day(levels: DayLevels | None) -> str:
    """Name a calendar day by a player's rank in its daily: Missed, Played, Genius or Queen Bee."""
    if levels is None:
        return "Missed"
    return RANKS[levels.reached][0] if levels.reached >= GENIUS else "Played"
