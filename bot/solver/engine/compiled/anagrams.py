"""A word list indexed by each word's letters, in any order.

Each letter has a random 64-bit number, and the key of some letters is the sum of their numbers. So
anagrams such as STOP and POTS share a key, and the key of a rack's tiles together with the board's
is one addition. The words are sorted by key, and a key's top bits say where its words are.

A blank has no number. It is tried as every letter, and each such choice of letters for a rack's
blanks is called a filling.
"""

import random
from collections.abc import Collection
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.jit import inner, prefetch
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import LANE, LAST_LETTER, LETTER, LETTER_BITS
from bot.solver.tiles.games import MOST_BLANKS
from bot.solver.words.lexicon import Lexicon

_random = random.Random(0)
#: Each letter's random number, by its code. An empty cell and a rack's blank have 0.
LETTER_KEYS = np.array(
    [
        _random.getrandbits(64) - 2**63 if 1 <= code <= LAST_LETTER else 0
        for code in range(LETTER + 1)
    ]
)

_FILLINGS = [
    letters
    for blanks in range(MOST_BLANKS + 1)
    for letters in combinations_with_replacement(range(1, LAST_LETTER + 1), blanks)
]
#: Every choice of letters for some blanks, as its key and as a mask; by the number of blanks.
FILLING_KEYS = LETTER_KEYS[[each + (0,) * (MOST_BLANKS - len(each)) for each in _FILLINGS]].sum(1)
FILLING_LETTERS = np.array([sum({1 << code for code in letters}) for letters in _FILLINGS])
_FIRST_FILLINGS = np.searchsorted(list(map(len, _FILLINGS)), range(MOST_BLANKS + 2))
#: How many numbers there are for three letters in a row, at five bits each.
TRIPLES = 1 << 3 * LETTER_BITS
#: A word of up to this length is all within one triple.
SHORT_WORD = 3


class AnagramIndex(NamedTuple):
    """A list's words of two to fifteen letters, sorted by key.

    `bloom` and `lengths` are filters that rule out a look-up cheaply. They may err, but only by
    letting it through. For a whole word of two or three letters, `lengths` is exact.
    """

    #: Each word's key, in order, and its letters' codes.
    keys: Array
    letters: Array
    #: By the top bits of a key: the first row whose key has them.
    first_rows: Array
    #: A Bloom filter of the keys, small enough to stay in the processor's cache.
    bloom: Array
    #: By a place in a word, and the codes of the three letters that end there, five bits each: a
    #: mask of the lengths of such words. Either of the first two may be 0, for any letter.
    lengths: Array
    #: How far to shift a key to leave its top bits.
    shift: int


def build_index(words: Lexicon) -> AnagramIndex:
    """Build the anagram index of a word list."""
    keys, letters = _keys_and_letters(words)
    bits = max(len(keys).bit_length(), 8)
    index = AnagramIndex(
        keys,
        letters,
        _first_rows(keys, 64 - bits),
        np.zeros(1 << bits - 2, np.int64),
        np.zeros((LANE, TRIPLES), np.uint16),
        64 - bits,
    )
    _add_to_filters(index, keys, letters)
    return index


def amended(index: AnagramIndex, without: Collection[str], also: Collection[str]) -> AnagramIndex:
    """Return an index with the words in `also` added and those in `without` removed.

    A word that is in both is removed. The index that was passed in is not changed. It must come
    from `build_index`, since removing a word can leave the keys out of order.
    """
    if also:
        keys, letters = _keys_and_letters(_playable_words(also))
        new = _find_rows(index, keys, letters) < 0
        keys, letters = keys[new], letters[new]
        places = index.keys.searchsorted(keys)
        index = AnagramIndex(
            np.insert(index.keys, places, keys),
            np.insert(index.letters.view("V16"), places, letters.view("V16"), 0).view(np.int8),
            index.first_rows + _first_rows(keys, index.shift),
            index.bloom.copy(),
            index.lengths.copy(),
            index.shift,
        )
        _add_to_filters(index, keys, letters)
    if without:
        keys, letters = _keys_and_letters(_playable_words(without))
        rows = _find_rows(index, keys, letters)
        index = index._replace(keys=index.keys.copy(), lengths=index.lengths.copy())
        index.keys[rows[rows >= 0]] += 1  # no letters add up to that, so the row is never matched
        _remove_short_words(index, letters)
    return index


def _playable_words(words: Collection[str]) -> Lexicon:
    """Return a list of those words that are all ASCII letters and are short enough for a board."""
    return Lexicon.from_words(w for w in words if w.isascii() and w.isalpha() and len(w) < LANE)


def _keys_and_letters(words: Lexicon) -> tuple[Array, Array]:
    """Return the anagram keys and letter codes of a list's words of 2 to 15 letters, by key.

    A key is a hash of a word's letters that ignores their order.
    """
    fitting = words.words[(words.lengths > 1) & (words.lengths < LANE)]
    letters = fitting.astype(f"S{LANE}").view(np.int8).reshape(-1, LANE) & LETTER
    keys = np.zeros(len(letters), np.int64)
    for column in letters.T:
        keys += LETTER_KEYS.take(column)
    order = keys.argsort()
    return keys[order], letters.take(order, axis=0)


def _first_rows(keys: Array, shift: int) -> Array:
    """Return, for each value of a hash's top bits, the row at which such `keys` start when sorted.

    The top bits are those that are left after a right shift by `shift`.
    """
    buckets = 1 << 64 - shift
    sizes = np.bincount((keys >> shift) + buckets // 2 + 1, minlength=buckets + 1)
    return sizes.cumsum(dtype=np.int32)


def _add_to_filters(index: AnagramIndex, keys: Array, letters: Array) -> None:
    """Enter words into an index's Bloom filter and its table of possible lengths, in place."""
    # `may_spell` must look for these same three bits, in the same item of the filter.
    marks = 1 << (keys & 63) | 1 << (keys >> 6 & 63) | 1 << (keys >> 12 & 63)
    np.bitwise_or.at(index.bloom, keys >> 18 & len(index.bloom) - 1, marks)
    sizes = np.count_nonzero(letters, axis=1)
    for size in np.unique(sizes).tolist():
        words = letters[sizes == size]
        triples = np.zeros(len(words), np.intp)
        for place in range(size):
            triples = (triples << LETTER_BITS | words[:, place]) & TRIPLES - 1
            index.lengths[place, triples] |= 1 << size
    by_letter = index.lengths.reshape(LANE, 32, 32, 32)
    by_letter[:, 0] = np.bitwise_or.reduce(by_letter, axis=1)
    by_letter[:, :, 0] = np.bitwise_or.reduce(by_letter, axis=2)


def _remove_short_words(index: AnagramIndex, letters: Array) -> None:
    """Remove any two- and three-letter words among `letters` from the index's `lengths` table.

    That table alone decides whether so short a cross-word is valid.
    """
    for word in letters[letters[:, SHORT_WORD] == 0].tolist():
        size, triple = word.index(0), 0
        for letter in word[:size]:
            triple = triple << LETTER_BITS | letter
        index.lengths[size - 1, triple] &= ~np.uint16(1 << size)


def _find_rows(index: AnagramIndex, keys: Array, letters: Array) -> Array:
    """Return the row in the index of each of these words, or -1 for a word that it lacks."""
    found = np.full(len(keys), -1)
    firsts, ends = index.keys.searchsorted(keys), index.keys.searchsorted(keys, "right")
    for step in range((ends - firsts).max(initial=0)):
        words = np.flatnonzero(firsts + step < ends)
        words = words[(index.letters[firsts[words] + step] == letters[words]).all(axis=1)]
        found[words] = firsts[words] + step
    return found


@inner
def may_spell(index: AnagramIndex, key: int) -> bool:
    """Say whether some word may be made of the letters whose order-free hash is `key`.

    Only a Bloom filter is asked, so False is certain and True is not.
    """
    marks: int = index.bloom[np.uint64(key >> 18 & len(index.bloom) - 1)]
    wanted = 1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63)
    return marks & wanted == wanted


@inner
def rows_near(index: AnagramIndex, key: int) -> tuple[int, int]:
    """Return the start and end of a range of the index's rows that has every anagram of `key`.

    A key is a hash of letters that ignores their order. The range may hold other words too, so the
    caller must compare each row's key.
    """
    bucket = (key >> index.shift) + (len(index.first_rows) >> 1)
    return index.first_rows[bucket], index.first_rows[bucket + 1]


@inner
def fill_blanks(index: AnagramIndex, key: int, blanks: int, fillings: Array) -> int:
    """Find the letters that some blanks could be, to make a word with the letters hashed in `key`.

    Each choice of letters is written to `fillings`, as its index in the table of all such choices
    (FILLING_KEYS), and their count is returned. Only a Bloom filter is asked, so a few of them may
    make no word.
    """
    count = 0
    for filling in range(_FIRST_FILLINGS[blanks], _FIRST_FILLINGS[blanks + 1]):
        fillings[np.uint64(count)] = filling
        count += may_spell(index, key + FILLING_KEYS[np.uint64(filling)])
    # The rows are far apart in memory, so all are asked for before any is waited on.
    for each in range(count):
        row, _ = rows_near(index, key + FILLING_KEYS[fillings[each]])
        prefetch(index.keys, row)
        prefetch(index.letters, row)
    return count
