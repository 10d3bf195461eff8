"""A server's tries at its daily positions, as a spreadsheet."""

from bot.core.database import Database
from bot.core.spreadsheets import games_csv
from bot.play.daily.store import tries

_DAYS_AT_ONCE = 100


async def tries_csv(db: Database, server_id: int) -> bytes:
    """Write the moves that a server's players tried in /puzzle as CSV, one to a row.

    The move itself is left out while its position is still open.
    """
    return await games_csv(lambda after: tries.history(db.reader, server_id, after, _DAYS_AT_ONCE))
