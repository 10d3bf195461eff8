"""The words that a rack can make, alone or through letters on the board."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.errors import InputError, quoted
from bot.solver.letters import code, mask_of, read_letters
from bot.solver.lexicon import LONGEST_WORD, Lexicon
from bot.solver.patterns import letter_places, matches, read_pattern
from bot.solver.ranked import Ranked
from bot.solver.tiles import BLANK, FULL_RACK, TileGame, read_rack, tile_game

MOST_TILES = 15
SORTS = ("points", "length")


@dataclass(frozen=True, slots=True)
class RackWord:
    """A playable word. `blanks` and `on_board` are positions in it; `points` includes `bonus`."""

    word: str
    points: int
    blanks: tuple[int, ...]
    on_board: tuple[int, ...]
    bonus: int
    marked: bool

    @property
    def written(self) -> str:
        """The word with its blanks in lower case."""
        return "".join(c.lower() if i in self.blanks else c for i, c in enumerate(self.word))


class _Shelf:
    """The list's words from shortest to longest, so that those short enough are a prefix."""

    def __init__(self, words: Lexicon) -> None:
        rows = np.flatnonzero(words.lengths > 1)
        self.rows = rows[np.argsort(words.lengths[rows], kind="stable")].astype(np.int32)
        self.lengths = words.lengths[self.rows]
        self.masks = words.masks[self.rows]
        #: `counts[code, i]` is how often a letter is in word `i`.
        self.counts = np.zeros((27, len(rows)), np.int8)
        #: `ends[n]` is how many words have at most `n` letters.
        self.ends = self.lengths.searchsorted(np.arange(LONGEST_WORD + 1), "right").tolist()
        for place in range(words.words.itemsize):
            longer = np.arange(self.ends[place], len(rows))
            codes = words.letters[self.rows[self.ends[place] :], place] & 31
            self.counts.ravel()[codes.astype(np.intp) * len(rows) + longer] += 1


class _Found(NamedTuple):
    """Words as places on the shelf, with their points and the loose letter that they use."""

    places: NDArray[np.intp]
    points: NDArray[np.int16]
    through: NDArray[np.uint8]


def rack_words(
    words: Lexicon,
    tiles: str,
    game: str = "wwf",
    *,
    board: str = "",
    pattern: str = "",
    starts: str = "",
    ends: str = "",
    contains: str = "",
    length: int | None = None,
    exact: bool = False,
    sort: str = "points",
    without: Collection[str] = (),
) -> Sequence[RackWord]:
    """Every word that the tiles can make, best first.

    Each word runs through one of the loose letters in `board`, and through all of the letters in
    `pattern`. `starts`, `ends`, `contains` and `length` filter; `exact` demands every tile.
    """
    rack, rules = read_rack(tiles, MOST_TILES), tile_game(game)
    if sort not in SORTS:
        raise InputError(f"I can sort by points or by length, not by {quoted(sort)}.")
    if length is not None and length < 2:
        raise InputError("A word's length is at least 2.")
    pattern = read_pattern(pattern) if pattern else ""
    fixed = "".join(filter(str.isalpha, pattern))
    loose = sorted(set(read_letters(board, "the board letters"))) or [""]
    shelf = words.index(_Shelf)
    found = _best_of([_search(shelf, rules, rack, fixed, letter, exact) for letter in loose])

    rows, lengths = shelf.rows.take(found.places), shelf.lengths.take(found.places)
    keep = np.arange(len(rows)) if length is None else np.flatnonzero(lengths == length)
    for shape in filter(None, (pattern, *_filters(starts, ends, contains))):
        keep = keep[matches(shape, words.letters[rows[keep]], lengths[keep])]
    if without:
        keep = keep[~words.among(without)[rows[keep]]]
    points, sizes = found.points[keep], lengths[keep].astype(np.int16)
    keys = points * np.int16(64) + sizes if sort == "points" else sizes * np.int16(512) + points

    def build(index: int) -> RackWord:
        row, through = rows.item(index), found.through.item(index)
        word = words.words[row].decode()
        on_board = _board_places(word, pattern, through)
        full = len(word) - len(on_board) == len(rack) == FULL_RACK
        return RackWord(
            word,
            found.points.item(index),
            _blank_places(word, rack, on_board),
            on_board,
            rules.all_tiles_bonus * full,
            words.marked.item(row),
        )

    return Ranked(keep[np.argsort(-keys, kind="stable")], build)


def _filters(starts: str, ends: str, contains: str) -> list[str]:
    """The three filters as patterns."""
    shapes = (("{}*", starts), ("*{}", ends), ("*{}*", contains))
    return [
        shape.format(read_letters(text, "a filter")[: LONGEST_WORD + 1])
        for shape, text in shapes
        if text
    ]


def _search(
    shelf: _Shelf, rules: TileGame, rack: str, fixed: str, loose: str, exact: bool
) -> _Found:
    """The words made of all the given board letters and at least one tile.

    Letter sets rule out nearly every word in one pass. Counting then settles the few that are left.
    """
    given = fixed + loose
    blanks, longest = rack.count(BLANK), len(given) + len(rack)
    start = shelf.ends[min(longest - 1 if exact else len(given), LONGEST_WORD)]
    stop = shelf.ends[min(longest, LONGEST_WORD)]
    held = Counter(given + rack.replace(BLANK, ""))
    foreign = shelf.masks[start:stop] & ~np.uint32(mask_of("".join(held)))
    places = np.flatnonzero(np.bitwise_count(foreign) <= blanks if blanks else foreign == 0) + start
    for letter, times in Counter(given).items():
        places = places[shelf.counts[code(letter)].take(places) >= times]

    lengths = shelf.lengths.take(places)
    covered, points = np.zeros(len(places), np.int8), np.zeros(len(places), np.int16)
    for letter, times in held.items():
        used = np.minimum(shelf.counts[code(letter)].take(places), times)
        covered += used
        points += used * np.int16(rules.values[letter])
    if len(rack) == FULL_RACK:
        points[lengths == longest] += rules.all_tiles_bonus
    playable = np.flatnonzero(lengths.view(np.int8) - covered <= blanks)
    through = np.full(len(playable), ord(loose or "\0"), np.uint8)
    return _Found(places.take(playable), points.take(playable), through)


def _best_of(searches: list[_Found]) -> _Found:
    """Each word once, through whichever loose letter scores most."""
    if len(searches) == 1:
        return searches[0]
    places, points, through = (np.concatenate(column) for column in zip(*searches, strict=True))
    order = np.lexsort((-points, places))
    best = order[np.diff(places[order], prepend=-1) != 0]
    return _Found(places[best], points[best], through[best])


def _board_places(word: str, pattern: str, through: int) -> tuple[int, ...]:
    places = letter_places(pattern, word) if pattern else []
    if through:
        places.append(next(i for i, c in enumerate(word) if ord(c) == through and i not in places))
    return tuple(sorted(places))


def _blank_places(word: str, rack: str, on_board: tuple[int, ...]) -> tuple[int, ...]:
    """Spend real tiles first; whatever they leave uncovered is a blank."""
    blanks = []
    if BLANK in rack:
        for place, letter in enumerate(word):
            if place in on_board:
                continue
            if letter in rack:
                rack = rack.replace(letter, "", 1)
            else:
                blanks.append(place)
    return tuple(blanks)
