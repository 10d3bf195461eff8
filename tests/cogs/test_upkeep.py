"""Daily backups, and what the owner is told."""

from datetime import date

import pytest

from bot.core.database import StoreError
from bot.core.dbfile import prepare, read_one
from bot.environment import ConfigError
from bot.hosting import backups
from bot.hosting.logins import seconds_to_wait
from cogs.hosting import upkeep
from tests.world import text


def kept(home):
    return sorted(path.stem.removeprefix("daily-") for path in home.glob("backups/*"))


def told(world):
    sent = (request.json for request in world.requests("POST", "/messages"))
    return [body["content"] for body in sent if "needs you" in str(body)]


@pytest.fixture
async def world(world):
    """The application's owner is Ada."""
    world.bot.application.owner.id = world.ada.id
    return world


async def test_a_backup_is_made_each_day_and_the_oldest_go(world):
    home = world.bot.settings.home
    await world.bee()
    await world.say("moral")
    await world.wait_until("2026-01-09 02:00")
    assert kept(home) == [f"2026-01-0{day}" for day in range(3, 10)]
    assert read_one(home / "backups/daily-2026-01-09.db", "SELECT word FROM finds") == ("MORAL",)
    assert told(world) == []


def test_rotation_spares_other_backups_and_drops_one_from_the_future(tmp_path):
    prepare(database := tmp_path / "wordhive.db")
    backups.back_up_daily(database, date(2027, 1, 1), 2)
    (tmp_path / "backups/daily-mine.db").touch()
    for day in 1, 2:
        backups.back_up_daily(database, date(2026, 1, day), 2)
    assert kept(tmp_path) == ["2026-01-01", "2026-01-02", "mine"]
    backups.back_up_daily(database, date(2026, 1, 3), 0)
    assert kept(tmp_path) == ["mine"]


def test_keeping_fewer_makes_room_for_a_backup(tmp_path, monkeypatch):
    prepare(database := tmp_path / "wordhive.db")
    for day in 1, 2, 3:
        backups.back_up_daily(database, date(2026, 1, day), 3)
    monkeypatch.setattr(backups, "free_bytes", lambda folder: 2**30 * (len(kept(folder)) < 3))
    with pytest.raises(ConfigError, match="keep fewer"):
        backups.back_up_daily(database, date(2026, 1, 4), 3)
    assert len(kept(tmp_path)) == 3
    backups.back_up_daily(database, date(2026, 1, 4), 2)
    assert kept(tmp_path) == ["2026-01-03", "2026-01-04"]


async def test_an_owner_whose_dms_were_closed_is_told_an_hour_later(world, caplog):
    path = f"/channels/{world.ada.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007)
    (world.bot.settings.home / "backups").touch()
    await world.wait_until("2026-01-01 00:30")
    assert (world.posts(world.ada.user.dm_channel), "takes no DMs" in caplog.text) == ([], True)
    await world.wait_until("2026-01-01 05:00")
    assert ["backup failed" in text(m) for m in world.posts(world.ada.user.dm_channel)] == [True]


async def test_the_owner_hears_once_of_a_failed_backup_and_again_if_it_comes_back(world):
    folder = world.bot.settings.home / "backups"
    folder.touch()
    await world.wait_until("2026-01-01 05:00")
    assert ["backup failed" in message for message in told(world)] == [True]
    folder.unlink()
    await world.wait_until("2026-01-01 07:00")
    folder.rename(folder.with_name("elsewhere"))
    folder.touch()
    await world.wait_until("2026-01-01 09:00")
    assert len(told(world)) == 2


async def test_the_owner_hears_of_a_full_disk_at_the_first_lost_write(world, monkeypatch):
    monkeypatch.setattr(upkeep, "free_bytes", lambda folder: 0)
    async with world.bot.db.writing() as sql:
        await sql.run("PRAGMA max_page_count = 1")
    for _ in range(2):
        with pytest.raises(StoreError, match="full"):
            async with world.bot.db.writing() as sql:
                await sql.run("CREATE TABLE large AS SELECT zeroblob(1000000)")
        await world.env.settle()
    assert ["0 MiB left" in message for message in told(world)] == [True]


async def test_help_has_the_hosts_links_where_they_are_set(world, monkeypatch):
    assert "Host" not in text(await world.run("help"))
    monkeypatch.setenv("WORDHIVE_PRIVACY_URL", "https://example.org/privacy")
    monkeypatch.setenv("WORDHIVE_CONTACT", "host@example.org")
    await world.restart()
    shown = text(await world.run("help"))
    assert "(<https://example.org/privacy>)\nContact: host@example.org" in shown


@pytest.mark.parametrize("shards", [1, 3])
def test_a_restart_every_minute_stays_under_discords_1000_logins_a_day(shards):
    logins, now = [], 0
    while now < 86_400:
        logins.append(now)
        now += 60
        now += seconds_to_wait(logins[-30:], now, shards)
    assert 600 < len(logins) * shards <= 750
    assert seconds_to_wait([now + 1] * 30, now, shards) == 0
