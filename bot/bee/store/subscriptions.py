"""The SQL for who has asked to be sent a server's dailies, and who has been sent today's."""

from datetime import date

from bot.bee.rules.model import OwedDaily
from bot.bee.store.games import IS_RUNNING
from bot.core.database import Sql


async def add(sql: Sql, server_id: int, player_id: int, channel_id: int) -> None:
    """Have a server's dailies sent to a player's DM, starting with the next to be posted."""
    await sql.run(
        """INSERT OR REPLACE INTO subscriptions
           SELECT server_id, ?, ?, max(day) FROM games WHERE server_id = ?""",
        player_id,
        channel_id,
        server_id,
    )


async def remove(sql: Sql, player_id: int, server_id: int | None) -> None:
    """Send a player no more dailies from a server, or with None from any."""
    await sql.run(
        "DELETE FROM subscriptions WHERE player_id = ? AND server_id = coalesce(?, server_id)",
        player_id,
        server_id,
    )


async def servers_of(sql: Sql, player_id: int) -> set[int]:
    """Return the ids of the servers whose dailies a player is sent."""
    statement = "SELECT server_id FROM subscriptions WHERE player_id = ?"
    return set(await sql.column(statement, player_id))


async def owed(sql: Sql) -> list[OwedDaily]:
    """Return each running solo daily once for every subscriber who has yet to be sent it."""
    rows = await sql.run(
        f"""SELECT server_id, game_id, opened_id, subscriptions.player_id, subscriptions.channel_id
           FROM subscriptions JOIN games USING (server_id)
           JOIN venues ON game_id = games.id AND venues.player_id = 0
           WHERE {IS_RUNNING} AND mode = 'solo'
           AND day IS NOT NULL AND sent_day IS NOT day ORDER BY game_id"""
    )
    return [OwedDaily(*row) for row in rows]


async def mark_sent(sql: Sql, server_id: int, day: date | None, player_id: int | None) -> bool:
    """Store that a subscriber has been sent a server's daily for a date.

    A `player_id` of None means all of its subscribers. Return False if there is no such subscriber.
    """
    marked = await sql.run(
        """UPDATE subscriptions SET sent_day = ?
           WHERE server_id = ? AND player_id = coalesce(?, player_id) RETURNING 1""",
        str(day),
        server_id,
        player_id,
    )
    return bool(marked)
