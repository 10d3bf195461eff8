"""Build the word list of one tile game.

ENABLE is the base, and its words are sure. A word's label overrules ENABLE: it adds the word, marks
it as only probable, or takes it out. A modern word that is too long to have a label comes from the
standard list, and is marked.
"""

from bot.solver import Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.words.lexicon import ANSWER_SIZE
from bot.words.labels import LONGEST_LABELLED, Label, tile_labels


def build_tile_list(game: str, enable: Lexicon | None) -> Lexicon:
    """Return the words that a game is thought to accept, with those that are not sure marked.

    Without ENABLE, the base is the standard list, whose rare words are marked.
    """
    base = _with_long_modern_words(enable) if enable else Lexicon.standard()
    labels = tile_labels(game)
    accepted = Lexicon.from_words(word for word in labels if labels[word] is not Label.NO)
    probable = accepted.among(word for word in labels if labels[word] is Label.PROBABLE)
    unlabelled = base.select(~base.among(labels))
    merged = unlabelled.extended(accepted.marking(probable), "tiles" if enable else "standard")
    return without_slurs(merged)


def without_slurs(words: Lexicon) -> Lexicon:
    """Return a word list without the words that the bot never shows."""
    return words.select(~words.among(blocked_words()))


def _with_long_modern_words(enable: Lexicon) -> Lexicon:
    """Return ENABLE plus the Bee's answers of nine letters or more, added as only probable."""
    standard = Lexicon.standard()
    is_added = (standard.sizes <= ANSWER_SIZE) & (standard.lengths > LONGEST_LABELLED)
    return enable.extended(standard.marking(is_added).select(is_added), enable.name)
