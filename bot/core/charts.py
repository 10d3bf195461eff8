"""Bar charts, sized to be read on a phone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ImageDraw

from bot.core.canvas import CREAM, DUSK, HONEY, MIST, card, font, png

_WIDTH = 800
_HEIGHT = 380
_MARGIN = 30
_TALLEST_BAR = 210


@dataclass(frozen=True)
class Chart:
    """A bar chart's title, and the label and value of each bar."""

    title: str
    bars: Sequence[tuple[str, int]]


def draw_charts(*charts: Chart) -> bytes:
    """Draw bar charts one above another, and return the picture as PNG bytes."""
    image, pen = card(_WIDTH, _HEIGHT * len(charts))
    for place, chart in enumerate(charts):
        _draw_chart(pen, chart, place * _HEIGHT)
    return png(image)


def _draw_chart(pen: ImageDraw.ImageDraw, chart: Chart, top: int) -> None:
    """Draw one bar chart with its top edge at `top`, leaving out labels that would collide."""
    pen.text((_MARGIN, top + 22), chart.title, CREAM, font(32))
    baseline = top + _HEIGHT - 56
    tallest = max((value for _, value in chart.bars), default=0) or 1
    step = (_WIDTH - 2 * _MARGIN) / max(len(chart.bars), 6)
    pen.line((_MARGIN, baseline, _WIDTH - _MARGIN, baseline), DUSK, 2)
    small = font(24)
    widest = max((small.getlength(label) + 4 * len(label) for label, _ in chart.bars), default=1)
    label_every = math.ceil(widest / step) if any(len(label) > 1 for label, _ in chart.bars) else 1
    figures_fit = small.getlength(f"{tallest:,}") < step - 4
    for place, (label, value) in enumerate(chart.bars):
        middle = _MARGIN + step * (place + 0.5)
        height = _TALLEST_BAR * value / tallest
        if value:
            pen.rectangle(
                (middle - step * 0.38, baseline - max(height, 2), middle + step * 0.38, baseline),
                HONEY,
            )
        if figures_fit or value == tallest:
            pen.text((middle, baseline - height - 8), f"{value:,}", CREAM, small, anchor="ms")
        if place % label_every == 0:
            pen.text((middle, baseline + 34), label, MIST, small, anchor="ms")
