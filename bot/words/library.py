"""The named word lists, each loaded on first use."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from bot.environment import ListSources
from bot.solver import InputError, Lexicon
from bot.words.enable import load_enable
from bot.words.hostlists import load_host_list
from bot.words.labels import LISTED_GAMES, listed_game
from bot.words.tiles import build_tile_list, without_slurs

LIST_NAMES = ("standard", "enable", "tiles")
#: The name of a list that is ENABLE where that is installed, and `standard` where it is not.
RIDDLE = "riddle"

#: Gives the word list of the game with a name, for work that finds out its game as it goes.
WordsOfGame = Callable[[str], Lexicon]


class Library:
    """The word lists `standard`, `enable` and `tiles`, each loaded when it is first asked for.

    `tiles` is a different list in each game.
    """

    def __init__(self, sources: ListSources) -> None:
        self._sources = sources
        self._tile_lists: dict[str, Lexicon] = {}

    @cached_property
    def _enable_or_why_not(self) -> Lexicon | str:
        """The ENABLE word list, or else the message that says why it could not be loaded."""
        try:
            return load_enable(self._sources.enable)
        except InputError as error:
            return str(error)

    @property
    def enable(self) -> Lexicon | None:
        """The ENABLE word list with nothing added or removed, or None if it is not installed."""
        found = self._enable_or_why_not
        return found if isinstance(found, Lexicon) else None

    @property
    def enable_problem(self) -> str:
        """The message that tells the host why ENABLE is unusable, or an empty text if it loads."""
        found = self._enable_or_why_not
        return found if isinstance(found, str) else ""

    def tiles(self, game: str) -> Lexicon:
        """Return the words that a tile game accepts. Those that are only probable are marked.

        If the host has given a list for the game, it is that one, which has no marks. A file of
        the host's that can't be read raises ConfigError.
        """
        game = listed_game(game)
        if game not in self._tile_lists:
            if path := self._sources.host_list(game):
                self._tile_lists[game] = without_slurs(load_host_list(game, path))
            else:
                self._tile_lists[game] = build_tile_list(game, self.enable)
        return self._tile_lists[game]

    def lacks_enable(self, game: str) -> bool:
        """Say whether a game's list is built on the standard one, because ENABLE is missing."""
        return self.tiles(game).name == "standard"

    def named(self, name: str, game: str = "wwf") -> Lexicon:
        """Return the word list called `standard`, `enable` or `riddle`, or a game's `tiles`.

        `riddle` means the ENABLE list if that is installed, and otherwise the standard one. Asking
        for `enable` when it is not installed raises InputError.
        """
        if name == RIDDLE:
            return self.enable or Lexicon.standard()
        if name == "enable":
            if self.enable is None:
                raise InputError("ENABLE isn't installed. The host can run: wordhive words fetch")
            return self.enable
        return self.tiles(game) if name == "tiles" else Lexicon.standard()

    def credit(self, name: str, game: str = "wwf") -> str:
        """Write the line that says which word list a name stood for, and if ENABLE was missing."""
        if name == "tiles" and self._sources.host_list(listed_game(game)):
            return "List: tiles (the host's own)"
        if self.enable:
            return f"List: {self.named(name, game).name}"
        if name == RIDDLE:
            return "List: standard. Without ENABLE, these are not the riddle's figures"
        return "List: standard (ENABLE is not installed)"


def library_at(sources: ListSources) -> Library:
    """Return the object that loads the word lists from these sources.

    The same one is returned until one of their files changes, so each list is loaded only once.
    """
    files = [sources.enable.path, *map(sources.host_list, LISTED_GAMES)]
    written_at = tuple(path.stat().st_mtime if path and path.exists() else None for path in files)
    return _cached_library(sources, written_at)


@lru_cache(maxsize=1)
def _cached_library(sources: ListSources, written_at: tuple[float | None, ...]) -> Library:
    """Make a Library and keep it. `written_at` only makes a changed file miss the cache."""
    return Library(sources)


def mark_meaning(words: Lexicon) -> str:
    """Return why this list flags some words as doubtful: `rare`, or `only probably valid`."""
    return "rare" if words is Lexicon.standard() else "only probably valid"
