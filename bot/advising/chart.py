"""The pictures of a review: a chart of the lead, and a turn's board with the better move on it."""

from PIL import ImageDraw

from bot.advising.picture import draw_board
from bot.advising.review import Review, ReviewedTurn
from bot.core.canvas import CREAM, DUSK, HONEY, INK, MIST, capitals, card, font, png

_WIDTH, _HEIGHT = 956, 520
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 936, 84, 436
_BEHIND = "#8f7fe8"
#: The lead's scale goes up in steps of this many points.
_STEP = 25
_LONGEST_NAME = 20
#: The width of a turn's mark.
_MARK = 38


def draw_lead(review: Review, players: tuple[str, str] = ("You", "Them")) -> bytes:
    """Return a PNG chart with a bar for the lead after each turn: up if the user is ahead.

    The costliest turns are marked with their numbers. `players` are the user's and the opponent's
    names.
    """
    leads = review.leads[1:]
    known = [lead for lead in leads if lead is not None]
    highest = _rounded_up(max(known, default=0))
    lowest = -_rounded_up(-min(known, default=0))
    image, pen = card(_WIDTH, _HEIGHT)

    def height_of(lead: int) -> float:
        """Return the y coordinate of a lead."""
        return _TOP + (highest - lead) / (highest - lowest) * (_BOTTOM - _TOP)

    for lead in (highest, 0, lowest):
        pen.line((_LEFT, height_of(lead), _RIGHT, height_of(lead)), DUSK if lead else MIST, 2)
        pen.text((_LEFT - 14, height_of(lead)), str(abs(lead)), MIST, font(28), anchor="rm")
    step = (_RIGHT - _LEFT) / max(len(leads), 10)
    for index, each in enumerate(leads):
        if each:
            top, bottom = sorted((height_of(0), height_of(each)))
            left = _LEFT + index * step
            bar = (left + step * 0.12, top, left + step * 0.88, bottom)
            pen.rectangle(bar, HONEY if each > 0 else _BEHIND)
    last_x, y = 0.0, height_of(0)
    for number in sorted(turn.number for turn in review.costliest):
        x = _LEFT + (number - 0.5) * step
        # Marks that would overlap step toward the chart's roomier half.
        away = _MARK if highest < -lowest else -_MARK
        y = y + away if x - last_x < _MARK else height_of(0)
        _mark_turn(pen, x, y, number)
        last_x = x
    mine, theirs = (_drawable(name) for name in players)
    pen.text((_LEFT, _TOP - 24), f"{mine} ahead", HONEY, font(34), anchor="ls")
    pen.text((_LEFT, _BOTTOM + 52), f"{theirs} ahead", _BEHIND, font(34), anchor="ls")
    length = "1 turn" if len(leads) == 1 else f"{len(leads)} turns"
    pen.text((_RIGHT, _BOTTOM + 52), length, MIST, font(28), anchor="rs")
    return png(image)


def draw_better(turn: ReviewedTurn) -> bytes:
    """Return a PNG of the board and rack before a reviewed turn, with the engine's move lit."""
    move = turn.grade.best.move
    return draw_board(turn.before, move.tiles if move else None)


def _rounded_up(points: int) -> int:
    """Round points up to a whole number of steps of the lead chart's scale, and at least one."""
    return max(-(-points // _STEP), 1) * _STEP


def _mark_turn(pen: ImageDraw.ImageDraw, x: float, y: float, number: int) -> None:
    """Draw a turn's number in a small disc."""
    pen.circle((x, y), _MARK / 2, CREAM, INK, 2)
    capitals(pen, x, y, str(number), 24, INK)


def _drawable(name: str) -> str:
    """Return a player's name on one line, cut short enough for the chart."""
    return " ".join(name.split())[:_LONGEST_NAME] or "Unnamed"
