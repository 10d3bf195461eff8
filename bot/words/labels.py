"""The bundled labels that say which words each tile game accepts.

The files in data/words/tiles have a line for each word, such as `di sure no no`. The three labels
are for Words With Friends, Scrabble and Crossplay, in that order.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache

from bot.solver.bundled import DATA
from bot.solver.tiles.games import tile_game

#: The games that have a word list of their own, in the order of the files' columns.
LISTED_GAMES = ("wwf", "scrabble", "crossplay")
#: Words of up to this many letters have been judged one by one.
LONGEST_LABELLED = 8
_BORROWED_LISTS = {"wwf_fast": "wwf"}


class Label(StrEnum):
    """How likely a game is to accept a word."""

    SURE = auto()
    PROBABLE = auto()
    NO = auto()


def listed_game(game: str) -> str:
    """Return the name of the game whose word list a game uses, which is usually its own."""
    name = tile_game(game).name
    return _BORROWED_LISTS.get(name, name)


@cache
def tile_labels(game: str) -> Mapping[str, Label]:
    """Map each word in the bundled labels to whether a game surely, probably or never takes it.

    The words are in upper case.
    """
    column = 1 + LISTED_GAMES.index(listed_game(game))
    by_text = {label.value: label for label in Label}
    labels = {}
    for path in sorted((DATA / "words" / "tiles").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if fields := line.partition("#")[0].split():
                labels[fields[0].upper()] = by_text[fields[column]]
    return labels


def words_of_any_game() -> frozenset[str]:
    """Return the labelled words that at least one game surely or probably accepts."""
    return frozenset(
        word
        for game in LISTED_GAMES
        for word, label in tile_labels(game).items()
        if label is not Label.NO
    )
