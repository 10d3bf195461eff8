"""What all of the bot's pictures share: the colors, the font, and saving as PNG."""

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
    """Return the bundled font at a size in pixels."""
    return ImageFont.truetype(
        DATA / "Quicksand-Bold.ttf", size, layout_engine=ImageFont.Layout.BASIC
    )


def card(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Return a new picture with the dark background, and a pen that draws on it.

    The background is opaque, so the picture looks the same in any of Discord's themes.
    """
    image = Image.new("RGB", (width, height), NIGHT)
    return image, ImageDraw.Draw(image)


def capitals(
    pen: ImageDraw.ImageDraw, x: float, y: float, text: str, size: int, color: str
) -> None:
    """Draw capitals or digits centered on a point, by their own height and not the line's."""
    pen.text((x, y + 0.35 * size), text, color, font(size), anchor="ms")


def png(image: Image.Image) -> bytes:
    """Encode a picture as the bytes of a PNG file."""
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
