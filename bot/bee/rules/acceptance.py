"""Whether a word would score in a Spelling Bee whose honeycomb it fits."""

from enum import Enum

from bot.bee.rules.house import HouseWords
from bot.solver import Lexicon
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, SHORTEST_WORD


class Acceptance(Enum):
    """How the Bee takes a word. Each value is the answer to "Is it a word?" and its reason."""

    ANSWER = "yes", ""
    BONUS = "yes", "as a bonus word"
    TOO_SHORT = "no", f"under {SHORTEST_WORD} letters"
    TOO_VARIED = "no", f"over {HONEYCOMB_LETTERS} different letters"
    BLOCKED = "no", "blocked here"
    UNKNOWN = "no", ""

    def __init__(self, answer: str, reason: str) -> None:
        self.answer, self.reason = answer, reason


def acceptance(word: str, house: HouseWords) -> Acceptance:
    """Say whether an upper-case word would be an answer or a bonus word in a Bee, or why not.

    `house` has the words that the host or a server has allowed or blocked.
    """
    standard = Lexicon.standard()
    if len(word) < SHORTEST_WORD:
        return Acceptance.TOO_SHORT
    if len(set(word)) > HONEYCOMB_LETTERS:
        return Acceptance.TOO_VARIED
    if word in house.blocked:
        return Acceptance.BLOCKED
    if house.is_answer(word, standard):
        return Acceptance.ANSWER
    return Acceptance.BONUS if word in standard or word in house.accepted else Acceptance.UNKNOWN
