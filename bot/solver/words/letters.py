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
    """Return text in upper case, with its accents and invisible characters removed."""
    if text.isascii():
        return text.upper()
    parts = unicodedata.normalize("NFKD", text).upper().translate(_UNDECOMPOSED)
    return "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))


def read_letters(text: str, what: str, also: str = "") -> str:
    """Return the typed letters in upper case, without separators or quotes.

    Symbols in `also` are kept too. Any other character raises an InputError, which names the input
    as `what`.
    """
    letters = _FILLER.sub("", fold(text))
    if "." not in also:
        letters = letters.rstrip(".!")
    for char in letters:
        if char not in ALPHABET and char not in also:
            raise InputError(f"{quoted(char)} can't be in {what}. Use the letters A to Z.")
    return letters


def code(letter: str) -> int:
    """Return a letter's number, from 1 for A to 26 for Z, in either case."""
    return ord(letter) & 31


def mask_of(letters: str) -> int:
    """Return the bit mask that has one bit set for each distinct letter of the text."""
    return sum(1 << code(letter) for letter in set(letters))


def spell(mask: int) -> str:
    """Return the letters whose bits are set in a mask, in alphabetical order."""
    return "".join(letter for bit, letter in enumerate(ALPHABET, 1) if mask >> bit & 1)
