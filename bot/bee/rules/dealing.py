"""Choose honeycombs worth playing, and freeze them into puzzles."""

from collections.abc import Iterator, Set
from datetime import date
from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.bee.rules.model import Difficulty, HouseWords, Puzzle
from bot.solver import InputError, Lexicon, solve_honeycomb
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, centered, read_honeycomb
from bot.solver.hive.table import HoneycombTable
from bot.solver.words.letters import spell
from bot.solver.words.lexicon import ANSWER_SIZE, VULGAR_SIZE

#: Words of this SCOWL size or less are ones that everybody knows.
EVERYDAY_SIZE = 35
#: The largest share of a dealt puzzle's answers that may end in -ING or -ED.
MOST_INFLECTED = 0.3
TYPICAL_ANSWERS = 42


class Decks:
    """For each difficulty, its honeycombs in an order that depends on nothing but their letters.

    A deck runs through all of its letter sets before any comes back with another center.
    """

    def __init__(self, words: Lexicon) -> None:
        table = HoneycombTable(words, rarest=VULGAR_SIZE - 1)
        sizes, spelled = words.sizes[table.rows], words.words[table.rows]
        is_answer, is_everyday = sizes <= ANSWER_SIZE, sizes <= EVERYDAY_SIZE
        is_inflected = np.strings.endswith(spelled, b"ING") | np.strings.endswith(spelled, b"ED")
        answers, accepted = table.total(is_answer), table.word_counts
        everyday = table.total(is_everyday) / np.maximum(answers, 1)
        # QUEENLIER and its kind are no fun to hunt for.
        is_star = is_everyday & table.is_pangram & ~np.strings.endswith(spelled, b"IER")
        fair = table.total(is_star) > 0
        fair &= table.total(is_answer & is_inflected) <= MOST_INFLECTED * answers

        easy = fair & (answers >= 15) & (answers <= 32) & (everyday >= 0.64)
        hard = fair & (answers >= 36) & (answers <= 90) & (everyday < 0.6)
        normal = fair & (answers >= 24) & (answers <= 63) & (everyday >= 0.55) & ~easy & ~hard
        expert = fair & (accepted >= 40) & (accepted <= 100)
        expert &= table.total(is_inflected) <= MOST_INFLECTED * accepted
        self._decks = {
            difficulty: _deck(table.sets, fits, salt)
            for salt, (difficulty, fits) in enumerate(
                zip(Difficulty, (easy, normal, hard, expert), strict=True)
            )
        }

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


def freeze(words: Lexicon, honeycomb: str, difficulty: Difficulty | None) -> Puzzle:
    """A honeycomb's puzzle. In expert every word but a vulgar one is an answer."""
    puzzle = Puzzle.of(solve_honeycomb(words, centered(honeycomb, honeycomb[0])))
    if difficulty is Difficulty.EXPERT:
        return puzzle.promoting({word for word in puzzle.bonus if words.size(word) != VULGAR_SIZE})
    return puzzle


def deal(
    words: Lexicon, difficulty: Difficulty, played: Set[str], house: HouseWords, rng: Random
) -> Puzzle:
    """A random puzzle: with new letters if it can be, or else a new center, or else any."""
    decks = words.index(Decks)
    place = rng.randrange(decks.size(difficulty))
    played_sets = set(map(frozenset, played))
    for honeycomb in chain(
        (comb for comb in decks.cut(difficulty, place) if frozenset(comb) not in played_sets),
        (comb for comb in decks.cut(difficulty, place) if comb not in played),
        decks.cut(difficulty, place),
    ):
        puzzle = freeze(words, honeycomb, difficulty).without(house.blocked)
        if puzzle.pangrams:
            return puzzle
    raise InputError("This server has blocked the pangrams of every puzzle.")


def daily_honeycomb(words: Lexicon, difficulty: Difficulty, day: date, used: Set[str]) -> str:
    """The day's place in the deck, or the next unused one if a new list has reordered the deck."""
    deck = words.index(Decks).cut(difficulty, day.toordinal())
    first = next(deck)
    return next((comb for comb in chain([first], deck) if comb not in used), first)


def from_letters(
    words: Lexicon, text: str, difficulty: Difficulty | None, house: HouseWords
) -> Puzzle:
    """The puzzle for letters that a player chose."""
    puzzle = freeze(words, read_honeycomb(text), difficulty).without(house.blocked)
    if not puzzle.pangrams:
        raise InputError(
            "Those letters have no pangram: no answer uses all seven. "
            "Try others, or give a pangram of your own with the word option."
        )
    return puzzle


def from_pangram(
    words: Lexicon, word: str, difficulty: Difficulty | None, house: HouseWords
) -> Puzzle:
    """A puzzle around a player's pangram, with the center that gives the most typical size."""
    if word in blocked_words() or word in house.blocked or words.size(word) == VULGAR_SIZE:
        raise InputError("That word can't be an answer here. Try another.")
    if len(set(word)) != HONEYCOMB_LETTERS:
        raise InputError(f"A pangram has 7 different letters, and {word} has {len(set(word))}.")
    if word not in words and word not in house.allowed:
        raise InputError(f"{word} is not in my word list, so nobody could find it.")
    puzzles = (
        freeze(words, centered(word, center), difficulty).promoting({word}).without(house.blocked)
        for center in sorted(set(word))
    )
    return min(puzzles, key=lambda puzzle: abs(len(puzzle.answers) - TYPICAL_ANSWERS))
