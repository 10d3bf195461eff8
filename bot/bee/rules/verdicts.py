"""What each guessed word is worth, or why it is worth nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Puzzle
from bot.solver.bundled import blocked_words
from bot.solver.hive.honeycomb import SHORTEST_WORD, is_pangram, word_points


class Outcome(Enum):
    """The ways in which a guessed word can score or miss."""

    ANSWER = auto()
    PANGRAM = auto()
    BONUS = auto()
    ALREADY_FOUND = auto()
    NO_CENTER = auto()
    WRONG_LETTERS = auto()
    TOO_SHORT = auto()
    UNKNOWN = auto()
    BLOCKED = auto()
    TOO_LATE = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    """The ruling on a word. `letters` are those at fault; `earlier` is the find it repeats."""

    word: str
    outcome: Outcome
    points: int = 0
    letters: str = ""
    earlier: Find | None = None

    @property
    def is_bonus_pangram(self) -> bool:
        """Whether the word scored as a bonus word, and uses all seven letters."""
        return self.outcome is Outcome.BONUS and is_pangram(self.word)


def judge(word: str, puzzle: Puzzle, found: Mapping[str, Find], house: HouseWords) -> Verdict:
    """Decide what a guessed word scores, or why it scores nothing, given the words `found`."""
    if word not in puzzle.answers and (word in blocked_words() or word in house.blocked):
        return Verdict(word, Outcome.BLOCKED)
    if strays := "".join(dict.fromkeys(char for char in word if char not in puzzle.honeycomb)):
        return Verdict(word, Outcome.WRONG_LETTERS, letters=strays)
    if len(word) < SHORTEST_WORD:
        return Verdict(word, Outcome.TOO_SHORT)
    if puzzle.honeycomb[0] not in word:
        return Verdict(word, Outcome.NO_CENTER, letters=puzzle.honeycomb[0])
    if word in found:
        return Verdict(word, Outcome.ALREADY_FOUND, earlier=found[word])
    if word in puzzle.answers:
        return Verdict(
            word, Outcome.PANGRAM if is_pangram(word) else Outcome.ANSWER, word_points(word)
        )
    if word in puzzle.bonus or word in house.accepted:
        return Verdict(word, Outcome.BONUS, word_points(word))
    return Verdict(word, Outcome.UNKNOWN)
