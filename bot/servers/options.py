"""Reading and changing a server's general settings."""

from bot.core.database import Database
from bot.servers import store
from bot.servers.settings import Server


async def server_settings(db: Database, server_id: int) -> Server:
    """Return a server's general settings, or the defaults if it has chosen none."""
    return await store.get(db.reader, server_id)


async def allow_rack(db: Database, server_id: int, allowed: bool) -> None:
    """Turn /rack on or off in a server."""
    async with db.writing() as sql:
        await store.allow_rack(sql, server_id, allowed)


async def set_posts_position(db: Database, server_id: int, is_posted: bool) -> None:
    """Turn on or off the posting of the day's tile-game puzzle under a server's daily Bee."""
    async with db.writing() as sql:
        await store.set_posts_position(sql, server_id, is_posted)
