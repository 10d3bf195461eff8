"""The buttons that turn the pages of /rack, whose ids hold the whole search."""

from enum import StrEnum, auto

from bot.solver import InputError
from bot.solver.racks.query import RackQuery
from cogs.ui.controls import STALE


class RackControl(StrEnum):
    """The controls of /rack. RACK turns to another page of words."""

    RACK = auto()


def pack_query(query: RackQuery) -> str:
    """Write a tidied search as comma-separated text that is short enough for a button's id."""
    switches = ""
    if query.exact:
        switches += "x"
    if query.sort == "length":
        switches += "l"
    filters = [query.board, query.pattern, query.starts, query.ends, query.contains]
    return ",".join([query.tiles, query.game, *filters, str(query.length or ""), switches])


def unpack_query(packed: str) -> RackQuery:
    """Rebuild the search that `pack_query` wrote. Raise InputError for any other text."""
    try:
        tiles, game, board, pattern, starts, ends, contains, digits, switches = packed.split(",")
        length = int(digits) if digits else None
    except ValueError:
        raise InputError(STALE) from None
    exact = "x" in switches
    sort = "length" if "l" in switches else "points"
    query = RackQuery(tiles, game, board, pattern, starts, ends, contains, length, exact, sort)
    return query.tidied()
