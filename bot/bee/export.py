"""A server's history as a spreadsheet."""

import asyncio
import csv
import gzip
import io
from datetime import UTC, datetime
from typing import Any

from bot.bee.store import standing
from bot.core.database import Database
from bot.core.times import SECOND
from bot.solver import InputError

LARGEST_UPLOAD = 10 * 2**20 - 4096
_GAMES_AT_ONCE = 25


async def history_csv(db: Database, server_id: int) -> bytes:
    """Write a server's finds as CSV, one to a row, without the words of running solo games."""
    out, after = io.StringIO(), 0
    while rows := await standing.history(db.reader, server_id, after, _GAMES_AT_ONCE):
        await asyncio.to_thread(_write_rows, out, rows, header=not after)
        after = rows[-1]["game"]
    if not after:
        raise InputError("There is nothing to export yet. Start a game with /bee.")
    return out.getvalue().encode("utf-8-sig")


def as_text(value: str) -> str:
    """Put a text on one line, with a quote in front if a spreadsheet would run it as a formula."""
    line = " ".join(value.split())
    return f"'{line}" if line.startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else line


def _write_rows(out: io.StringIO, rows: list[Any], *, header: bool) -> None:
    """Append database rows to a CSV text, after their column names if `header` is set."""
    writer, columns = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC), rows[0].keys()
    if header:
        writer.writerow(columns)
    writer.writerows([_cell(column, row[column]) for column in columns] for row in rows)


def _cell(column: str, value: Any) -> Any:
    """Return a database value as a CSV cell: a time in ISO form, and text never as a formula."""
    if value is not None and column.endswith("_at"):
        return datetime.fromtimestamp(value // SECOND, UTC).isoformat()
    return as_text(value) if isinstance(value, str) else value


def as_file(data: bytes) -> tuple[str, bytes]:
    """Return a file name and contents for the CSV, gzipped if Discord would not take its size."""
    if len(data) <= LARGEST_UPLOAD:
        return "wordhive-history.csv", data
    if len(packed := gzip.compress(data)) <= LARGEST_UPLOAD:
        return "wordhive-history.csv.gz", packed
    raise InputError("This server's history is too large for Discord. Ask the bot's host for it.")
