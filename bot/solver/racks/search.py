"""The words that a rack can make, alone or through letters on the board.

The list is sorted by length, so the words of a possible length are one slice of it. A mask of each
word's letters rules out nearly all of those in one pass. Counting letters then settles and scores
the few that are left.

A board letter is "fixed" if it comes from a pattern, so that every word has it. It is "loose" if it
is one of several, of which each word uses one.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.errors import InputError, quoted
from bot.solver.racks.patterns import letter_places, matches, read_pattern
from bot.solver.ranked import Ranked
from bot.solver.tiles.games import BLANK, FULL_RACK, TileGame, read_rack, tile_game, with_blanks
from bot.solver.words.letters import code, mask_of, read_letters
from bot.solver.words.lexicon import LONGEST_WORD, Lexicon

MOST_TILES = 15
SORTS = ("points", "length")


class RackWord(NamedTuple):
    """A playable word. `on_board` and `blanks` are positions in it; `points` includes `bonus`."""

    word: str
    points: int
    bonus: int
    marked: bool
    on_board: tuple[int, ...]
    rack: str

    @property
    def blanks(self) -> tuple[int, ...]:
        """The positions in the word that need a blank, once the real tiles have been spent."""
        blanks, left = [], self.rack
        for place, letter in enumerate(self.word):
            if place not in self.on_board:
                if letter not in left:
                    blanks.append(place)
                left = left.replace(letter, "", 1)
        return tuple(blanks)

    @property
    def written(self) -> str:
        """The word with its blanks in lower case."""
        return with_blanks(self.word, self.blanks)


class _WordsByLength:
    """A list's words from shortest to longest, with the count of each letter in each word."""

    def __init__(self, words: Lexicon) -> None:
        """Sort the list's words of two letters or more by length, and count their letters."""
        rows = np.flatnonzero(words.lengths > 1)
        self.rows = rows[np.argsort(words.lengths[rows], kind="stable")].astype(np.int32)
        self.lengths = words.lengths[self.rows]
        self.masks = words.masks[self.rows]
        #: `counts[code, i]` is how often a letter is in word `i`.
        self.counts = np.zeros((27, len(rows)), np.int8)
        #: `ends[n]` is how many words have at most `n` letters.
        self.ends = self.lengths.searchsorted(np.arange(LONGEST_WORD + 1), "right").tolist()
        for place in range(words.words.itemsize):
            first = self.ends[place]
            codes = (words.letters[:, place] & 31).take(self.rows[first:])
            cells = codes * np.intp(len(rows)) + np.arange(first, len(rows))
            np.add.at(self.counts.ravel(), cells, np.int8(1))


class _Matches(NamedTuple):
    """The words that a search found, as parallel arrays.

    `rows` are their rows in the list. `through` is the ASCII value of the loose letter that each
    uses, or 0.
    """

    rows: NDArray[np.int32]
    lengths: NDArray[np.uint8]
    points: NDArray[np.int16]
    through: NDArray[np.uint8]

    def take(self, which: NDArray[np.intp]) -> "_Matches":
        """Return only the matches at these indexes, in that order."""
        return _Matches(
            self.rows.take(which),
            self.lengths.take(which),
            self.points.take(which),
            self.through.take(which),
        )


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
    """Return every word that the tiles can make, best first.

    Each word runs through one of the letters in `board`, and through all of the letters in
    `pattern`. `starts`, `ends`, `contains` and `length` filter the words. `exact` keeps only those
    that use every tile. `sort` is "points" or "length", and the words in `without` are left out.
    """
    rack, rules = read_rack(tiles, MOST_TILES), tile_game(game)
    if sort not in SORTS:
        raise InputError(f"I can sort by points or by length, not by {quoted(sort)}.")
    if length is not None and length < 2:
        raise InputError("A word's length is at least 2.")
    pattern = read_pattern(pattern) if pattern else ""
    fixed = "".join(filter(str.isalpha, pattern))
    on_board = read_letters(board, "the board letters") if board else ""
    loose = sorted(set(on_board)) or [""]
    by_length = words.index(_WordsByLength)
    found = _merge_searches(
        [_find_playable(by_length, rules, rack, fixed, letter, exact) for letter in loose]
    )

    if length is not None:
        found = found.take(np.flatnonzero(found.lengths == length))
    for shape in filter(None, (pattern, *_filter_patterns(starts, ends, contains))):
        found = found.take(np.flatnonzero(matches(shape, words.letters[found.rows], found.lengths)))
    if without:
        found = found.take(np.flatnonzero(~words.among(without)[found.rows]))
    # Ties go to the longer word, or to the higher score, and then to the alphabet.
    if sort == "points":
        keys = found.points * -64 - found.lengths
    else:
        keys = found.lengths * np.int16(-512) - found.points

    given = len(fixed + loose[0])
    full_length = FULL_RACK + given if len(rack) == FULL_RACK else 0

    def build(which: NDArray[np.intp]) -> list[RackWord]:
        """Make the RackWord for each of these indexes into the matches."""
        rows = found.rows.take(which)
        columns = (found.points.take(which), words.marked.take(rows), found.through.take(which))
        return [
            RackWord(
                word,
                points,
                rules.all_tiles_bonus if len(word) == full_length else 0,
                marked,
                _board_places(word, pattern, through) if given else (),
                rack,
            )
            for word, points, marked, through in zip(
                words.spelled(rows), *(column.tolist() for column in columns), strict=True
            )
        ]

    return Ranked(keys.argsort(kind="stable"), build)


def _filter_patterns(starts: str, ends: str, contains: str) -> list[str]:
    """Turn the `starts`, `ends` and `contains` filters that are set into patterns, like `RE*`."""
    shapes = (("{}*", starts), ("*{}", ends), ("*{}*", contains))
    return [
        shape.format(read_letters(text, "a filter")[: LONGEST_WORD + 1])
        for shape, text in shapes
        if text
    ]


def _find_playable(
    by_length: _WordsByLength, rules: TileGame, rack: str, fixed: str, loose: str, exact: bool
) -> _Matches:
    """Find and score the words made of all the given board letters and one or more rack tiles.

    `fixed` is a pattern's letters, and `loose` is one more board letter or none. With `exact`, a
    word must use the whole rack.
    """
    given = fixed + loose
    blanks, longest = rack.count(BLANK), len(given) + len(rack)
    start = by_length.ends[min(longest - 1 if exact else len(given), LONGEST_WORD)]
    stop = by_length.ends[min(longest, LONGEST_WORD)]
    held = given + rack.replace(BLANK, "")
    # A word may have one letter that is not held for each blank.
    foreign = by_length.masks[start:stop] & ~np.uint32(mask_of(held))
    if blanks == 1:  # clearing the lowest bit is quicker than counting the bits
        foreign &= foreign - 1
    is_near = np.bitwise_count(foreign) <= blanks if blanks > 1 else foreign == 0
    places = is_near.nonzero()[0] + start
    for letter in set(given):
        places = places[by_length.counts[code(letter)].take(places) >= given.count(letter)]

    # One row for each letter held: how many of it each word would use.
    letters = set(held)
    table = np.array([(code(c), held.count(c), rules.values[c]) for c in letters], np.int8)
    codes, supply, values = table.reshape(-1, 3).T
    used = np.minimum(
        by_length.counts.take(codes[:, np.newaxis] * np.intp(len(by_length.rows)) + places),
        supply[:, np.newaxis],
    )
    lengths = by_length.lengths.take(places)
    playable = (lengths.view(np.int8) - used.sum(axis=0, dtype=np.int8) <= blanks).nonzero()[0]
    points = (values.astype(np.float32) @ used.take(playable, axis=1)).astype(np.int16)
    lengths = lengths.take(playable)
    if len(rack) == FULL_RACK:
        points[lengths.searchsorted(longest) :] += rules.all_tiles_bonus
    through = np.full(len(playable), ord(loose or "\0"), np.uint8)
    return _Matches(by_length.rows.take(places.take(playable)), lengths, points, through)


def _merge_searches(searches: list[_Matches]) -> _Matches:
    """Merge the results of one search for each board letter, keeping each word's top score."""
    if len(searches) == 1:
        return searches[0]
    found = _Matches(*map(np.concatenate, zip(*searches, strict=True)))
    order = np.lexsort((-found.points, found.rows))
    return found.take(order[np.diff(found.rows[order], prepend=-1) != 0])


def _board_places(word: str, pattern: str, through: int) -> tuple[int, ...]:
    """Return the positions in a word of the letters that were already on the board.

    Those are the pattern's letters, and one more whose ASCII value is `through`, if that is not 0.
    """
    places = letter_places(pattern, word) if pattern else []
    if through:
        places.append(next(i for i, c in enumerate(word) if ord(c) == through and i not in places))
    return tuple(sorted(places))
