"""The named word lists, each loaded on first use."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from bot.environment import EnableSource
from bot.solver import InputError, Lexicon
from bot.words.enable import load_enable
from bot.words.labels import listed_game
from bot.words.tiles import build_tile_list

LIST_NAMES = ("standard", "enable", "tiles")
#: This name means ENABLE where it is installed, and for `standard` where it is not.
RIDDLE = "riddle"

#: Gives the word list of the game with a name, for work that finds out its game as it goes.
WordsOfGame = Callable[[str], Lexicon]


class Library:
    """The word lists `standard`, `enable` and `tiles`, each loaded when it is first asked for.

    `tiles` is a different list in each game.
    """

    def __init__(self, source: EnableSource) -> None:
        self._source = source
        self._tile_lists: dict[str, Lexicon] = {}

    @cached_property
    def _enable_or_why_not(self) -> Lexicon | str:
        """The ENABLE word list, or else the message that says why it could not be loaded."""
        try:
            return load_enable(self._source)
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
        """Return the words that a tile game accepts. Those that are only probable are marked."""
        game = listed_game(game)
        if game not in self._tile_lists:
            self._tile_lists[game] = build_tile_list(game, self.enable)
        return self._tile_lists[game]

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

    def holding(self, word: str) -> list[str]:
        """Return the names of the installed word lists that contain a word."""
        lists = [Lexicon.standard()]
        if self.enable:
            lists += [self.enable, self.tiles("wwf")]
        return [words.name for words in lists if word in words]

    def credit(self, words: Lexicon, asked_for: str = "") -> str:
        """Write the line that says which word list a result used, and if ENABLE was missing."""
        stands_in = words.name == "standard" and self.enable is None
        if stands_in and asked_for == RIDDLE:
            return "List: standard. Without ENABLE, these are not the riddle's figures"
        if stands_in:
            return "List: standard (ENABLE is not installed)"
        return f"List: {words.name}"


def library_at(source: EnableSource) -> Library:
    """Return the word lists, which are kept between requests until ENABLE's file changes."""
    written_at = source.path.stat().st_mtime if source.path.exists() else None
    return _cached_library(source, written_at)


@lru_cache(maxsize=1)
def _cached_library(source: EnableSource, written_at: float | None) -> Library:
    """Make a Library and keep it. `written_at` only makes a changed file miss the cache."""
    return Library(source)


def mark_meaning(words: Lexicon) -> str:
    """Return why this list flags some words as doubtful: `rare`, or `only probably valid`."""
    return "rare" if words is Lexicon.standard() else "only probably valid"
