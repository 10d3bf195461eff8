"""Letters as people type them, and as numbers.

A letter's code is 1 for A to 26 for Z, the low five bits of its ASCII value.
A set of letters is a mask with the bit of each code set, which leaves bit 0 free.
"""

import re
import unicodedata
from string import ascii_uppercase as ALPHABET  # noqa: N812

from bot.solver.errors import InputError, quoted

__all__ = ["ALPHABET", "ANY_LETTER", "code", "fold", "mask_of", "read_letters", "spell"]

ANY_LETTER = (1 << 27) - 2
_UNDECOMPOSED = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "’": "'", "‘": "'"})
_FILLER = re.compile(r"""[\s,;/|+\-–—"'`“”«»()\[\]]""")


def fold(text: str) -> str:
    """Upper-case text without accents or invisible characters."""
    if text.isascii():
        return text.upper()
    parts = unicodedata.normalize("NFKD", text).upper().translate(_UNDECOMPOSED)
    return "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))


def read_letters(text: str, what: str, also: str = "") -> str:
    """The letters in `text`, and any symbols in `also`, without separators or quotes."""
    letters = _FILLER.sub("", fold(text))
    if "." not in also:
        letters = letters.rstrip(".!")
    for char in letters:
        if char not in ALPHABET and char not in also:
            raise InputError(f"{quoted(char)} can't be in {what}. Use the letters A to Z.")
    return letters


def code(letter: str) -> int:
    """1 for A to 26 for Z, in either case."""
    return ord(letter) & 31


def mask_of(letters: str) -> int:
    """The mask of the distinct letters."""
    return sum(1 << code(letter) for letter in set(letters))


def spell(mask: int) -> str:
    """The letters of a mask, in alphabetical order."""
    return "".join(letter for bit, letter in enumerate(ALPHABET, 1) if mask >> bit & 1)
