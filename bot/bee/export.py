"""A server's Bees as a spreadsheet."""

from bot.bee.store import standing
from bot.core.database import Database
from bot.core.spreadsheets import games_csv

_GAMES_AT_ONCE = 25


async def history_csv(db: Database, server_id: int) -> bytes:
    """Write a server's finds as CSV, one to a row, without the words of running solo games."""
    return await games_csv(
        lambda after: standing.history(db.reader, server_id, after, _GAMES_AT_ONCE)
    )
