"""Which list a search is to use, as a value that can be sent to the worker process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.environment import ListSources
from bot.solver import Lexicon
from bot.solver.engine import keep_compiled_in
from bot.words.library import WordsOfGame, library_at, mark_meaning

T = TypeVar("T")


@dataclass(frozen=True)
class SearchResult(Generic[T]):
    """A search's result, with the notes to show about the word list that it used."""

    result: T
    credit: str
    mark_meaning: str
    #: What was left out of an attached file. It quotes the file, so only its sender may see it.
    skipped: tuple[str, ...]


@dataclass(frozen=True)
class ListChoice:
    """The word list to search: its name, or the bytes of an attached file, which are not kept."""

    sources: ListSources
    given: str | bytes
    #: The game whose list `tiles` means.
    game: str = "wwf"

    def search(self, job: Callable[[Lexicon], T]) -> SearchResult[T]:
        """Open the chosen word list, run `job` on it, and return the result with notes on the list.

        The notes say which list it was, why it flags some words, and what was skipped in a file.
        """
        keep_compiled_in(self.sources.enable.compiled)
        if isinstance(self.given, bytes):
            words, credit = Lexicon.from_bytes(self.given, "your file"), "List: your file"
        else:
            library = library_at(self.sources)
            words = library.named(self.given, self.game)
            credit = library.credit(self.given, self.game)
        return SearchResult(job(words), credit, mark_meaning(words), tuple(map(str, words.skipped)))


def with_tile_lists(sources: ListSources, job: Callable[[WordsOfGame], T]) -> T:
    """Run `job`, and give it a function that returns the word list of any tile game by name.

    It is for work that finds out its game as it goes, such as reading a screenshot.
    """
    keep_compiled_in(sources.enable.compiled)
    return job(library_at(sources).tiles)
