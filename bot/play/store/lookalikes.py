"""The SQL that finds the few running games which a board may be, among any number of them."""

import json
from collections.abc import Iterable

from bot.core.database import Sql

#: Many games can share an opening. The right one shares more, so it is among the first few.
_MOST_CANDIDATES = 10


async def with_moves(sql: Sql, moves: Iterable[tuple[str, str]]) -> list[int]:
    """Return the ids of the running games of two people that have the most of these moves.

    Each move is a word in upper case with its start.
    """
    return await sql.column(
        """SELECT game_id FROM json_each(?) AS move
           CROSS JOIN tile_turns ON upper(word) = json_extract(move.value, '$[0]')
                                AND start = json_extract(move.value, '$[1]')
           CROSS JOIN tile_games ON tile_games.id = game_id
           WHERE phase = 'running' AND level IS NULL
           GROUP BY game_id ORDER BY sum(length(word)) DESC LIMIT ?""",
        json.dumps(sorted(set(moves))),
        _MOST_CANDIDATES,
    )
