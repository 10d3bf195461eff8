"""A server's tile games as a spreadsheet."""

from bot.core.database import Database
from bot.core.spreadsheets import games_csv
from bot.play.store import records

_GAMES_AT_ONCE = 100


async def turns_csv(db: Database, server_id: int) -> bytes:
    """Write a server's tile games as CSV, a turn to a row, with only what the channel could see."""
    return await games_csv(lambda after: records.turns(db.reader, server_id, after, _GAMES_AT_ONCE))
