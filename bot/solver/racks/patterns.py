"""Word patterns, in which a letter is itself, `.` is any one letter and `*` is any run of letters.

For example, `.A*S` matches CATS and HAS. A pattern's own letters stand for tiles on the board.
"""

import re

import numpy as np
from numpy.typing import NDArray

from bot.solver.errors import InputError
from bot.solver.words.letters import read_letters

LONGEST_PATTERN = 21


def read_pattern(text: str) -> str:
    """Parse a typed pattern into upper-case letters, dots and stars, or raise InputError.

    `?`, `_` and `-` are read as dots. So are the single characters that a phone makes of three dots
    or two dashes.
    """
    try:
        typed = read_letters(re.sub("[-–]", ".", text).replace("—", ".."), "a pattern", also=".*?_")
    except InputError as error:
        raise InputError(f"{error} A dot is one tile and a star is any run.") from None
    pattern = re.sub(r"\*+", "*", re.sub("[?_]", ".", typed))
    if len(pattern) > LONGEST_PATTERN:
        raise InputError(f"A pattern can be at most {LONGEST_PATTERN} characters long.")
    return pattern


def matches(
    pattern: str, letters: NDArray[np.uint8], lengths: NDArray[np.uint8]
) -> NDArray[np.bool_]:
    """Return whether each word fits a pattern, in which `.` is one letter and `*` any number.

    A row of `letters` is a word's ASCII values.
    """
    place_bits = np.int64(1) << np.arange(letters.shape[1])
    # Bit `i` says that the pattern so far can cover a word's first `i` letters.
    reached = np.ones(len(letters), np.int64)
    for symbol in pattern:
        if symbol == "*":
            reached |= -reached
        elif symbol == ".":
            reached <<= 1
        else:
            reached = (reached & (letters == ord(symbol)) @ place_bits) << 1
    fits: NDArray[np.bool_] = (reached >> lengths) & 1 == 1
    return fits


def letter_places(pattern: str, word: str) -> list[int]:
    """Return the indexes in a word at which a matching pattern's own letters fall."""
    places: list[int] = []
    position = 0
    parts = pattern.split("*")
    for number, part in enumerate(parts, 1):
        if number == len(parts):
            position = len(word) - len(part)
        elif found := re.compile(part).search(word, position):
            position = found.start()
        places += [position + offset for offset, symbol in enumerate(part) if symbol != "."]
        position += len(part)
    return places
