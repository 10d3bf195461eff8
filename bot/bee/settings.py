"""Reading and changing a server's settings."""

from dataclasses import replace
from typing import Any

from bot.bee.rules.model import BeeSettings
from bot.bee.store import settings as store
from bot.core.database import Database


async def bee_settings(db: Database, server_id: int) -> BeeSettings:
    """Return a server's settings for the Bee, or the defaults if it has chosen none."""
    return await store.get(db.reader, server_id)


async def change_settings(db: Database, server_id: int, **changes: Any) -> None:
    """Change the named fields of a server's settings for the Bee, and keep the rest."""
    async with db.writing() as sql:
        await store.save(sql, server_id, replace(await store.get(sql, server_id), **changes))


async def drop_channel(db: Database, server_id: int, channel_id: int) -> None:
    """Take a deleted channel off the list of those where games may start."""
    channels = (await bee_settings(db, server_id)).channels
    if channel_id in channels:
        kept = tuple(id_ for id_ in channels if id_ != channel_id)
        await change_settings(db, server_id, channels=kept)
