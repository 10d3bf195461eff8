"""The SQL for a server's settings for the Bee, and its house words."""

import json
from collections.abc import Iterable

from bot.bee.rules.house import WordStatus
from bot.bee.rules.model import BeeSettings, Difficulty, Mode
from bot.core.database import Sql
from bot.servers import store as servers


async def get(sql: Sql, server_id: int) -> BeeSettings:
    """Return a server's settings for the Bee, or the defaults if it has stored none."""
    row = await sql.one("SELECT * FROM servers WHERE id = ?", server_id)
    if row is None:
        return BeeSettings()
    return BeeSettings(
        Difficulty(row["difficulty"]),
        Mode(row["mode"]),
        bool(row["quiet"]),
        tuple(json.loads(row["channels"])),
    )


async def save(sql: Sql, server_id: int, settings: BeeSettings) -> None:
    """Store a server's settings for the Bee."""
    await servers.ensure(sql, server_id)
    await sql.run(
        "UPDATE servers SET difficulty = ?, mode = ?, quiet = ?, channels = ? WHERE id = ?",
        settings.difficulty,
        settings.mode,
        settings.quiet,
        json.dumps(settings.channels),
        server_id,
    )


async def words(sql: Sql, server_id: int) -> dict[str, WordStatus]:
    """Map the words that a server has changed or had suggested to their statuses, A to Z."""
    rows = await sql.run(
        "SELECT word, status FROM house_words WHERE server_id = ? ORDER BY word", server_id
    )
    return {word: WordStatus(status) for word, status in rows}


async def set_words(
    sql: Sql, server_id: int, changed: Iterable[str], status: WordStatus | None
) -> None:
    """Store a server's ruling on some words, such as blocked, or with None delete its ruling."""
    await servers.ensure(sql, server_id)
    rows = [(server_id, word) for word in changed]
    await sql.each("DELETE FROM house_words WHERE server_id = ? AND word = ?", rows)
    if status:
        await sql.each("INSERT INTO house_words VALUES (?, ?, ?)", [(*r, status) for r in rows])
