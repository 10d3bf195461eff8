"""Writing database rows as a CSV file that a spreadsheet opens safely."""

import asyncio
import csv
import gzip
import io
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

from bot.core.times import SECOND
from bot.solver import InputError

LARGEST_UPLOAD = 10 * 2**20 - 4096


async def games_csv(read_after: Callable[[int], Awaitable[list[Any]]]) -> bytes:
    """Write some games' rows as CSV, a few games at a time. With no row, return no bytes.

    `read_after` is given a game's id, and returns the rows of the next few games in order. Each
    row has its game's id in the column `game`.
    """
    out, after = io.StringIO(), 0
    while rows := await read_after(after):
        await asyncio.to_thread(_write_rows, out, rows, header=not after)
        after = rows[-1]["game"]
    return out.getvalue().encode("utf-8-sig") if after else b""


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


def as_file(name: str, data: bytes) -> tuple[str, bytes]:
    """Return a file name and contents for a CSV, gzipped if Discord would not take its size."""
    if len(data) <= LARGEST_UPLOAD:
        return f"{name}.csv", data
    if len(packed := gzip.compress(data)) <= LARGEST_UPLOAD:
        return f"{name}.csv.gz", packed
    raise InputError("This server's history is too large for Discord. Ask the bot's host for it.")
