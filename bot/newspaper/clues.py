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
        """A number that stands for the word in a control's id, without spelling it."""
        return crc32(self.word.encode())


def paper_clues(
    words: Lexicon, remainder: Remainder, guarded: Collection[str] = ()
) -> list[PaperClue]:
    """Return a clue for each of a list's words that fits what is left of a page.

    They are in order of their slots, with pangrams last, and the likeliest first within a slot.
    The page must have its letters, and gives no clues without a grid or a two-letter list. There
    is none for a word that is blocked or unwelcome, or that fits one of the `guarded` honeycombs.
    No clue spells any word that fits what is left, whether its own or another.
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
    """Keep the clues that are worth printing unasked: the first choices that are no long shots."""
    return [clue for clue in clues if clue.chosen and clue.chance >= LIKELY]


def step_to(clues: list[PaperClue], key: int, step: ClueStep) -> PaperClue:
    """Return the clue one step from the one with a key, going round after the last.

    If no clue has that key, as when its word has been found, return the first that is chosen.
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
    """Give a word the Bee's clue, or if it has none, a clue that names the letters it uses.

    Any of the upper-case `spoilers` that the clue has is masked.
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
    """Estimate from its rarity the odds that a word is an answer, before the counts are weighed."""
    size = words.size(word) or 0
    odds = next(odds for most, odds in _ODDS_BY_SIZE.items() if size <= most)
    if size > ANSWER_SIZE:
        entry = define(word)
        if not (entry.clue or entry.senses):
            return odds * _UNDEFINED
    return odds


def _may_show(words: Lexicon, word: str, guarded: Collection[str]) -> bool:
    """Say whether a word is fit to be hinted, and is no word of a guarded honeycomb."""
    is_secret = any(comb[0] in word and set(word) <= set(comb) for comb in guarded)
    return not (is_secret or word in blocked_words() or words.size(word) == UNWELCOME_SIZE)
