"""Read the word list that a host has given for a tile game, which replaces the bundled one."""

from pathlib import Path

from bot.environment import ConfigError, ListSources
from bot.solver import InputError, Lexicon
from bot.solver.tiles.games import tile_game
from bot.words.labels import LISTED_GAMES


def load_host_list(game: str, path: Path) -> Lexicon:
    """Read a host's word list for a game, or raise a ConfigError that names the file and cause."""
    try:
        return Lexicon.from_file(path, "tiles")
    except InputError as error:
        raise ConfigError(f"{path}, the word list for {tile_game(game).title}: {error}") from None


def check_host_lists(sources: ListSources) -> None:
    """Raise ConfigError if any word list that the host has given can't be read."""
    for game in LISTED_GAMES:
        if path := sources.host_list(game):
            load_host_list(game, path)
