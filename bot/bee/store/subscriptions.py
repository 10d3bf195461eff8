"""Who has asked to be sent a server's daily puzzle."""

from collections.abc import Iterable

from bot.core.database import Sql


async def add(sql: Sql, server_ids: Iterable[int], player_id: int, channel_id: int) -> None:
    """Have some servers' dailies sent to a player's DM."""
    await sql.each(
        "INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?)",
        [(server_id, player_id, channel_id) for server_id in server_ids],
    )


async def remove(sql: Sql, player_id: int, server_id: int | None) -> None:
    """Send a player no more dailies from a server, or with None from any."""
    await sql.run(
        "DELETE FROM subscriptions WHERE player_id = ? AND server_id = coalesce(?, server_id)",
        *(player_id, server_id),
    )


async def servers_of(sql: Sql, player_id: int) -> set[int]:
    """The servers whose dailies a player is sent."""
    statement = "SELECT server_id FROM subscriptions WHERE player_id = ?"
    return set(await sql.column(statement, player_id))


async def of_server(sql: Sql, server_id: int) -> list[tuple[int, str, int]]:
    """Each subscriber's id, name and DM channel."""
    rows = await sql.run(
        """SELECT player_id, name, channel_id FROM subscriptions JOIN players
           ON players.server_id = subscriptions.server_id AND players.id = player_id
           WHERE subscriptions.server_id = ?""",
        server_id,
    )
    return [(player_id, name, channel_id) for player_id, name, channel_id in rows]
