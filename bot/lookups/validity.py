"""Whether a tile game accepts a word, by its list and by what a player has seen their app do."""

from enum import StrEnum, auto

from bot.advising.differences import AppWords
from bot.solver import Lexicon


class Validity(StrEnum):
    """The answer to "Is it a word?" in one tile game."""

    YES = auto()
    PROBABLY = auto()
    NO = auto()


NO_LIST_CHANGES = AppWords()


def with_changes(words: Lexicon, changes: AppWords) -> Lexicon:
    """Return a word list without the words that a player's app refuses, and with those it accepts.

    The accepted ones count as sure, even if the list had them as only probable.
    """
    accepted = Lexicon.from_words(word for word in changes.accepted if word not in changes.refused)
    unchanged = words.select(~words.among(changes.refused + changes.accepted))
    return unchanged.extended(accepted, words.name)


def validity(word: str, words: Lexicon, changes: AppWords = NO_LIST_CHANGES) -> Validity:
    """Say whether an upper-case word is valid in the game that has this list."""
    if word in changes.refused:
        return Validity.NO
    if word in changes.accepted:
        return Validity.YES
    if word not in words:
        return Validity.NO
    return Validity.PROBABLY if words.is_marked(word) else Validity.YES
