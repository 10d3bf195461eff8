"""The words that the lower levels know, and those that no level plays."""

from functools import cache

import numpy as np

from bot.solver import Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.words.lexicon import EVERYDAY_SIZE, UNWELCOME_SIZE


def everyday_words(words: Lexicon) -> Lexicon:
    """Return those words of a game's list that nearly every adult knows, each with its size."""
    standard = Lexicon.standard()
    everyday = standard.select(standard.sizes <= EVERYDAY_SIZE)
    return everyday.select(np.isin(everyday.words, words.words, assume_unique=True))


@cache
def offensive_words() -> frozenset[str]:
    """Return the slurs, and the crude words that the standard list labels as unwelcome."""
    standard = Lexicon.standard()
    return blocked_words().union(standard.spelled(standard.sizes == UNWELCOME_SIZE))
