"""The SQL for a table's live messages, and for finding the tables that are owed something."""

from typing import NamedTuple

from bot.core.database import Sql
from bot.play.model import MessageKind
from bot.servers.settings import NO_SERVER


class TableRef(NamedTuple):
    """A table's id, with the id of its channel's server, which is 0 for a DM."""

    id: int
    server_id: int


async def place(sql: Sql, table_id: int, kind: MessageKind, channel_id: int, after_id: int) -> None:
    """Store that one of a table's messages is to be posted in a channel, wherever it was before."""
    await sql.run(
        """INSERT INTO tile_messages (game_id, kind, channel_id, after_id) VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (game_id, kind) DO UPDATE SET
               channel_id = ?3, after_id = ?4, message_id = NULL, owes_post = 1,
               version = version + 1""",
        table_id,
        kind,
        channel_id,
        after_id,
    )


async def mark_stale(sql: Sql, table_id: int, kind: MessageKind, *, repost: bool = False) -> None:
    """Store that a message is out of date, and with `repost` that a new copy of it is due."""
    await sql.run(
        """UPDATE tile_messages SET version = version + 1, owes_post = owes_post OR ?
           WHERE game_id = ? AND kind = ?""",
        repost,
        table_id,
        kind,
    )


async def set_posted(sql: Sql, table_id: int, kind: MessageKind, message_id: int) -> None:
    """Store the id of a message's newest copy."""
    await sql.run(
        "UPDATE tile_messages SET message_id = ?, owes_post = 0 WHERE game_id = ? AND kind = ?",
        message_id,
        table_id,
        kind,
    )


async def mark_shown(sql: Sql, table_id: int, kind: MessageKind, version: int) -> None:
    """Store that a message is up to date as of a version."""
    await sql.run(
        """UPDATE tile_messages SET shown_version = max(shown_version, ?)
           WHERE game_id = ? AND kind = ?""",
        version,
        table_id,
        kind,
    )


async def stale(sql: Sql, since: int) -> dict[TableRef, int]:
    """Map each table with a stale message to a number that rises whenever it changes.

    A table that ended before `since` is left out.
    """
    rows = await sql.run(
        """SELECT game_id, server_id, in_dm, sum(version) FROM tile_messages
           JOIN tile_games ON tile_games.id = game_id JOIN servers ON servers.id = server_id
           WHERE shown_version < version AND (phase IN ('invited', 'running') OR changed_at > ?)
           GROUP BY game_id""",
        since,
    )
    return {
        TableRef(table_id, NO_SERVER if in_dm else server_id): version
        for table_id, server_id, in_dm, version in rows
    }


async def waiting(sql: Sql) -> list[TableRef]:
    """Return every invitation and running game."""
    rows = await sql.run(
        """SELECT tile_games.id, server_id, in_dm FROM tile_games
           JOIN servers ON servers.id = server_id WHERE phase IN ('invited', 'running')"""
    )
    return [TableRef(id_, NO_SERVER if in_dm else server_id) for id_, server_id, in_dm in rows]
