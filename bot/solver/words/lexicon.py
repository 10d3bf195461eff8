"""A word list held as arrays: one row of letters per word, in alphabetical order."""

import gzip
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.solver.bundled import DATA
from bot.solver.errors import InputError, quoted
from bot.solver.words.letters import fold
from bot.solver.words.textfile import read_limited
from bot.solver.words.wordfile import LONGEST_WORD, Skipped, read_words

__all__ = [
    "ANSWER_SIZE",
    "BONUS_SIZE",
    "EVERYDAY_SIZE",
    "LONGEST_WORD",
    "UNWELCOME_SIZE",
    "Lexicon",
]

# A word's size says how rare it is, on SCOWL's scale from 10 to 80, and so which tier it is in.
EVERYDAY_SIZE = 35
ANSWER_SIZE = 60
BONUS_SIZE = 70
UNWELCOME_SIZE = 90

T = TypeVar("T")
Words = NDArray[np.bytes_]


class Lexicon:
    """An immutable word list. Build one with `from_file`, `from_words` or `standard`."""

    def __init__(
        self,
        name: str,
        words: Words,
        sizes: NDArray[np.uint8] | None = None,
        marked: NDArray[np.bool_] | None = None,
        skipped: tuple[Skipped, ...] = (),
    ) -> None:
        """Make a word list from an array of sorted, distinct words.

        `sizes` says how rare each word is, and `marked` whether it is doubtful in a tile game.
        `skipped` reports what was left out of the list's file.
        """
        self.name = name
        self.words = words
        self.sizes = np.zeros(len(words), np.uint8) if sizes is None else sizes
        #: Words that a tile player should check before playing them.
        self.marked = self.sizes > ANSWER_SIZE if marked is None else marked
        #: What was left out of the file that the list came from.
        self.skipped = skipped
        self._indexes: dict[Callable[[Lexicon], Any], Any] = {}

    @classmethod
    def from_file(cls, path: str | PathLike[str], name: str | None = None) -> "Lexicon":
        """Read a word list from a file. Every word in it is an answer, and nothing is blocked."""
        return cls.from_bytes(read_limited(Path(path)), name or Path(path).name)

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> "Lexicon":
        """Read a word list from the contents of a file, as `from_file` does from its path."""
        text, skipped = read_words(data)
        starts, lengths = _find_words(text)
        words = _copy_words(text, starts, lengths)
        if len(words) == 0:
            raise InputError("That file has no words in it. Put one word on each line.")
        distinct = words if (words[1:] > words[:-1]).all() else _sorted_distinct(words)
        if repeats := len(words) - len(distinct):
            skipped += (Skipped("duplicates", repeats),)
        return cls(name, distinct, skipped=skipped)

    @classmethod
    def from_words(cls, words: Iterable[str], name: str = "custom") -> "Lexicon":
        """Make a word list of exactly these words. Refuse any that is not of the letters A to Z."""
        folded = [fold(word) for word in words]
        for word in folded:
            if not (word.isascii() and word.isalpha() and len(word) <= LONGEST_WORD):
                raise InputError(f"{quoted(word)} is not a word of the letters A to Z.")
        return cls(name, _sorted_distinct(_as_array(folded)))

    @staticmethod
    @cache
    def standard() -> "Lexicon":
        """Return the bundled word list, in which each word has a size that says how rare it is."""
        text = gzip.decompress((DATA / "standard.txt.gz").read_bytes())
        starts, lengths = _find_words(text)
        chars = np.frombuffer(text, np.uint8)
        # Each word is followed by one separator, and then by its size as two digits.
        tens = chars[starts + lengths + 1] - ord("0")
        units = chars[starts + lengths + 2] - ord("0")
        return Lexicon("standard", _copy_words(text, starts, lengths), tens * 10 + units)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return (word.decode() for word in self.words)

    def __contains__(self, word: str) -> bool:
        return self.row(word) is not None

    def __repr__(self) -> str:
        return f"Lexicon({self.name!r}, {len(self)} words)"

    def row(self, word: str) -> int | None:
        """Return the index of a word, given in any case, or None if the list lacks it."""
        key = fold(word).encode(errors="replace")
        if len(key) > self.words.itemsize:
            return None
        row = int(self.words.searchsorted(np.array(key, self.words.dtype)))
        return row if row < len(self) and self.words[row] == key else None

    def size(self, word: str) -> int | None:
        """Return how rare a word is, where higher is rarer, or None if the list lacks it."""
        row = self.row(word)
        return None if row is None else int(self.sizes[row])

    def is_marked(self, word: str) -> bool:
        """Say whether the list has the word and flags it as doubtful, such as for being rare."""
        row = self.row(word)
        return row is not None and bool(self.marked[row])

    def spelled(self, rows: NDArray[Any]) -> tuple[str, ...]:
        """Return as strings the words that `rows` selects, by index or by a boolean mask."""
        return tuple(map(bytes.decode, self.words[rows].tolist()))

    def among(self, words: Iterable[str]) -> NDArray[np.bool_]:
        """Return a boolean array that says, for each word of this list, if it is one of `words`."""
        found = np.zeros(len(self), np.bool_)
        keys = [fold(word).encode(errors="replace") for word in words]
        fitting = np.array([k for k in keys if len(k) <= self.words.itemsize], self.words.dtype)
        rows = self.words.searchsorted(fitting)
        inside = rows < len(self)
        rows, fitting = rows[inside], fitting[inside]
        found[rows[self.words[rows] == fitting]] = True
        return found

    def select(self, keep: NDArray[np.bool_]) -> "Lexicon":
        """Return a copy of this list that has only the words for which `keep` is true."""
        return Lexicon(self.name, self.words[keep], self.sizes[keep], self.marked[keep])

    def marking(self, marked: NDArray[np.bool_]) -> "Lexicon":
        """Return this list with just those words flagged as doubtful for which `marked` is true."""
        return Lexicon(self.name, self.words, self.sizes, marked)

    def extended(self, others: "Lexicon", name: str) -> "Lexicon":
        """Return a new list, called `name`, of these words and those of `others`.

        A word in both keeps the rarity and the doubtful flag that it has in this list.
        """
        words = self.words.astype(np.result_type(self.words, others.words))
        places = words.searchsorted(others.words)
        new = words.searchsorted(others.words, side="right") == places
        return Lexicon(
            name,
            np.insert(words, places[new], others.words[new]),
            np.insert(self.sizes, places[new], others.sizes[new]),
            np.insert(self.marked, places[new], others.marked[new]),
        )

    def index(self, build: Callable[["Lexicon"], T]) -> T:
        """Return `build(self)`, which is computed on first use and then kept with this list."""
        if build not in self._indexes:
            self._indexes[build] = build(self)
        return cast("T", self._indexes[build])

    @property
    def letters(self) -> NDArray[np.uint8]:
        """The words as a matrix of ASCII values, with one row for each, padded with zeros."""
        return self.words.view(np.uint8).reshape(len(self), self.words.itemsize)

    @cached_property
    def lengths(self) -> NDArray[np.uint8]:
        """An array of the number of letters in each word."""
        return np.strings.str_len(self.words).astype(np.uint8)

    @cached_property
    def masks(self) -> NDArray[np.uint32]:
        """An array with a bit mask for each word, of the letters that it uses."""
        masks = np.empty(len(self), np.uint32)
        for block in _row_blocks(len(self)):
            codes = np.ascontiguousarray(self.letters[block].T) & 31
            np.bitwise_or.reduce(np.uint32(1) << codes, out=masks[block])
        return masks & ~np.uint32(1)


def _row_blocks(rows: int) -> Iterator[slice]:
    """Yield slices that cover this many rows, a few thousand at a time.

    A block of that size stays in the processor's cache, and lets other threads run in between.
    """
    return (slice(start, start + 4096) for start in range(0, rows, 4096))


def _as_array(words: list[str]) -> Words:
    """Convert a list of words to a numpy array of byte strings."""
    return np.array([word.encode() for word in words], np.bytes_)


def _sorted_distinct(words: Words) -> Words:
    """Return an array of words in alphabetical order, with duplicates removed."""
    ordered = np.sort(words, kind="stable")
    first = np.ones(len(ordered), np.bool_)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]


def _find_words(text: bytes | bytearray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return two arrays: where each run of letters in the text starts, and how long it is."""
    is_letter = np.zeros(len(text) + 2, np.bool_)
    np.greater_equal(np.frombuffer(text, np.uint8), ord("A"), out=is_letter[1:-1])
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
    return edges[::2], edges[1::2] - edges[::2]


def _copy_words(
    text: bytes | bytearray, starts: NDArray[np.intp], lengths: NDArray[np.intp]
) -> Words:
    """Copy the words at these starts and lengths out of a text, into an upper-case array.

    Each row begins as a window of the text. One AND then zeroes its tail and clears the bit that
    makes a letter lower case.
    """
    width = int(lengths.max(initial=1))
    windows = sliding_window_view(np.pad(np.frombuffer(text, np.uint8), (0, width)), width)
    rows = np.empty((len(starts), width), np.uint8)
    keep_first = np.tri(width + 1, width, -1, np.uint8) * np.uint8(0b1011111)
    for block in _row_blocks(len(rows)):
        np.bitwise_and(
            windows[starts[block]], keep_first.take(lengths[block], axis=0), out=rows[block]
        )
    return rows.view(f"S{width}").ravel()
