import asyncio
import sqlite3

import pytest

from bot.core.database import Database, StoreError
from bot.core.dbfile import check_sqlite
from bot.environment import ConfigError


async def test_writers_share_a_commit_and_one_that_fails_undoes_only_its_own(tmp_path):
    db = Database(tmp_path / "wordhive.db")
    await db.open()
    seen = []

    async def write(server_id):
        async with db.writing() as sql:
            seen.append(await db.reader.column("SELECT id FROM servers"))
            await sql.run("INSERT INTO servers (id) VALUES (?)", server_id)
            if server_id == 2:
                await sql.run("INSERT INTO players VALUES (1, 99, 'no such server')")

    try:
        results = await asyncio.gather(*map(write, (1, 2, 3)), return_exceptions=True)
        assert [type(result) for result in results] == [type(None), StoreError, type(None)]
        assert seen == [[], [], []]
        assert await db.reader.column("SELECT id FROM servers") == [1, 3]
    finally:
        await db.close()


@pytest.mark.parametrize(
    ("version", "is_exposed"),
    [
        ((3, 40, 1), True),
        ((3, 44, 5), True),
        ((3, 44, 6), False),
        ((3, 45, 1), True),
        ((3, 50, 7), False),
        ((3, 51, 2), True),
        ((3, 51, 3), False),
        ((3, 53, 0), False),
    ],
)
def test_the_wal_reset_bug_matters_only_to_several_processes(monkeypatch, version, is_exposed):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    assert bool(check_sqlite(several_processes=True)) == is_exposed
    assert check_sqlite(several_processes=False) is None


def test_an_old_sqlite_is_refused(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ConfigError, match=r"3\.34\.1.*3\.35"):
        check_sqlite(several_processes=False)
