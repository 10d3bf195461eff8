"""Choose honeycombs worth playing, and freeze them into puzzles."""

from collections.abc import Iterator, Set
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
    """The honeycombs that may be dealt, in one deck for each difficulty."""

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
        for difficulty, band in BANDS.items():
            fits = unplaced & (answers >= band.fewest) & (answers <= band.most)
            fits &= (everyday >= band.least_everyday) & (everyday <= band.most_everyday)
            unplaced &= ~fits
            self._decks[difficulty] = _shuffled_deck(table.sets, fits)

    def size(self, difficulty: Difficulty) -> int:
        """Count the honeycombs that can be dealt at a difficulty."""
        return len(self._decks[difficulty])

    def cut(self, difficulty: Difficulty, place: int) -> Iterator[str]:
        """Yield every honeycomb of a difficulty once, in shuffled order from the index `place`.

        After the last, it wraps round to the first.
        """
        for mask, center in np.roll(self._decks[difficulty], -place, axis=0):
            letters = spell(int(mask))
            yield centered(letters, letters[center])


def _shuffled_deck(sets: NDArray[np.uint32], fits: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Return the honeycombs that `fits` marks, in a shuffled order that is always the same.

    `sets` holds sets of seven letters as bit masks, and `fits` has a row for each, with a column
    for each choice of center. Each row returned is a mask and the index of its center letter.
    """
    rows, centers = np.nonzero(fits)
    return np.random.default_rng(0).permutation(np.column_stack((sets[rows], centers)))


def freeze(words: Lexicon, honeycomb: str, house: HouseWords = NO_CHANGES) -> Puzzle:
    """Find a honeycomb's answers and bonus words, and return them as a Puzzle.

    `house` has the words that the host or a server has allowed or blocked.
    """
    return house.applied_to(Puzzle.of(solve_honeycomb(words, centered(honeycomb, honeycomb[0]))))


def deal(
    words: Lexicon,
    difficulty: Difficulty,
    played: Set[str],
    house: HouseWords,
    rng: Random,
    in_play: Set[str] = frozenset(),
) -> Puzzle:
    """Choose a random puzzle of a difficulty, avoiding the letters of some honeycombs.

    `played` are those that the server has had, and `in_play` those of games that run elsewhere. As
    the choices run out, it settles for letters that are in play, then for old letters with a new
    center, and at last for any puzzle.
    """
    decks = words.index(Decks)
    deck = partial(decks.cut, difficulty, rng.randrange(decks.size(difficulty)))
    played_letters = set(map(frozenset, played))
    taken_letters = played_letters | set(map(frozenset, in_play))
    candidates = chain(
        (honeycomb for honeycomb in deck() if frozenset(honeycomb) not in taken_letters),
        (honeycomb for honeycomb in deck() if frozenset(honeycomb) not in played_letters),
        (honeycomb for honeycomb in deck() if honeycomb not in played),
        deck(),
    )
    for honeycomb in candidates:
        puzzle = freeze(words, honeycomb, house)
        if set(puzzle.pangrams) - word_set("dull-pangrams"):
            return puzzle
    raise InputError("The pangrams of every puzzle are blocked here.")


def from_honeycomb(words: Lexicon, honeycomb: str, house: HouseWords) -> Puzzle:
    """Make the puzzle for a honeycomb, with the words allowed or blocked in `house` applied.

    If no answer is a pangram, the commonest pangram among the bonus words is made an answer.
    """
    puzzle = freeze(words, honeycomb, house)
    rarity = {word: words.size(word) or 0 for word in filter(is_pangram, puzzle.bonus)}
    welcome = [word for word in rarity if rarity[word] != UNWELCOME_SIZE]
    if puzzle.pangrams or not welcome:
        return puzzle
    return puzzle.promoting({min(welcome, key=lambda word: (rarity[word], len(word), word))})


def from_letters(words: Lexicon, text: str, house: HouseWords = NO_CHANGES) -> Puzzle:
    """Make the puzzle for letters that a player typed. Raise InputError if it has no pangram."""
    puzzle = from_honeycomb(words, read_honeycomb(text), house)
    if not puzzle.pangrams:
        raise InputError(
            "Those letters have no pangram: no word that I can ask for uses all seven. "
            "Try others, or give a pangram of your own with the word option."
        )
    return puzzle


def from_pangram(words: Lexicon, word: str, house: HouseWords) -> Puzzle:
    """Make a puzzle from the letters of a player's pangram, or raise InputError if it can't be.

    The center letter is the one that brings the number of answers nearest to a typical puzzle's.
    """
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
