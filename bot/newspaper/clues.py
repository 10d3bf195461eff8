"""Clues for a newspaper's missing answers, from our own list and dictionary."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum, auto
from zlib import crc32

from bot.bee.clues import clue_text
from bot.bee.rules.hints import MASK, Slot, slot_of
from bot.newspaper.rules.candidates import Candidate, candidates
from bot.newspaper.rules.remainder import Remainder, misfit, shortage
from bot.solver import Lexicon, solve_honeycomb
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import is_pangram
from bot.solver.words.lexicon import ANSWER_SIZE, UNWELCOME_SIZE
from bot.words.definitions import define

#: A clue whose word has less chance than this is a long shot.
LIKELY = 0.3

#: Up to each size, the odds that a word which the player has not found is a newspaper's answer.
_ODDS_BY_SIZE = {
    35: 12,
    40: 7,
    50: 3.5,
    ANSWER_SIZE: 1.8,
    70: 0.08,
    80: 0.015,
    UNWELCOME_SIZE: 0.02,
}
#: A bonus word that the dictionary does not define is rarer than its size says.
_UNDEFINED = 0.3
#: A word with one of these endings is as plain to see as the word itself.
_ENDINGS = ("", "S", "ES", "D", "ED", "ING")


class ClueStep(StrEnum):
    """Where to go from a clue: nowhere, to another word of its slot, or to the next chosen one."""

    SAME = auto()
    RIVAL = auto()
    NEXT = auto()


@dataclass(frozen=True)
class PaperClue:
    """A clue for a word that may be one of the newspaper's missing answers.

    A clue that is not `chosen` is a second choice, for which the counts have no room beside the
    likelier words. If this word's slot has one, `fitting` counts all our words there. Else it is 1.
    """

    word: str
    part_of_speech: str
    text: str
    chance: float
    chosen: bool
    fitting: int

    @property
    def slot(self) -> Slot:
        """The word's first two letters and its length."""
        return slot_of(self.word)

    @property
    def key(self) -> int:
        """A number that stands for the clue's word in a button's id, without spelling it."""
        return crc32(self.word.encode())


def paper_clues(
    words: Lexicon, remainder: Remainder, guarded: Collection[str] = ()
) -> list[PaperClue]:
    """Return a clue for each word in `words` that may be a missing answer of a newspaper's Bee.

    `remainder` is the newspaper's hints page, less the player's finds. The page must have its
    letters, and gives no clues without a grid or a two-letter list.

    Clues are in order of first two letters and length, the likeliest first among equals, and with
    pangrams last. There is none for a slur or a distasteful word, nor for a word that fits one of
    `guarded`, the honeycombs of the bot's own games that must not be spoiled. No clue spells any
    word that fits what is left, whether its own or another.
    """
    if not (remainder.page.grid or remainder.page.pairs):
        return []
    solution = solve_honeycomb(words, remainder.page.honeycomb)
    odds = {
        word: _odds(words, word)
        for word in sorted({*solution.answers, *solution.bonus} - {*remainder.counted})
        if not (misfit(remainder.page, word) or shortage(remainder.left, word))
    }
    shown = [
        candidate
        for candidate in candidates(remainder.left, odds)
        if _may_show(words, candidate.word, guarded)
    ]
    shown.sort(key=lambda candidate: (is_pangram(candidate.word), slot_of(candidate.word)))
    sizes = Counter(slot_of(candidate.word) for candidate in shown)
    contested = {slot_of(one.word): sizes[slot_of(one.word)] for one in shown if not one.chosen}
    spoilers = {word + ending for word in odds for ending in _ENDINGS}
    return [_clue_for(one, contested.get(slot_of(one.word), 1), spoilers) for one in shown]


def likely_clues(clues: list[PaperClue]) -> list[PaperClue]:
    """Keep the clues that are worth printing unasked, as their words are likely to be answers.

    Such a word is in the best guess at all the missing answers, with a chance of `LIKELY` or more.
    """
    return [clue for clue in clues if clue.chosen and clue.chance >= LIKELY]


def step_to(clues: list[PaperClue], key: int, step: ClueStep) -> PaperClue:
    """Return the clue to show next, starting from the one whose `key` is given.

    `step` says whether that is the same clue, the next with the same first two letters and length,
    or the next in the best guess at the answers. The search goes round after the last. If no clue
    has the key, as when its word has been found, return the first in the best guess.
    """
    place = next((place for place, clue in enumerate(clues) if clue.key == key), None)
    if place is None:
        return next((clue for clue in clues if clue.chosen), clues[0])
    current, onward = clues[place], clues[place + 1 :] + clues[:place]
    if step is ClueStep.RIVAL:
        return next((clue for clue in onward if clue.slot == current.slot), current)
    if step is ClueStep.NEXT:
        return next((clue for clue in onward if clue.chosen), current)
    return current


def _clue_for(candidate: Candidate, fitting: int, spoilers: Collection[str]) -> PaperClue:
    """Make the clue for a possible answer: the Bee's own clue, or else one that names its letters.

    Any of the upper-case `spoilers` in its text is masked. `fitting` is how many words compete for
    the same first two letters and length, which is stored with the clue.
    """
    word = candidate.word
    part_of_speech, text = clue_text(word)
    if not text:
        letters = sorted(set(word))
        if "".join(letters) == word:
            letters.reverse()
        text = f"I have no definition for it. It uses the letters {', '.join(letters)}"
    text = re.sub(
        "[A-Za-z]+", lambda found: MASK if found[0].upper() in spoilers else found[0], text
    )
    return PaperClue(word, part_of_speech, text, candidate.chance, candidate.chosen, fitting)


def _odds(words: Lexicon, word: str) -> float:
    """Estimate the odds that a word is a newspaper's answer, from its rarity alone.

    A rare word that the dictionary does not define gets lower odds.
    """
    size = words.size(word) or 0
    odds = next(odds for most, odds in _ODDS_BY_SIZE.items() if size <= most)
    if size > ANSWER_SIZE:
        entry = define(word)
        if not (entry.clue or entry.senses):
            return odds * _UNDEFINED
    return odds


def _may_show(words: Lexicon, word: str, guarded: Collection[str]) -> bool:
    """Say whether a word may be hinted: it is no slur, is not distasteful, and spoils no game.

    It would spoil one if it fitted any of the honeycombs in `guarded`.
    """
    is_secret = any(comb[0] in word and set(word) <= set(comb) for comb in guarded)
    return not (is_secret or word in blocked_words() or words.size(word) == UNWELCOME_SIZE)
