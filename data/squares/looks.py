"""Random looks for a board and its tiles. None is any app's: each trait is drawn on its own."""

import colorsys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from PIL import ImageFont

Color = tuple[int, int, int]

_FONT_FOLDER = Path("/usr/share/fonts")
# Debian's packages of these are listed in the Makefile. A name given twice is drawn twice as often.
_FONTS = """
    Cabin-Bold Cabin-Medium Carlito-Bold ClearSans-Bold ClearSans-Medium DejaVuSans-Bold DejaVuSans
    DejaVuSansMono DejaVuSansMono-Bold FiraCode-Medium FiraCode-Bold Go-Bold Go-Medium Go-Mono
    Hack-Regular Hack-Bold Inter-Bold Inter-ExtraBold Inter-Medium Inter-SemiBold
    JetBrainsMono-Medium JetBrainsMono-Bold JetBrainsMono-Regular Karla-Bold Karla-ExtraBold
    Lato-Black Lato-Bold Lato-Regular LeagueSpartan-SemiBold LiberationMono-Bold Manrope-Bold
    Manrope-Medium NimbusSans-Bold NimbusSans-Bold NimbusSans-Bold NimbusSans-Regular
    NimbusSansNarrow-Bold NotoMono-Regular NotoSansMono-Bold OpenSans-Bold OpenSans-Semibold
    Quicksand-Bold Roboto-Black Roboto-Bold Roboto-Medium Roboto-Regular RobotoCondensed-Bold
    RobotoSlab-Bold Sora-SemiBold URWGothic-Demi C059-Bold
"""
_LABELS = (
    ("DL", "TL", "DW", "TW"),
    ("DL", "TL", "DW", "TW"),
    ("2L", "3L", "2W", "3W"),
    ("2L", "3L", "2W", "3W"),
    ("2×\nLS", "3×\nLS", "2×\nWS", "3×\nWS"),
    ("DOUBLE\nLETTER", "TRIPLE\nLETTER", "DOUBLE\nWORD", "TRIPLE\nWORD"),
    ("", "", "", ""),
)


@cache
def _font_files() -> dict[str, Path]:
    """Return the file of each installed font, by its name."""
    return {path.stem: path for path in sorted(_FONT_FOLDER.rglob("*.[ot]tf"))}


@cache
def font(name: str, capital_height: int) -> ImageFont.FreeTypeFont:
    """Load a font at the size that makes its capitals so many pixels tall."""
    path, basic = _font_files()[name], ImageFont.Layout.BASIC
    tall = -ImageFont.truetype(path, 100, layout_engine=basic).getbbox("H", anchor="ls")[1]
    return ImageFont.truetype(path, capital_height * 100 / tall, layout_engine=basic)


def any_font(rng: Random) -> str:
    """Return the name of a random font."""
    return rng.choice(_FONTS.split())


def any_color(rng: Random) -> Color:
    """Return a random color that is pale, dark or vivid."""
    saturation, value = rng.choice(
        [
            (rng.uniform(0, 0.25), rng.uniform(0.8, 1)),
            (rng.uniform(0, 0.5), rng.uniform(0.05, 0.35)),
            (rng.uniform(0.3, 0.95), rng.uniform(0.45, 1)),
            (rng.uniform(0.3, 0.8), rng.uniform(0.8, 1)),
        ]
    )
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), saturation, value)
    return int(red * 255), int(green * 255), int(blue * 255)


def mixed(one: Color, other: Color, share: float) -> Color:
    """Return the color that is a share of the way from one to the other."""
    red, green, blue = (int(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def ink_on(rng: Random, ground: Color) -> Color:
    """Return a random color that can be read on another, if only just."""
    while True:
        ink = rng.choice([(255, 255, 255), mixed(any_color(rng), (0, 0, 0), 0.75), any_color(rng)])
        if abs(_brightness(ink) - _brightness(ground)) > 48:
            return ink


def _brightness(color: Color) -> float:
    """Return how bright a color looks, from 0 to 255."""
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


@dataclass(frozen=True)
class Shape:
    """A square's outline. Lengths are shares of the distance between two squares."""

    gap: float
    radius: float
    rim: float
    shading: float

    @classmethod
    def any(cls, rng: Random, widest_gap: float) -> "Shape":
        """Return a random shape, whose gap is at most `widest_gap`."""
        return cls(
            rng.uniform(0.01, widest_gap),
            rng.choice([0, rng.uniform(0.03, 0.28)]),
            rng.choice([0, 0, rng.uniform(0.02, 0.06)]),
            rng.choice([0, 0, rng.uniform(0.05, 0.3)]),
        )


@dataclass(frozen=True)
class BoardLook:
    """How a board's empty squares look."""

    ground: Color
    plain: Color
    #: Each premium's color, its label's color and its label.
    premiums: tuple[tuple[Color, Color, str], ...]
    shape: Shape
    label_font: str
    label_height: float

    @classmethod
    def any(cls, rng: Random) -> "BoardLook":
        """Return a random look for a board's empty squares."""
        plain, labels = any_color(rng), rng.choice(_LABELS)
        colors = [mixed(plain, any_color(rng), rng.uniform(0.3, 1)) for _ in labels]
        inks = [ink_on(rng, color) for color in colors]
        return cls(
            mixed(plain, any_color(rng), rng.uniform(0.1, 1)),
            plain,
            tuple(zip(colors, inks, labels, strict=True)),
            Shape.any(rng, 0.14),
            any_font(rng),
            rng.uniform(0.22, 0.42) * (1 if len(labels[0]) < 3 else 1.7 / len(labels[0]) ** 0.7),
        )


@dataclass(frozen=True)
class TileLook:
    """How tiles look. Places are measured from a square's middle."""

    color: Color
    ink: Color
    shape: Shape
    pattern: str
    #: How strongly a premium shows through the tile that is on it.
    sheer: float
    letter_font: str
    letter_height: float
    letter_at: tuple[float, float]
    value_font: str
    value_height: float
    value_at: tuple[float, float]

    @classmethod
    def any(cls, rng: Random) -> "TileLook":
        """Return a random look for tiles, whose letter leans away from the value's corner."""
        color, letter_font = any_color(rng), any_font(rng)
        right, down = rng.choices([(1, -1), (1, 1), (-1, -1), (-1, 1)], [55, 40, 3, 2])[0]
        value_height = rng.uniform(0.12, 0.25)
        return cls(
            color,
            ink_on(rng, color),
            Shape.any(rng, rng.choice([0.01, 0.1, 0.16])),
            rng.choice(["", "", "", "", "dots", "stripes", "specks"]),
            rng.choice([0, rng.uniform(0.08, 0.3)]),
            letter_font,
            rng.uniform(0.36, 0.62),
            (-right * rng.uniform(-0.02, 0.14), -down * rng.uniform(-0.03, 0.14)),
            rng.choice([letter_font, any_font(rng)]),
            value_height,
            (right * rng.uniform(0.25, 0.38), down * (rng.uniform(0.35, 0.46) - value_height / 2)),
        )
