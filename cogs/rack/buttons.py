"""A search, packed into the id of the button that turns its page."""

from enum import StrEnum, auto

from bot.solver import InputError
from bot.solver.racks.query import RackQuery
from cogs.ui.controls import STALE

#: Old buttons hold a place in each of these, so new entries go at the end.
GAMES = ("wwf", "wwf_fast", "scrabble", "crossplay")
SORTS = ("points", "length")


class Act(StrEnum):
    """The controls."""

    RACK = auto()


def pack(query: RackQuery) -> str:
    """A tidied query, short enough for a button's id."""
    game, sort = GAMES.index(query.game), SORTS.index(query.sort)
    flags = f"{game}{sort}{query.exact:d}{query.length or 0}"
    return ",".join(
        [flags, query.tiles, query.board, query.pattern, query.starts, query.ends, query.contains]
    )


def unpack(packed: str) -> RackQuery:
    """The query that `pack` wrote."""
    try:
        flags, tiles, board, pattern, starts, ends, contains = packed.split(",")
        game, sort = GAMES[int(flags[0])], SORTS[int(flags[1])]
        length, exact = int(flags[3:]) or None, flags[2] == "1"
    except (ValueError, IndexError):
        raise InputError(STALE) from None
    return RackQuery(
        tiles, game, board, pattern, starts, ends, contains, length, exact, sort
    ).tidied()
