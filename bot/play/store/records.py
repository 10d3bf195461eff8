"""The SQL for a player's stats in tile games, and for a server's export of them."""

from typing import Any

from bot.core.database import Sql

_SIDE_OF_TURN = "iif(number % 2, 'them', 'me')"
_IS_HINTED = """EXISTS (SELECT 1 FROM tile_hints AS hint
    WHERE hint.game_id = turn.game_id AND hint.number = turn.number)"""
# In a player's own DM the server's id is theirs, and then all of their games count.
_PLAYERS_GAMES = """tile_players AS own JOIN tile_games AS game
    ON game.id = own.game_id AND own.player_id = ?2 AND (game.server_id = ?1 OR ?1 = ?2)"""
_UNAIDED_TURNS = f"""{_PLAYERS_GAMES} JOIN tile_turns AS turn
    ON turn.game_id = game.id AND {_SIDE_OF_TURN} = own.side AND NOT {_IS_HINTED}"""


async def results(sql: Sql, server_id: int, player_id: int) -> list[Any]:
    """Return a player's wins, losses and ties in tile games, a row for each opponent or level.

    The most played come first. A person has the name that they had in the latest of those games.
    """
    return await sql.run(
        f"""SELECT level, other.name, max(game.id),
                   sum(winner IS own.side) AS won, sum(winner IS other.side) AS lost,
                   sum(winner IS NULL) AS tied,
                   sum(winner IS own.side AND game.id IN (SELECT game_id FROM tile_hints)) AS hinted
            FROM {_PLAYERS_GAMES}
            JOIN tile_players AS other ON other.game_id = game.id AND other.side != own.side
            WHERE phase = 'over' GROUP BY level, other.player_id ORDER BY count(*) DESC""",
        server_id,
        player_id,
    )


async def best_move(sql: Sql, server_id: int, player_id: int) -> tuple[str, int] | None:
    """Return the word and the points of a player's top move without a hint, if they have one."""
    row = await sql.one(
        f"""SELECT upper(word), points FROM {_UNAIDED_TURNS}
            WHERE word != '' ORDER BY points DESC, taken_at LIMIT 1""",
        server_id,
        player_id,
    )
    return (row[0], row[1]) if row else None


async def turn_totals(sql: Sql, server_id: int, player_id: int) -> tuple[int, int]:
    """Return how many turns a player has taken without a hint, and what they scored in all."""
    statement = f"SELECT count(*), coalesce(sum(points), 0) FROM {_UNAIDED_TURNS}"
    number, points = await sql.one(statement, server_id, player_id)
    return number, points


async def turns(sql: Sql, server_id: int, after_game: int, games: int) -> list[Any]:
    """Return the rows to export for up to `games` of a server's games after the id `after_game`.

    There is a row for each turn, and one for a game without any. No row has the seed, or a tile
    that is not on the board.
    """
    return await sql.run(
        f"""SELECT game.id AS game, rules, level, created_at, phase, ending,
                   first.player_id AS first_id, first.name AS first_name,
                   first.score AS first_score, second.player_id AS second_id,
                   second.name AS second_name, second.score AS second_score,
                   CASE winner WHEN 'me' THEN 'first' WHEN 'them' THEN 'second' END AS winner,
                   number + 1 AS turn,
                   CASE number % 2 WHEN 0 THEN 'first' WHEN 1 THEN 'second' END AS taken_by,
                   start, word, length(swap) AS tiles_swapped, points,
                   {_IS_HINTED} AS after_hint, taken_at
            FROM (SELECT * FROM tile_games
                  WHERE server_id = ? AND id > ? AND phase IN ('running', 'over')
                  ORDER BY id LIMIT ?) AS game
            JOIN tile_players AS first ON first.game_id = game.id AND first.side = 'me'
            JOIN tile_players AS second ON second.game_id = game.id AND second.side = 'them'
            LEFT JOIN tile_turns AS turn ON turn.game_id = game.id
            ORDER BY game.id, number""",
        server_id,
        after_game,
        games,
    )
