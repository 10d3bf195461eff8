"""The SQL for servers, for the notices that they have had, and for players' deletions."""

from bot.core.database import Sql
from bot.servers.deletions import Deletion
from bot.servers.settings import Server


async def get(sql: Sql, server_id: int) -> Server:
    """Return a server's general settings, or the defaults if it has stored none."""
    statement = "SELECT timezone, rack_allowed, posts_position FROM servers WHERE id = ?"
    row = await sql.one(statement, server_id)
    return Server(server_id, row[0], bool(row[1]), bool(row[2])) if row else Server(server_id)


async def ensure(sql: Sql, server_id: int, *, in_dm: bool = False) -> None:
    """Give a server a row in the database if it has none.

    With `in_dm`, the id is a player's, and the row stands in as the server of their DM's games.
    """
    await sql.run("INSERT OR IGNORE INTO servers (id, in_dm) VALUES (?, ?)", server_id, in_dm)


async def set_timezone(sql: Sql, server_id: int, timezone: str) -> None:
    """Store a server's time zone."""
    await ensure(sql, server_id)
    await sql.run("UPDATE servers SET timezone = ? WHERE id = ?", timezone, server_id)


async def set_name(sql: Sql, server_id: int, name: str) -> None:
    """Store what a server is called, for showing in DMs."""
    await sql.run("UPDATE servers SET name = ? WHERE id = ?", name, server_id)


async def name_of(sql: Sql, server_id: int) -> str | None:
    """Return what a server is called, or None if nobody has brought its game to a DM."""
    name: str | None = await sql.value("SELECT name FROM servers WHERE id = ?", server_id)
    return name


async def allow_rack(sql: Sql, server_id: int, allowed: bool) -> None:
    """Store whether /rack works in a server."""
    await ensure(sql, server_id)
    await sql.run("UPDATE servers SET rack_allowed = ? WHERE id = ?", allowed, server_id)


async def set_posts_position(sql: Sql, server_id: int, is_posted: bool) -> None:
    """Store whether the day's tile-game puzzle is posted under a server's daily Bee."""
    await ensure(sql, server_id)
    await sql.run("UPDATE servers SET posts_position = ? WHERE id = ?", is_posted, server_id)


async def erase(sql: Sql, server_id: int) -> None:
    """Delete a server, and every row that refers to it."""
    await sql.run("DELETE FROM servers WHERE id = ?", server_id)


async def add_notice(sql: Sql, server_id: int, channel_id: int, problem: str) -> bool:
    """Store that a server is told of a problem in a channel. Return False if it was already."""
    await ensure(sql, server_id)
    added = await sql.run(
        "INSERT OR IGNORE INTO notices VALUES (?, ?, ?) RETURNING 1", server_id, channel_id, problem
    )
    return bool(added)


async def notices(sql: Sql, server_id: int) -> list[tuple[int, str]]:
    """Return the channel's id and the problem, for each problem that a server has been told of."""
    rows = await sql.run("SELECT channel_id, problem FROM notices WHERE server_id = ?", server_id)
    return [(channel_id, problem) for channel_id, problem in rows]


async def drop_notice(sql: Sql, server_id: int, channel_id: int, problem: str) -> None:
    """Delete the record that a server was told of a problem in a channel."""
    await sql.run(
        "DELETE FROM notices WHERE server_id = ? AND channel_id = ? AND problem = ?",
        server_id,
        channel_id,
        problem,
    )


async def departures(sql: Sql) -> dict[int, int | None]:
    """Map each server's id to the time at which it removed the bot, or to None if it has not."""
    rows = await sql.run("SELECT id, left_at FROM servers WHERE NOT in_dm")
    return {row["id"]: row["left_at"] for row in rows}


async def set_left(sql: Sql, server_ids: list[int], left_at: int | None) -> None:
    """Store when the bot was removed from some servers, or with None that it is back in them."""
    await sql.each(
        "UPDATE servers SET left_at = ? WHERE id = ?", [(left_at, id_) for id_ in server_ids]
    )


async def add_deletion(sql: Sql, deletion: Deletion) -> None:
    """Store that a player's use of /forgetme has been carried out in this database."""
    await sql.run("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", *deletion)


async def deletions_after(sql: Sql, discord_id: int) -> set[Deletion]:
    """Return the uses of /forgetme that came after the moment at which a Discord id was made."""
    rows = await sql.run("SELECT * FROM deletions WHERE press_id > ?", discord_id)
    return {Deletion(*row) for row in rows}


async def known_players(sql: Sql) -> set[int]:
    """Return the id of every person about whom any feature has stored anything.

    It reads every column named `player_id`, and the three that hold a person's id by another name.
    """
    queries = [
        "SELECT id FROM players",
        "SELECT id FROM servers WHERE in_dm",
        "SELECT starter_id FROM games",
    ]
    tables = await sql.column(
        """SELECT tables.name
           FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND columns.name = 'player_id'"""
    )
    queries += [f"SELECT player_id FROM {table}" for table in tables]
    return {id_ for id_ in await sql.column(" UNION ".join(queries)) if id_}
