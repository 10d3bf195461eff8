"""A server's settings, its own words, and the problems that it has been told about."""

import json

from bot.bee.rules.house import WordStatus
from bot.bee.rules.model import Difficulty, Mode, Server
from bot.core.database import Sql


async def get(sql: Sql, server_id: int) -> Server:
    """A server's settings, or the defaults."""
    row = await sql.one("SELECT * FROM servers WHERE id = ?", server_id)
    if row is None:
        return Server(server_id)
    return Server(
        server_id,
        Difficulty(row["difficulty"]),
        Mode(row["mode"]),
        bool(row["quiet"]),
        bool(row["rack_allowed"]),
        row["timezone"],
        tuple(json.loads(row["channels"])),
    )


async def ensure(sql: Sql, server_id: int) -> None:
    """Give a server a row, for others to refer to."""
    await sql.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", server_id)


async def save(sql: Sql, server: Server) -> None:
    """Store a server's settings."""
    await ensure(sql, server.id)
    await sql.run(
        """UPDATE servers SET difficulty = ?, mode = ?, quiet = ?, rack_allowed = ?, timezone = ?,
                              channels = ? WHERE id = ?""",
        *(server.difficulty, server.mode, server.quiet, server.rack_allowed, server.timezone),
        *(json.dumps(server.channels), server.id),
    )


async def words(sql: Sql, server_id: int) -> dict[str, WordStatus]:
    """The words that a server has allowed, blocked or had suggested, in alphabetical order."""
    rows = await sql.run(
        "SELECT word, status FROM house_words WHERE server_id = ? ORDER BY word", server_id
    )
    return {word: WordStatus(status) for word, status in rows}


async def set_word(sql: Sql, server_id: int, word: str, status: WordStatus | None) -> None:
    """Give a word a status in a server, or none."""
    await ensure(sql, server_id)
    await sql.run("DELETE FROM house_words WHERE server_id = ? AND word = ?", server_id, word)
    if status:
        await sql.run("INSERT INTO house_words VALUES (?, ?, ?)", server_id, word, status)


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
