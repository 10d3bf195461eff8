"""What the pictures share: colors, the font, and the way out."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.solver.bundled import DATA

HONEY = "#ffb627"
PLUM = "#5b4b9e"
INK = "#2a1f14"
CREAM = "#fff8ea"
NIGHT = "#241f38"
DUSK = "#39325a"
MIST = "#bdb6d9"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """The bundled font at a size in pixels."""
    return ImageFont.truetype(
        DATA / "Quicksand-Bold.ttf", size, layout_engine=ImageFont.Layout.BASIC
    )


def card(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """An opaque background, so that a picture looks the same in any theme, and a pen for it."""
    image = Image.new("RGB", (width, height), NIGHT)
    return image, ImageDraw.Draw(image)


def capitals(
    pen: ImageDraw.ImageDraw, x: float, y: float, text: str, size: int, color: str
) -> None:
    """Write capitals or digits centered on a point, by their own height and not the line's."""
    pen.text((x, y + 0.35 * size), text, color, font(size), anchor="ms")


def png(image: Image.Image) -> bytes:
    """An image's bytes."""
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
