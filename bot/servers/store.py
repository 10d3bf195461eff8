"""Servers: their settings, their membership, and the problems that they have been told about."""

from bot.core.database import Sql
from bot.servers.settings import Server


async def get(sql: Sql, server_id: int) -> Server:
    """A server's settings, or the defaults."""
    row = await sql.one("SELECT timezone, rack_allowed FROM servers WHERE id = ?", server_id)
    return Server(server_id, row[0], bool(row[1])) if row else Server(server_id)


async def ensure(sql: Sql, server_id: int, *, in_dm: bool = False) -> None:
    """Give a server a row, for others to refer to."""
    await sql.run("INSERT OR IGNORE INTO servers (id, in_dm) VALUES (?, ?)", server_id, in_dm)


async def set_timezone(sql: Sql, server_id: int, timezone: str) -> None:
    """Store a server's time zone."""
    await ensure(sql, server_id)
    await sql.run("UPDATE servers SET timezone = ? WHERE id = ?", timezone, server_id)


async def set_name(sql: Sql, server_id: int, name: str) -> None:
    """Store what a server is called."""
    await sql.run("UPDATE servers SET name = ? WHERE id = ?", name, server_id)


async def allow_rack(sql: Sql, server_id: int, allowed: bool) -> None:
    """Store whether /rack works in a server."""
    await ensure(sql, server_id)
    await sql.run("UPDATE servers SET rack_allowed = ? WHERE id = ?", allowed, server_id)


async def erase(sql: Sql, server_id: int) -> None:
    """Delete a server, and every row that refers to it."""
    await sql.run("DELETE FROM servers WHERE id = ?", server_id)


async def add_notice(sql: Sql, server_id: int, channel_id: int, problem: str) -> bool:
    """Record a problem, and say whether it is news."""
    await ensure(sql, server_id)
    added = await sql.run(
        "INSERT OR IGNORE INTO notices VALUES (?, ?, ?) RETURNING 1", server_id, channel_id, problem
    )
    return bool(added)


async def notices(sql: Sql, server_id: int) -> list[tuple[int, str]]:
    """The channel and problem of each notice that a server has had."""
    rows = await sql.run("SELECT channel_id, problem FROM notices WHERE server_id = ?", server_id)
    return [(channel_id, problem) for channel_id, problem in rows]


async def drop_notice(sql: Sql, server_id: int, channel_id: int, problem: str) -> None:
    """Forget that a problem was reported."""
    await sql.run(
        "DELETE FROM notices WHERE server_id = ? AND channel_id = ? AND problem = ?",
        server_id,
        channel_id,
        problem,
    )


async def departures(sql: Sql) -> dict[int, int | None]:
    """Every server but the DMs, with the time at which the bot was removed from it, if it was."""
    return {
        row[0]: row[1] for row in await sql.run("SELECT id, left_at FROM servers WHERE NOT in_dm")
    }


async def set_left(sql: Sql, server_ids: list[int], left_at: int | None) -> None:
    """Record that the bot has been removed from servers, or with None that it is back."""
    await sql.each(
        "UPDATE servers SET left_at = ? WHERE id = ?", [(left_at, id_) for id_ in server_ids]
    )
