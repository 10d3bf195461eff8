"""Choose honeycombs worth playing, and freeze them into puzzles."""

from collections.abc import Iterable, Iterator, Set
from datetime import date
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bee.rules.house import NO_CHANGES, HouseWords
from bot.bee.rules.model import Difficulty, Puzzle
from bot.solver import InputError, Lexicon, solve_honeycomb
from bot.solver.bundled import blocked_words, word_set
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, centered, is_pangram, read_honeycomb
from bot.solver.hive.table import HoneycombTable
from bot.solver.words.letters import spell
from bot.solver.words.lexicon import EVERYDAY_SIZE, UNWELCOME_SIZE

#: The largest share of a dealt puzzle's answers that may end in -ING or -ED.
MOST_INFLECTED = 0.33
TYPICAL_ANSWERS = 42


class Band(NamedTuple):
    """What a difficulty asks for: a number of answers, and a share of them that are everyday."""

    fewest: int
    most: int
    least_everyday: float
    most_everyday: float


#: A honeycomb belongs to the first band that it fits.
BANDS = {
    Difficulty.EASY: Band(15, 32, 0.63, 1),
    Difficulty.EXPERT: Band(60, 130, 0, 1),
    Difficulty.HARD: Band(36, 59, 0, 0.645),
    Difficulty.NORMAL: Band(24, 59, 0.48, 1),
}


class Decks:
    """For each difficulty, its honeycombs in an order that depends on nothing but their letters.

    A deck runs through all of its letter sets before any comes back with another center.
    """

    def __init__(self, words: Lexicon) -> None:
        table = HoneycombTable(words)
        spelled, answers = words.words[table.rows], table.word_counts
        everyday = table.total(words.sizes[table.rows] <= EVERYDAY_SIZE) / answers
        is_inflected = np.strings.endswith(spelled, b"ING") | np.strings.endswith(spelled, b"ED")
        is_dull = words.among(word_set("dull-pangrams"))[table.rows]
        unplaced = table.total(table.is_pangram & ~is_dull) > 0
        unplaced &= table.total(words.among(word_set("borderline"))[table.rows]) == 0
        unplaced &= table.total(is_inflected) <= MOST_INFLECTED * answers
        self._decks = {}
        for salt, (difficulty, band) in enumerate(BANDS.items()):
            fits = unplaced & (answers >= band.fewest) & (answers <= band.most)
            fits &= (everyday >= band.least_everyday) & (everyday <= band.most_everyday)
            unplaced &= ~fits
            self._decks[difficulty] = _deck(table.sets, fits, salt)

    def size(self, difficulty: Difficulty) -> int:
        """How many honeycombs a deck has."""
        return len(self._decks[difficulty])

    def cut(self, difficulty: Difficulty, place: int) -> Iterator[str]:
        """A whole deck, starting from a place in it."""
        for mask, center in np.roll(self._decks[difficulty], -place, axis=0):
            letters = spell(int(mask))
            yield centered(letters, letters[center])


def _deck(sets: NDArray[np.uint32], fits: NDArray[np.bool_], salt: int) -> NDArray[np.int64]:
    """The fitting honeycombs as (set, center) rows: each set's first center, then its second..."""
    rows, centers = np.nonzero(fits)
    masks = sets[rows].astype(np.int64)
    by_set = np.lexsort((_scrambled(masks * 8 + centers), rows))
    rounds = np.arange(len(rows)) - rows.searchsorted(rows)
    order = by_set[np.lexsort((_scrambled(masks * 8 + salt), rounds))]
    return np.column_stack((masks[order], centers[order]))


def _scrambled(numbers: NDArray[np.int64]) -> NDArray[np.uint64]:
    """A fixed hash, the same on every machine and in every version of numpy."""
    keys = numbers.astype(np.uint64)
    for _ in range(2):
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> 32
    return keys


def freeze(words: Lexicon, honeycomb: str, house: HouseWords = NO_CHANGES) -> Puzzle:
    """A honeycomb's puzzle, with the changes of a host or a server."""
    return house.applied_to(Puzzle.of(solve_honeycomb(words, centered(honeycomb, honeycomb[0]))))


def deal(
    words: Lexicon, difficulty: Difficulty, played: Set[str], house: HouseWords, rng: Random
) -> Puzzle:
    """A random puzzle: with new letters if it can be, or else a new center, or else any."""
    decks = words.index(Decks)
    cut = partial(decks.cut, difficulty, rng.randrange(decks.size(difficulty)))
    played_sets = set(map(frozenset, played))
    new_letters = (comb for comb in cut() if frozenset(comb) not in played_sets)
    new_centers = (comb for comb in cut() if comb not in played)
    return _first_playable(words, chain(new_letters, new_centers, cut()), house)


def daily(
    words: Lexicon, difficulty: Difficulty, day: date, used: Set[str], house: HouseWords
) -> Puzzle:
    """The day's place in the deck, or the next unused one if a new list has reordered the deck."""
    cut = partial(words.index(Decks).cut, difficulty, day.toordinal())
    return _first_playable(words, chain((comb for comb in cut() if comb not in used), cut()), house)


def _first_playable(words: Lexicon, honeycombs: Iterable[str], house: HouseWords) -> Puzzle:
    for honeycomb in honeycombs:
        puzzle = freeze(words, honeycomb, house)
        if set(puzzle.pangrams) - word_set("dull-pangrams"):
            return puzzle
    raise InputError("The pangrams of every puzzle are blocked here.")


def with_a_pangram(words: Lexicon, puzzle: Puzzle) -> Puzzle:
    """The puzzle, with its commonest bonus pangram made an answer if no answer is one."""
    rarity = {word: words.size(word) or 0 for word in filter(is_pangram, puzzle.bonus)}
    welcome = [word for word in rarity if rarity[word] != UNWELCOME_SIZE]
    if puzzle.pangrams or not welcome:
        return puzzle
    return puzzle.promoting({min(welcome, key=lambda word: (rarity[word], len(word), word))})


def from_letters(words: Lexicon, text: str, house: HouseWords = NO_CHANGES) -> Puzzle:
    """The puzzle for letters that a player chose."""
    puzzle = with_a_pangram(words, freeze(words, read_honeycomb(text), house))
    if not puzzle.pangrams:
        raise InputError(
            "Those letters have no pangram: no word that I can ask for uses all seven. "
            "Try others, or give a pangram of your own with the word option."
        )
    return puzzle


def from_pangram(words: Lexicon, word: str, house: HouseWords) -> Puzzle:
    """A puzzle around a player's pangram, with the center that gives the most typical size."""
    if word in blocked_words() or word in house.blocked or words.size(word) == UNWELCOME_SIZE:
        raise InputError("That word can't be an answer here. Try another.")
    if len(set(word)) != HONEYCOMB_LETTERS:
        raise InputError(f"A pangram has 7 different letters, and {word} has {len(set(word))}.")
    if word not in words and word not in house.accepted:
        raise InputError(f"{word} is not in my word list, so nobody could find it.")
    puzzles = (
        freeze(words, centered(word, center), house).promoting({word})
        for center in sorted(set(word))
    )
    return min(puzzles, key=lambda puzzle: abs(len(puzzle.answers) - TYPICAL_ANSWERS))
