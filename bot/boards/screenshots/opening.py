"""Decode a picture's bytes, within limits on its size."""

import io
import re

from PIL import Image, ImageOps, UnidentifiedImageError

from bot.solver import InputError
from bot.solver.words.textfile import LARGEST_FILE, check_size

LARGEST_PICTURE = LARGEST_FILE
MOST_PIXELS = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "BMP")
#: How those formats begin. BMP is left out, since a text may well begin with its "BM".
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|....ftypavi[fs]", re.DOTALL)
_DAMAGED = "That picture is damaged or cut short. Send it again."
_TOO_LARGE = f"That picture is over {MOST_PIXELS // 10**6} megapixels. Send a plain screenshot."


def open_picture(data: bytes) -> Image.Image | None:
    """Return the picture in RGB, turned as its EXIF says, or None if the bytes are no picture.

    A picture that is damaged, too large or a HEIC raises InputError.
    """
    check_size(data)
    if data[4:8] == b"ftyp" and data[8:12] not in (b"avif", b"avis"):
        raise InputError("That is a HEIC photo or a video. Send a screenshot as a PNG or a JPEG.")
    try:
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > MOST_PIXELS:
            raise InputError(_TOO_LARGE)
        return ImageOps.exif_transpose(picture).convert("RGB")
    except UnidentifiedImageError:
        if _SIGNATURE.match(data):
            raise InputError(_DAMAGED) from None
        return None
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise InputError(_DAMAGED) from None
