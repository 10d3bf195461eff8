"""Whether a tile game accepts a word, by its list and by what a player has seen their app do."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.solver import Lexicon


class Validity(StrEnum):
    """The answer to "Is it a word?" in one tile game."""

    YES = auto()
    PROBABLY = auto()
    NO = auto()


@dataclass(frozen=True)
class ListChanges:
    """The words that a player's app has refused or accepted in a game, overruling its list."""

    refused: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()

    def __contains__(self, word: str) -> bool:
        return word in self.refused or word in self.accepted

    def applied_to(self, words: Lexicon) -> Lexicon:
        """Return a word list without the refused words, and with the accepted ones unmarked."""
        accepted = Lexicon.from_words(word for word in self.accepted if word not in self.refused)
        unchanged = words.select(~words.among(self.refused + self.accepted))
        return unchanged.extended(accepted, words.name)


NO_LIST_CHANGES = ListChanges()


def validity(word: str, words: Lexicon, changes: ListChanges = NO_LIST_CHANGES) -> Validity:
    """Say whether an upper-case word is valid in the game that has this list."""
    if word in changes.refused:
        return Validity.NO
    if word in changes.accepted:
        return Validity.YES
    if word not in words:
        return Validity.NO
    return Validity.PROBABLY if words.is_marked(word) else Validity.YES
