"""The SQL that finds the running games which a board may be, among any number of them."""

import json
from collections.abc import Iterable

from bot.core.database import Sql
from bot.solver.tiles.board import Tiles


async def boards_with_moves(sql: Sql, moves: Iterable[tuple[str, str]]) -> list[Tiles]:
    """Return the board's tiles of every running game of two people that has one of these moves.

    Each move is a word in upper case with its start.
    """
    boards = await sql.column(
        """SELECT json_group_array(json(tiles)) FROM tile_turns WHERE game_id IN (
               SELECT game_id FROM json_each(?) AS move
               CROSS JOIN tile_turns ON upper(word) = json_extract(move.value, '$[0]')
                                    AND start = json_extract(move.value, '$[1]')
               CROSS JOIN tile_games ON tile_games.id = game_id
               WHERE phase = 'running' AND level IS NULL)
           GROUP BY game_id""",
        json.dumps(sorted(set(moves))),
    )
    return [
        {(row, column): tile for turn in json.loads(board) for row, column, tile in turn}
        for board in boards
    ]
