"""The open database: one connection that writes, and one that reads what has been committed."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import aiosqlite

from bot.core.dbfile import prepare

log = logging.getLogger(__name__)

#: How long SQLite waits for another process before it is asked again.
_BUSY_MILLISECONDS = 1000


class StoreError(Exception):
    """The database could not do it: the disk is full, or the file is read-only."""


class _BusyError(StoreError):
    """Another process is writing."""


@contextmanager
def _as_store_error() -> Iterator[None]:
    """Raise SQLite's errors as StoreError, except for those that mean a mistake in our SQL."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code == sqlite3.SQLITE_ERROR:
            raise
        raise (_BusyError if code == sqlite3.SQLITE_BUSY else StoreError)(str(error)) from error


class Sql:
    """A connection, reduced to what the store's functions need."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection: aiosqlite.Connection | None = connection

    async def run(self, statement: str, *values: object) -> list[Any]:
        """Run a statement and return its rows."""
        with _as_store_error():
            return list(await self._open().execute_fetchall(statement, values))

    async def one(self, statement: str, *values: object) -> Any:
        """Run a statement and return its first row, or None if it has none."""
        return next(iter(await self.run(statement, *values)), None)

    async def value(self, statement: str, *values: object) -> Any:
        """Run a statement and return the first column of its first row, or None if it has none."""
        return next(iter(await self.column(statement, *values)), None)

    async def column(self, statement: str, *values: object) -> list[Any]:
        """Run a statement and return the first column of every row."""
        return [row[0] for row in await self.run(statement, *values)]

    async def each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values."""
        with _as_store_error():
            cursor = await self._open().executemany(statement, rows)
            await cursor.close()  # or it would keep the file open and locked after `close`

    async def close(self) -> None:
        """Disconnect. Later statements raise StoreError."""
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    def _open(self) -> aiosqlite.Connection:
        """Return the connection, or raise StoreError if it has been closed."""
        if self._connection is None:
            raise StoreError("the bot is stopping")
        return self._connection


class Database:
    """The bot's SQLite file. Read it through `reader`, and write to it inside `writing()`."""

    reader: Sql

    def __init__(self, path: Path) -> None:
        self.path = path
        self._write_lock = asyncio.Lock()
        self._connections: list[Sql] = []
        #: While a transaction is open, how its commit went: None, or the error.
        self._outcome: asyncio.Future[StoreError | None] | None = None
        self._commits: set[asyncio.Task[None]] = set()
        #: Called when a write is lost, as it is on a full disk.
        self.on_failure: Callable[[], object] = lambda: None
        #: Called as each writer's transaction begins. It may raise, to refuse that writer.
        self.before_write: Callable[[Sql], Awaitable[None]] | None = None

    async def open(self) -> None:
        """Check and migrate the database's file, then connect to it."""
        await asyncio.to_thread(prepare, self.path)
        self._writer = await self._connect(
            "foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"
        )
        self.reader = await self._connect("query_only = ON")

    async def close(self) -> None:
        """Commit what has been written, then disconnect."""
        async with self._write_lock:
            await self._commit()
            while self._connections:
                await self._connections.pop().close()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Sql]:
        """Run a block as one transaction. If it ends without an error, its writes are on the disk.

        Writers take turns, and those who are already waiting share a commit, which keeps up under
        load. Each has a savepoint, so that its failure undoes nobody else's work.
        """
        async with self._write_lock:
            outcome = self._outcome or await self._begin()
            try:
                await self._writer.run("SAVEPOINT writer")
                if self.before_write:
                    await self.before_write(self._writer)
                yield self._writer
                await self._writer.run("RELEASE writer")
            except BaseException as failure:
                await self._undo_writer()
                if isinstance(failure, StoreError):
                    self.on_failure()
                raise
        if error := await asyncio.shield(outcome):
            self.on_failure()
            raise StoreError(str(error))

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows linger. StoreError if it is being read."""
        async with self._write_lock:
            await self._commit()
            await self._writer.run("PRAGMA busy_timeout = 100")  # enough for our own reads to end
            try:
                is_busy, *_ = await self._writer.one("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.run(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
        if is_busy:
            raise StoreError("another process is using it")

    async def _begin(self) -> "asyncio.Future[StoreError | None]":
        """Open a transaction, once no other process is writing, and schedule its commit.

        Return a future of the commit's error, which is None if it succeeds.
        """
        for tries in count(1):
            with suppress(_BusyError):
                await self._writer.run("BEGIN IMMEDIATE")
                break
            if tries % 30 == 0:
                log.warning("Another program has held the database for %d seconds", tries)
        self._outcome = asyncio.get_running_loop().create_future()
        commit = asyncio.create_task(self._commit_after_waiting_writers())
        self._commits.add(commit)
        commit.add_done_callback(self._commits.discard)
        return self._outcome

    async def _commit_after_waiting_writers(self) -> None:
        """Commit the open transaction, after the writers who are already waiting have joined it."""
        async with self._write_lock:
            await self._commit()

    async def _commit(self) -> None:
        """Commit the open transaction, if there is one, and tell its writers how that went."""
        if self._outcome:
            try:
                await self._writer.run("COMMIT")
            except StoreError as error:
                await self._undo_all(error)
            else:
                self._settle(None)

    async def _undo_writer(self) -> None:
        """Roll back the current `writing()` block, and keep the others in its transaction."""
        try:
            await self._writer.run("ROLLBACK TO writer")
            await self._writer.run("RELEASE writer")
        except (StoreError, sqlite3.Error):  # on a full disk, SQLite drops the whole transaction
            await self._undo_all(StoreError("the transaction was rolled back"))

    async def _undo_all(self, error: StoreError) -> None:
        """Roll back the whole transaction, and give each of its writers the error."""
        with suppress(StoreError, sqlite3.Error):
            await self._writer.run("ROLLBACK")
        self._settle(error)

    def _settle(self, error: StoreError | None) -> None:
        """Wake the writers of the transaction that has just ended, with its error if it failed."""
        outcome, self._outcome = self._outcome, None
        if outcome:
            outcome.set_result(error)

    async def _connect(self, *pragmas: str) -> Sql:
        """Open a connection to the database, with these pragmas set."""
        connection = await aiosqlite.connect(self.path, isolation_level=None)
        connection.row_factory = sqlite3.Row
        sql = Sql(connection)
        self._connections.append(sql)
        for pragma in (f"busy_timeout = {_BUSY_MILLISECONDS}", *pragmas):
            await sql.run(f"PRAGMA {pragma}")
        return sql
