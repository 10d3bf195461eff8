"""House words: the changes that a host or a server makes to the Bee's list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from bot.bee.rules.model import Puzzle
from bot.solver import Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, SHORTEST_WORD
from bot.solver.words.lexicon import LONGEST_WORD


class WordStatus(StrEnum):
    """What has been decided about a word."""

    ANSWER = "answer"
    #: It scores, as a bonus word unless the list makes it an answer.
    ALLOWED = "allowed"
    #: It scores, and is never an answer. Only the host can say this.
    BONUS = "bonus"
    BLOCKED = "blocked"
    SUGGESTED = "suggested"


@dataclass(frozen=True)
class HouseWords:
    """Words, each with the status that overrules the list."""

    statuses: Mapping[str, WordStatus] = field(default_factory=dict)

    def under(self, changes: Mapping[str, str]) -> "HouseWords":
        """Return these allowed and blocked words with a server's own changes laid over them.

        A word that has only been suggested changes nothing.
        """
        merged = dict(self.statuses)
        for word, status in changes.items():
            only_allows = status == WordStatus.ALLOWED and word in self.accepted
            if status != WordStatus.SUGGESTED and not only_allows:
                merged[word] = WordStatus(status)
        return HouseWords(merged)

    @cached_property
    def accepted(self) -> frozenset[str]:
        """The words that score even if a puzzle lacks them."""
        return self._words_with(WordStatus.ANSWER, WordStatus.ALLOWED, WordStatus.BONUS)

    @cached_property
    def blocked(self) -> frozenset[str]:
        """The words that never score."""
        return self._words_with(WordStatus.BLOCKED)

    def is_answer(self, word: str, words: Lexicon) -> bool:
        """Say whether a word is a required answer in any puzzle whose letters it fits.

        The host's or the server's ruling on the word decides, and without one the word list does.
        """
        if (status := self.statuses.get(word, WordStatus.ALLOWED)) is not WordStatus.ALLOWED:
            return status is WordStatus.ANSWER
        return word in words and not words.is_marked(word)

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        """Return a puzzle with the host's and the server's word changes applied to its words."""
        letters, center = set(puzzle.honeycomb), puzzle.honeycomb[0]
        added = {
            w for w in self._words_with(WordStatus.ANSWER) if center in w and set(w) <= letters
        }
        answers = (puzzle.answers | added) - self._words_with(WordStatus.BONUS, WordStatus.BLOCKED)
        bonus = (puzzle.answers | puzzle.bonus) - answers - self.blocked
        return Puzzle(puzzle.honeycomb, answers, bonus)

    def restoring(self, unblocked: Iterable[str], puzzle: Puzzle, words: Lexicon) -> Puzzle:
        """Return a puzzle with words put back that were blocked when it was made and no longer are.

        Only those of `unblocked` are added that are in the word list and fit the puzzle's letters.
        """
        letters, center = set(puzzle.honeycomb), puzzle.honeycomb[0]
        lacking = {
            word
            for word in set(unblocked) - puzzle.answers - puzzle.bonus
            if word in words and could_score(word) and center in word and set(word) <= letters
        }
        answers = {word for word in lacking if self.is_answer(word, words)}
        return Puzzle(puzzle.honeycomb, puzzle.answers | answers, puzzle.bonus | lacking - answers)

    def _words_with(self, *wanted: WordStatus) -> frozenset[str]:
        """Return the words that the host or a server has given any of these statuses."""
        return frozenset(word for word, status in self.statuses.items() if status in wanted)


NO_CHANGES = HouseWords()


def could_score(word: str) -> bool:
    """Say whether a word could ever score in a Bee: it fits some honeycomb, and is no slur."""
    fits = SHORTEST_WORD <= len(word) <= LONGEST_WORD and len(set(word)) <= HONEYCOMB_LETTERS
    return fits and word not in blocked_words()
