"""The SQL for a table's live messages, and for finding the tables that are owed something."""

from typing import NamedTuple

from bot.core.database import Sql
from bot.play.model import MessageKind
from bot.servers.settings import NO_SERVER

_LACKS_BOARD = """(phase = 'running' AND NOT EXISTS (
    SELECT 1 FROM tile_messages WHERE game_id = tile_games.id AND kind = 'board'))"""
_OWES_REPLY = """(level IS NOT NULL
    AND (SELECT max(number) FROM tile_turns WHERE game_id = tile_games.id) % 2 = 0)"""


class TableRef(NamedTuple):
    """A table's id, with the id of its channel's server, which is 0 for a DM."""

    id: int
    server_id: int


async def place(sql: Sql, table_id: int, kind: MessageKind, channel_id: int, after_id: int) -> None:
    """Store that a tile game's board or opening message is to be posted anew in a channel.

    `after_id` is a Discord id older than that post, from which to look for it in the history.
    """
    await sql.run(
        """INSERT INTO tile_messages (game_id, kind, channel_id, after_id) VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (game_id, kind) DO UPDATE SET
               channel_id = ?3, after_id = ?4, message_id = NULL, owes_post = 1,
               version = version + 1, owed_version = version + 1""",
        table_id,
        kind,
        channel_id,
        after_id,
    )


async def mark_stale(sql: Sql, table_id: int, kind: MessageKind, *, repost: bool = False) -> None:
    """Store that a tile game's message is out of date, and with `repost` that a new copy is due."""
    await sql.run(
        """UPDATE tile_messages SET version = version + 1, owes_post = owes_post OR ?1,
               owed_version = iif(?1, version + 1, owed_version)
           WHERE game_id = ?2 AND kind = ?3""",
        repost,
        table_id,
        kind,
    )


async def set_posted(
    sql: Sql, table_id: int, kind: MessageKind, message_id: int, version: int
) -> None:
    """Store the Discord id of a newly posted copy of a tile game's message.

    `version` is the message's count of changes when the copy was drawn. If a later change asked for
    another copy, that one is still due.
    """
    await sql.run(
        """UPDATE tile_messages SET message_id = ?, owes_post = owes_post AND owed_version > ?
           WHERE game_id = ? AND kind = ?""",
        message_id,
        version,
        table_id,
        kind,
    )


async def mark_shown(sql: Sql, table_id: int, kind: MessageKind, version: int) -> None:
    """Store that a tile game's board or opening message shows its changes up to `version`."""
    await sql.run(
        """UPDATE tile_messages SET shown_version = max(shown_version, ?)
           WHERE game_id = ? AND kind = ?""",
        version,
        table_id,
        kind,
    )


async def stale(sql: Sql, since: int) -> dict[TableRef, int]:
    """Map each tile game with an outdated message to a number that rises whenever it changes.

    A game that ended before `since` is left out.
    """
    rows = await sql.run(
        """SELECT game_id, server_id, in_dm, sum(version) FROM tile_messages
           JOIN tile_games ON tile_games.id = game_id JOIN servers ON servers.id = server_id
           WHERE shown_version < version AND (phase IN ('invited', 'running') OR changed_at > ?)
           GROUP BY game_id""",
        since,
    )
    return {
        _ref(table_id, server_id, in_dm): version for table_id, server_id, in_dm, version in rows
    }


async def needing_attention(sql: Sql, deadline_before: int, began_before: int) -> list[TableRef]:
    """Return the unfinished tile games for which the bot has more to do than edit a message.

    Those come from a restored backup, lack a board or wait for the bot's turn. Or their deadline is
    before `deadline_before`, or their turn began before `began_before` and has had no reminder.
    """
    rows = await sql.run(
        f"""SELECT tile_games.id, server_id, in_dm FROM tile_games
            JOIN servers ON servers.id = server_id
            WHERE phase IN ('invited', 'running') AND (
                is_restored OR {_LACKS_BOARD} OR {_OWES_REPLY}
                OR deadline < ? OR (changed_at < ? AND reminders = 0))""",
        deadline_before,
        began_before,
    )
    return [_ref(table_id, server_id, in_dm) for table_id, server_id, in_dm in rows]


def _ref(table_id: int, server_id: int, in_dm: int) -> TableRef:
    """Pair a tile game's id with its server's id, or with 0 if the game is in a DM."""
    return TableRef(table_id, NO_SERVER if in_dm else server_id)
