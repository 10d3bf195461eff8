"""The daily puzzles that servers have had."""

from datetime import date

from bot.bee.rules.model import Game
from bot.bee.store.games import GAMES, game_from
from bot.core.database import Sql


async def dates(sql: Sql, server_id: int, since: date) -> set[date]:
    """The dates, from one on, for which a server has had a daily puzzle."""
    days = await sql.column(
        "SELECT day FROM games WHERE server_id = ? AND day >= ?", server_id, since.isoformat()
    )
    return set(map(date.fromisoformat, days))


async def played(
    sql: Sql, server_id: int, until: date, started_since: int = 0
) -> list[tuple[date, bool]]:
    """A server's dailies up to a date, newest first, each with whether it has a find."""
    rows = await sql.run(
        """SELECT day, EXISTS (SELECT 1 FROM finds WHERE game_id = games.id) FROM games
           WHERE server_id = ? AND day <= ? AND started_at >= ? ORDER BY day DESC""",
        *(server_id, until.isoformat(), started_since),
    )
    return [(date.fromisoformat(day), bool(has_find)) for day, has_find in rows]


async def over(sql: Sql, server_id: int, player_id: int) -> list[Game]:
    """A server's dailies that are over, newest first. In a DM, those of the player's servers.

    Of several for one date, any that the player had a find in come last.
    """
    rows = await sql.run(
        f"""{GAMES} WHERE day IS NOT NULL AND ended_at IS NOT NULL
            AND server_id IN (SELECT ? UNION SELECT server_id FROM players WHERE id = ? AND id = ?)
            ORDER BY day DESC,
                     EXISTS (SELECT 1 FROM finds WHERE game_id = games.id AND player_id = ?)""",
        *(server_id, player_id, server_id, player_id),
    )
    return list(map(game_from, rows))


async def words_found(sql: Sql, daily: Game, player_id: int) -> list[str]:
    """The words that a player found in a daily, in any server."""
    return await sql.column(
        """SELECT DISTINCT word FROM players JOIN games USING (server_id)
           JOIN finds ON game_id = games.id AND player_id = players.id
           WHERE players.id = ? AND games.day = ? AND difficulty = ? ORDER BY found_at""",
        *(player_id, str(daily.day), daily.difficulty),
    )


async def running_honeycombs(sql: Sql, since: date) -> list[str]:
    """The honeycombs of the dailies, from a date on, that some server is still playing."""
    return await sql.column(
        """SELECT honeycomb FROM dailies WHERE day >= ? AND EXISTS (
               SELECT 1 FROM games WHERE NOT revealed AND ended_at IS NULL
               AND games.day = dailies.day AND games.difficulty = dailies.difficulty)""",
        since.isoformat(),
    )
