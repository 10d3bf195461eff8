"""A server's Bees as a spreadsheet."""

from bot.bee.store import standing
from bot.core.database import Database
from bot.core.spreadsheets import games_csv

_GAMES_AT_ONCE = 25


async def history_csv(db: Database, server_id: int) -> bytes:
    """Return a CSV file with a row for each word found in a server's Spelling Bees.

    In a solo game whose results are not yet posted, the word itself is left blank.
    """
    return await games_csv(
        lambda after: standing.history(db.reader, server_id, after, _GAMES_AT_ONCE)
    )
