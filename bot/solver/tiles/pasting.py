"""Removing what a chat or a spreadsheet wraps around a grid, a CGP position or a GCG record."""

import re

_FENCE = re.compile(r"```(?:[a-z]{1,9}(?=[ \t]*[\r\n]))?")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
#: Excel's line that names a file's delimiter.
_DELIMITER_LINE = re.compile(r"^sep=.", re.MULTILINE)


def unwrapped(text: str) -> str:
    """Return text without code fences, invisible characters or `sep=;`. Its line ends all stay."""
    return _DELIMITER_LINE.sub("", _FENCE.sub("", _INVISIBLE.sub("", text)))
