"""The words that the lower levels know, and those that no level plays."""

from functools import cache

import numpy as np

from bot.solver import Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.words.lexicon import EVERYDAY_SIZE, UNWELCOME_SIZE


def everyday_words(words: Lexicon) -> Lexicon:
    """Return those words of a game's list that nearly every adult knows, with how rare each is."""
    standard = Lexicon.standard()
    everyday = standard.select(standard.sizes <= EVERYDAY_SIZE)
    return everyday.select(np.isin(everyday.words, words.words, assume_unique=True))


@cache
def offensive_words() -> frozenset[str]:
    """Return the words that the bot never plays: slurs, and the standard list's crude words."""
    standard = Lexicon.standard()
    return blocked_words().union(standard.spelled(standard.sizes == UNWELCOME_SIZE))
