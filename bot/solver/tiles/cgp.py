"""CGP, the one-line format for a position that Macondo and Woogles write.

It has the rows, the racks, the scores, a count of scoreless turns, and then options. Slashes part
the rows, and a number stands for that many empty squares:

    15/15/15/15/15/15/15/5HONEY5/15/15/15/15/15/15/15 ADLLSU?/ 0/22 0 bdn CrosswordGame;
"""

import re
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.games import TileGame, tile_game, tile_games

_ROWS = re.compile(r"(?<!\S)(?:[^\s/.]{1,45}/){10,20}[^\s/.]{1,45}(?!\S)")
_FIELDS = re.compile(r"(?:([^\s/]*)/(\S*)(?: (-?[0-9]{1,4})/(-?[0-9]{1,4})(?: [0-9]+)?)?)?(.*)")
_SCRABBLE = "CrosswordGame"
#: An option of our own, for a position whose player is not the one to move.
_SECOND = "me 2;"
_OTHER_LANGUAGES = re.compile(r"FRA|ODS|RD[0-9]|OSPS|NSF|DISC|FILE|DSW", re.IGNORECASE)


class Cgp(NamedTuple):
    """A position that was read from CGP. The rack and the first score are the user's own."""

    rows: list[str]
    rack: str
    scores: tuple[int, int] | None
    game: TileGame | None
    is_my_turn: bool


def read_cgp(text: str) -> Cgp | None:
    """Parse a CGP position, or return None if the text is not CGP.

    Several positions, or one of an unknown board, language or variant, raise InputError.
    """
    text = " ".join(re.sub("[`\"'“”]", " ", text).split())
    found = _ROWS.search(text)
    if found is None or not re.search("[0-9]", found[0]) or re.search("[-_]", found[0]):
        return None
    if _ROWS.search(text, found.end()):
        raise InputError("That has several CGP positions. Give me one.")
    rows = [re.sub("[0-9]{1,2}", lambda run: "." * int(run[0]), r) for r in found[0].split("/")]
    rack, other_rack, mine, theirs, rest = _FIELDS.findall(text[found.end() :].strip())[0]
    options = dict(re.findall(r"(\w+) ([^;]*[^; ])", rest))
    check_variant(options.get("ld"), options.get("lex"), options.get("var"))
    if _SECOND in rest:
        rack, mine, theirs = other_rack, theirs, mine
    scores = (int(mine), int(theirs)) if mine else None
    game = _game_of_board_name(options["bdn"]) if "bdn" in options else None
    return Cgp(rows, rack, scores, game, _SECOND not in rest)


def check_variant(tiles: str | None, lexicon: str | None, variant: str | None) -> None:
    """Raise InputError if a file's tiles or word list are not English, or its rules not classic."""
    if tiles and not tiles.lower().startswith("english"):
        raise InputError(f"That game has {quoted(tiles)} tiles. I know English ones.")
    if lexicon and _OTHER_LANGUAGES.match(lexicon):
        raise InputError(f"That game uses {quoted(lexicon)}. I know only English words.")
    if variant and variant.lower() != "classic":
        raise InputError(f"That game is of the variant {quoted(variant)}, which I don't know.")


def write_cgp(
    game: TileGame,
    rows: tuple[str, ...],
    rack: str,
    scores: tuple[int, int] | None,
    *,
    is_my_turn: bool = True,
) -> str:
    """Write a position as one line of CGP that names its game.

    CGP cannot say that the score is unknown, so None is written as 0/0.
    """
    tiles = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    mine, theirs = scores or (0, 0)
    name = _SCRABBLE if game.name == "scrabble" else game.name
    options = f"bb {game.all_tiles_bonus}; bdn {name};"
    if is_my_turn:
        return f"{tiles} {rack}/ {mine}/{theirs} 0 {options}"
    return f"{tiles} /{rack} {theirs}/{mine} 0 {options} {_SECOND}"


def _game_of_board_name(name: str) -> TileGame:
    """Return the game that CGP's `bdn` option names, or raise InputError if it is unknown."""
    if name.lower() == _SCRABBLE.lower():
        return tile_game("scrabble")
    if name.lower() not in tile_games():
        raise InputError(f"That position is on the board {quoted(name)}, which I don't know.")
    return tile_game(name)
