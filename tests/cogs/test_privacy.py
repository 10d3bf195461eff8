"""/forgetme holds through restores and races, and a restore notifies nobody twice."""

import asyncio
import shutil
import sys

import pytest

from bot.cli.operating import restore as restore_command
from bot.core.dbfile import back_up, restore
from cogs.ui.searches import Searches
from tests.cogs.test_daily import days, schedule
from tests.cogs.test_dms import daily, play_in_dm
from tests.cogs.test_screenshots import shot
from tests.world import text


async def forget(world, player=None):
    player = player or world.ada
    await player.click((await world.run("forgetme", player)).response, label="Delete my data")


def tables_naming(world, player):
    tables = world.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [
        name for (name,) in tables if str(player.id) in str(world.query(f"SELECT * FROM {name}"))
    ]


def backup_of(world, tmp_path):
    back_up(world.bot.settings.database, tmp_path / "backup.db")
    return tmp_path / "backup.db"


def by_command(backup, database):
    restore_command(backup)


def over_a_damaged_file(backup, database):
    database.write_bytes(b"not a database" * 100)
    restore_command(backup)


def by_hand(backup, database):
    for file in database.parent.glob("wordhive.db*"):
        file.unlink()
    shutil.copy(backup, database)


def on_another_machine(backup, database):
    """Only the folder of backups has been saved."""
    saved = shutil.copytree(database.parent / "backups", backup.with_name("saved"))
    shutil.rmtree(database.parent)
    restore_command(type(backup)(shutil.copy(backup, saved)))


@pytest.mark.parametrize("put_back", [by_command, over_a_damaged_file, by_hand, on_another_machine])
async def test_a_forgotten_player_stays_forgotten_after_a_restore(world, tmp_path, put_back):
    words = await daily(world)
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    await world.dm(" ".join(words[:5]))
    await world.run("guess", world.ben, word=words[0])
    await world.run("board new", name="Sam")
    backup = backup_of(world, tmp_path)
    await forget(world)
    await world.restart(lambda: put_back(backup, world.bot.settings.database))
    assert (tables_naming(world, world.ada), "finds" in tables_naming(world, world.ben)) == (
        [],
        True,
    )
    await world.wait_until("2026-01-02 09:05")
    assert "**Ben** won" in text(world.posts()[-2])
    assert days(world, world.ada.user.dm_channel) == ["🐝 Daily Bee · Jan 1"]


async def test_a_player_who_only_kept_boards_stays_forgotten(world, tmp_path):
    await world.run("board new", name="Sam")
    backup = backup_of(world, tmp_path)
    await forget(world)
    await world.restart(lambda: restore(backup, world.bot.settings.database))
    assert tables_naming(world, world.ada) == []


async def test_what_a_player_has_done_since_coming_back_is_kept(world, tmp_path):
    await world.bee()
    await world.say("moral")
    await forget(world)
    await world.say("mural")
    await world.say("gram", world.ben)
    backup = backup_of(world, tmp_path)
    await forget(world, world.ben)
    await world.restart(lambda: restore(backup, world.bot.settings.database))
    assert world.query("SELECT word FROM finds WHERE player_id") == [("MURAL",)]


async def test_history_gives_back_only_the_guesses_from_after_the_press(world, tmp_path):
    await world.bee()
    backup = backup_of(world, tmp_path)
    await world.say("moral")
    await forget(world)
    await world.say("mural")
    await world.restart(lambda: restore(backup, world.bot.settings.database))
    assert world.finds() == ["MURAL"]


async def test_the_record_names_nobody_and_is_mended_from_the_database(world):
    await forget(world)
    copies = list(world.bot.settings.home.rglob("forgotten.txt"))
    (line,) = {copy.read_text().strip() for copy in copies}
    assert (len(copies), len(line.split()), str(world.ada.id) in line) == (2, 3, False)
    await world.restart(lambda: [copy.write_text(line[:40]) for copy in copies])
    assert [copy.read_text().splitlines()[-1] for copy in copies] == [line, line]


async def test_nothing_is_called_deleted_unless_the_record_is_written(world):
    await world.run("board new", name="Sam")
    (world.bot.settings.home / "forgotten.txt").mkdir()
    asked = (await world.run("forgetme")).response
    assert "couldn't save" in text(await world.ada.click(asked, label="Delete my data"))
    assert tables_naming(world, world.ada) == ["boards"]


@pytest.mark.parametrize("how", ["command", "dm"])
async def test_a_screenshot_that_is_being_read_at_the_press_is_not_stored(world, monkeypatch, how):
    on_file = Searches.on_file

    async def forget_while_reading(searches, person, *arguments):
        read = await on_file(searches, person, *arguments)
        press_id = world.env.backend.snowflake()
        await asyncio.create_task(world.bot.services.forgetting.forget_player(person, press_id))
        return read

    monkeypatch.setattr(Searches, "on_file", forget_while_reading)
    if how == "dm":
        answer = await world.dm_file(*shot())
    else:
        answer = await world.run("board best", screenshot=shot())
    assert ("I kept nothing" in text(answer), tables_naming(world, world.ada)) == (True, [])


async def test_guesses_that_are_waiting_at_the_press_are_not_stored(world):
    await world.bee()
    asked = (await world.run("forgetme")).response
    world.say_unseen("moral", "mural", "gram", "loom")
    world.say_unseen("mall", by=world.ben)
    await world.ada.click(asked, label="Delete my data")
    assert (tables_naming(world, world.ada), world.finds()[-1]) == ([], "MALL")
    assert "⚠️" not in "".join(map(world.reactions, world.channel.history()))


async def test_the_groups_streak_survives_the_only_player_of_a_day(world):
    await schedule(world, mode=None)
    for day, player in enumerate([world.ben, world.ada, world.ben, world.ben, world.ben], 1):
        await world.wait_until(f"2026-01-0{day} 10:00")
        await world.run("guess", player, word=world.answers_now()[0])
    await forget(world)
    await world.wait_until("2026-01-06 09:01")
    assert "streak: **5 days**" in text(world.posts()[-2])


def role_pings(world):
    posts = world.requests("POST", "/messages")
    return sum("roles" in request.json["allowed_mentions"] for request in posts)


@pytest.mark.parametrize("put_back", [by_command, by_hand])
async def test_a_restore_notifies_nobody_twice_for_one_date(world, tmp_path, put_back):
    await schedule(world, mode=None, role=world.guild.create_role("Bees", mentionable=True))
    await world.wait_until("2026-01-01 09:01")
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    backup, dm = backup_of(world, tmp_path), world.ada.user.dm_channel
    await world.wait_until("2026-01-02 10:00")
    words = world.answers_now()
    await world.restart(lambda: put_back(backup, world.bot.settings.database))
    assert (role_pings(world), len(days(world, dm)), world.answers_now()) == (2, 2, words)
    assert days(world).count("🌅 Yesterday's Bee") == 1
    assert "scores" in text(await world.run("guess", word=min(world.answers_now(), key=len)))
    await world.wait_until("2026-01-03 10:00")
    assert (role_pings(world), len(days(world, dm))) == (3, 3)


async def test_a_backup_from_between_the_post_and_its_dms_sends_none_twice(world):
    await daily(world)
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    await world.wait_until("2026-01-02 10:00")
    world.query("DELETE FROM venues WHERE player_id AND stage = 'open'")
    world.query("UPDATE subscriptions SET sent_day = '2026-01-01'")
    await world.restart()
    assert len(days(world, world.ada.user.dm_channel)) == 2
    assert await world.dm(world.answers_now()[0]) in ("✅", "🐝")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_every_start_makes_the_database_and_its_backups_private(world):
    home = world.bot.settings.home
    back_up(home / "wordhive.db", home / "backups" / "daily-2025-12-31.db")
    back_up(home / "wordhive.db", home / "replaced-1.db")
    await forget(world)

    def files():
        return [*home.rglob("*.db"), *home.rglob("*.db-*"), *home.rglob("forgotten.txt")]

    await world.restart(lambda: [file.chmod(0o644) for file in files()])
    assert {file.stat().st_mode & 0o777 for file in files()} == {0o600}
    assert {"wordhive.db-wal", "wordhive.db-shm"} < {file.name for file in files()}
