"""Word patterns: a letter is itself, `.` is one tile, and `*` is any run of tiles."""

import re

import numpy as np
from numpy.typing import NDArray

from bot.solver.errors import InputError
from bot.solver.words.letters import read_letters

LONGEST_PATTERN = 21


def read_pattern(text: str) -> str:
    """A pattern as typed. Phones turn three dots, or two dashes, into one character."""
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
    """Which rows of letters fit the pattern.

    Bit `i` of `reached` says that the pattern so far can cover a word's first `i` letters.
    """
    place_bits = np.int64(1) << np.arange(letters.shape[1])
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
    """Where the pattern's own letters fall in a word that fits it."""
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
