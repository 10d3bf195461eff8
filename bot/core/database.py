"""The open database: one connection that writes, and one that reads what has been committed."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite

from bot.core.dbfile import prepare

#: How long a write waits for another process. Short enough to answer within Discord's deadline.
BUSY_SECONDS = 2


class StoreError(Exception):
    """The database could not do it: the disk is full, or the file is locked or read-only."""


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
            raise  # a mistake in our SQL
        raise StoreError(str(error)) from error


class Sql:
    """A connection, reduced to what the store's functions need."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def run(self, statement: str, *values: object) -> list[Any]:
        """Run a statement and return its rows."""
        with _as_store_error():
            return list(await self.connection.execute_fetchall(statement, values))

    async def one(self, statement: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(await self.run(statement, *values)), None)

    async def column(self, statement: str, *values: object) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in await self.run(statement, *values)]

    async def each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values."""
        with _as_store_error():
            await self.connection.executemany(statement, rows)


class _Noted(Sql):
    """Notes statements down for later, in place of running them. They return no rows."""

    def __init__(self) -> None:
        self.rows: defaultdict[str, list[Sequence[object]]] = defaultdict(list)

    async def run(self, statement: str, *values: object) -> list[Any]:
        self.rows[statement].append(values)
        return []

    async def each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self.rows[statement] += rows


class Database:
    """Read through `reader`. Write inside `writing()`, which commits or changes nothing."""

    reader: Sql

    def __init__(self, path: Path) -> None:
        self._path = path
        self._turn = asyncio.Lock()
        self._next_group: tuple[_Noted, asyncio.Task[None]] | None = None
        self._connections: list[aiosqlite.Connection] = []

    async def open(self) -> None:
        """Check and migrate the file, then connect."""
        await asyncio.to_thread(prepare, self._path)
        self._writer = await self._connect(
            "foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"
        )
        self.reader = await self._connect("query_only = ON")

    async def close(self) -> None:
        """Let the writes that are waiting finish, then disconnect."""
        async with self._turn:
            while self._connections:
                await self._connections.pop().close()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Sql]:
        """One transaction. When the block ends without an error, its writes are on the disk."""
        async with self._turn:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                with suppress(StoreError, sqlite3.Error):  # SQLite may have rolled back by itself
                    await self._writer.run("ROLLBACK")
                raise

    @asynccontextmanager
    async def writing_together(self) -> AsyncIterator[Sql]:
        """Like `writing`, but all who are waiting share one commit, which keeps up under load.

        Statements run after the block, in any order, so none may read or depend on another.
        """
        mine = _Noted()
        yield mine
        if self._next_group is None:
            group = _Noted()
            self._next_group = group, asyncio.create_task(self._commit(group))
        group, committed = self._next_group
        for statement, rows in mine.rows.items():
            group.rows[statement] += rows
        await asyncio.shield(committed)

    async def _commit(self, group: _Noted) -> None:
        try:
            async with self.writing() as sql:
                self._next_group = None
                for statement, rows in group.rows.items():
                    await sql.each(statement, rows)
        finally:
            if self._next_group and self._next_group[0] is group:  # it never began
                self._next_group = None

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        async with self._turn:
            with suppress(StoreError):  # a later checkpoint overwrites them anyway
                await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _connect(self, *pragmas: str) -> Sql:
        connection = await aiosqlite.connect(self._path, isolation_level=None, timeout=BUSY_SECONDS)
        self._connections.append(connection)
        connection.row_factory = sqlite3.Row
        sql = Sql(connection)
        for pragma in pragmas:
            await sql.run(f"PRAGMA {pragma}")
        return sql
