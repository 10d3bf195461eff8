"""The fields that CGP and GCG share, which name a game's board, tiles, word list and variant.

A field is honored, or refused by name, or said in a note to be unused. None is dropped silently.
"""

import re
from collections.abc import Sequence

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.games import TileGame, tile_game, tile_games

_SCRABBLE = "CrosswordGame"
_OTHER_LANGUAGES = re.compile(r"FRA|ODS|RD[0-9]|OSPS|NSF|DISC|FILE|DSW", re.IGNORECASE)
_MOST_NAMED = 6


def check_variant(tiles: str | None, lexicon: str | None, variant: str | None) -> None:
    """Raise InputError if a file's tiles or word list are not English, or its rules not classic."""
    if tiles and tiles.lower() != "english":
        raise InputError(f"That game has {quoted(tiles)} tiles. I know the usual English ones.")
    if lexicon and _OTHER_LANGUAGES.match(lexicon):
        raise InputError(f"That game uses {quoted(lexicon)}. I know only English words.")
    if variant and variant.lower() != "classic":
        raise InputError(f"That game is of the variant {quoted(variant)}, which I don't know.")


def board_name(game: TileGame) -> str:
    """Return the name that records give to a game's board."""
    return _SCRABBLE if game.name == "scrabble" else game.name


def game_of_board(name: str) -> TileGame:
    """Return the game whose board a record names, or raise InputError if it is unknown."""
    if name.lower() == _SCRABBLE.lower():
        return tile_game("scrabble")
    if name.lower() not in tile_games():
        raise InputError(f"That game is on the board {quoted(name)}, which I don't know.")
    return tile_game(name)


def agreed_game(asked: str | None, shown: TileGame | None) -> TileGame | None:
    """Return the game that the player asked for, or else the one that their board shows, or None.

    If both are known and they differ, this raises InputError.
    """
    if asked and shown and tile_game(asked) != shown:
        raise InputError(f"That is a {shown.title} board, not {tile_game(asked).title}.")
    return tile_game(asked) if asked else shown


def unused_notes(lexicon: str | None, fields: Sequence[str]) -> tuple[str, ...]:
    """Return sentences which tell the user that the bot ignores parts of their game file.

    Those are the word list that it names, `lexicon`, and its other `fields`.
    """
    notes = []
    if lexicon:
        notes.append(f"Its word list, {quoted(lexicon)}, is not used: the advice is from my own.")
    if fields:
        names = ", ".join(map(quoted, fields[:_MOST_NAMED]))
        if len(fields) > _MOST_NAMED:
            names += f" and {len(fields) - _MOST_NAMED} more"
        notes.append(f"Not used: {names}.")
    return tuple(notes)
