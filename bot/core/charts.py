"""Bar charts, sized to be read on a phone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ImageDraw

from bot.core.canvas import CREAM, DUSK, HONEY, MIST, card, font, png

_WIDTH, _HEIGHT, _MARGIN = 800, 380, 30


@dataclass(frozen=True)
class Chart:
    """A title and labelled values. Labels and figures are thinned out where they would collide."""

    title: str
    bars: Sequence[tuple[str, int]]


def draw_charts(*charts: Chart) -> bytes:
    """Charts, one above another."""
    image, pen = card(_WIDTH, _HEIGHT * len(charts))
    for place, chart in enumerate(charts):
        _draw(pen, chart, place * _HEIGHT)
    return png(image)


def _draw(pen: ImageDraw.ImageDraw, chart: Chart, top: int) -> None:
    pen.text((_MARGIN, top + 22), chart.title, CREAM, font(32))
    floor, tallest = top + _HEIGHT - 56, max((value for _, value in chart.bars), default=0) or 1
    step = (_WIDTH - 2 * _MARGIN) / max(len(chart.bars), 6)
    pen.line((_MARGIN, floor, _WIDTH - _MARGIN, floor), DUSK, 2)
    small = font(24)
    widest = max((small.getlength(label) + 4 * len(label) for label, _ in chart.bars), default=1)
    label_every = math.ceil(widest / step) if any(len(label) > 1 for label, _ in chart.bars) else 1
    figures_fit = small.getlength(f"{tallest:,}") < step - 4
    for place, (label, value) in enumerate(chart.bars):
        middle, height = _MARGIN + step * (place + 0.5), 210 * value / tallest
        if value:
            pen.rectangle(
                (middle - step * 0.38, floor - max(height, 2), middle + step * 0.38, floor), HONEY
            )
        if figures_fit or value == tallest:
            pen.text((middle, floor - height - 8), f"{value:,}", CREAM, small, anchor="ms")
        if place % label_every == 0:
            pen.text((middle, floor + 34), label, MIST, small, anchor="ms")
