"""The problems that each server has been told about, so that it is told of each only once."""

from bot.core.database import Database
from bot.servers import store


async def record(db: Database, server_id: int, channel_id: int, problem: str) -> bool:
    """Record that a server is told of a problem in a channel. Return False if it has been."""
    async with db.writing() as sql:
        return await store.add_notice(sql, server_id, channel_id, problem)


async def of_server(db: Database, server_id: int) -> list[tuple[int, str]]:
    """Return the channel's id and the problem, for each problem that a server has been told of."""
    return await store.notices(db.reader, server_id)


async def forget(db: Database, server_id: int, channel_id: int, problem: str) -> None:
    """Forget that a server was told of a problem, so that it is told if the problem returns."""
    async with db.writing() as sql:
        await store.drop_notice(sql, server_id, channel_id, problem)
