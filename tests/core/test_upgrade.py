"""Opening a database of format 4, in which servers shared a daily and a DM had its own copy.

`two-servers.db` was written by that release. Ada played January 1 in her DM, set a game of her own
aside, and is playing January 2 there for two servers, with two words found and a clue open.
"""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import discord
import pytest

from bot.core.dbfile import prepare, restore
from tests.cogs.test_daily import days
from tests.cogs.test_dms import in_dm, switch
from tests.world import menu, text

FIXTURE = Path(__file__).with_name("two-servers.db")


def changed_copy(tmp_path, script="", source=FIXTURE):
    path = Path(shutil.copy(source, tmp_path / "old.db"))
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path


def rows(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


async def upgrade(world, tmp_path, script=""):
    """Rebuild the world that wrote the file, start on the file, and return Work's channel."""
    guild = world.env.create_guild("Work")
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    guild.add_member(world.ada.user, nick="Addie", roles=[role])
    work = guild.create_text_channel("bee")
    assert world.ada.user.dm_channel
    await world.wait_until("2026-01-02 10:00")
    old = changed_copy(tmp_path, script)
    await world.restart(lambda: restore(old, world.bot.settings.database))
    return work


async def test_a_daily_in_a_dm_for_two_servers_plays_on(world, tmp_path):
    work = await upgrade(world, tmp_path)
    words = world.answers_now()
    assert words == world.answers_now(work)
    assert "Playing for **Friends**" in text(in_dm(world))  # redrawn, unasked
    assert (await world.dm(words[0]), await world.dm(words[3]) in ("✅", "🐝")) == ("🔁", True)
    assert ("\n4 of " in text(world.scoreboard()), "Ben" in text(world.scoreboard())) == (
        True,
        True,
    )
    assert "\n2 of " in text(world.scoreboard(work))
    assert [option.label.split(" · ")[0] for option in menu(in_dm(world)).options] == [
        "MAGLORU",
        "Work",
    ]
    await switch(world)
    assert (await world.dm("moral"), await world.dm("mural")) == ("🔁", "✅")
    await world.wait_until("2026-01-03 10:00")
    assert world.answers_now() != world.answers_now(work)
    assert days(world, world.ada.user.dm_channel).count("🐝 Daily Bee · Jan 3") == 2


async def test_the_dms_scoreboard_of_a_recent_daily_gets_working_buttons(world, tmp_path):
    await upgrade(world, tmp_path)
    ((yesterdays,),) = world.query(
        """SELECT scoreboard_id FROM venues JOIN games ON games.id = game_id
           WHERE player_id AND day = '2026-01-01'"""
    )
    (edit,) = world.requests("PATCH", f"/messages/{yesterdays}")
    assert "Finish it" in str(edit.json)


def test_every_find_of_a_server_is_kept_and_the_copies_go(tmp_path):
    path = changed_copy(tmp_path)
    finds = "SELECT game_id, word, player_id, points FROM finds JOIN games ON games.id = game_id"
    before = rows(path, f"{finds} WHERE source_server_id IS NULL")
    assert len(rows(path, finds)) > len(before) > 0
    prepare(path)
    assert sorted(rows(path, finds)) == sorted(before)
    assert rows(path, "PRAGMA foreign_key_check") == []
    assert rows(path, "SELECT count(*) FROM aids WHERE clue_word IS NOT NULL") == [(1,)]
    assert rows(path, "SELECT sum(points) FROM scores") == [(sum(row[3] for row in before),)]


def test_the_ids_of_deleted_copies_are_never_used_again(tmp_path):
    path = changed_copy(tmp_path, "PRAGMA journal_mode = WAL")  # as a live database is
    last_id = "SELECT seq FROM sqlite_sequence WHERE name = 'games'"
    before = rows(path, last_id)
    prepare(path)
    assert rows(path, last_id) == before > rows(path, "SELECT max(id) FROM games")


def test_a_copy_whose_servers_are_gone_becomes_its_players_own_game(tmp_path):
    path = changed_copy(tmp_path, "PRAGMA foreign_keys = ON; DELETE FROM servers WHERE NOT in_dm")
    before = rows(path, "SELECT game_id, word FROM finds")
    prepare(path)
    assert sorted(rows(path, "SELECT game_id, word FROM finds WHERE seat = 0")) == sorted(before)
    assert rows(path, "SELECT DISTINCT mode FROM games") == [("together",)]


@pytest.mark.parametrize("puzzle_id", ["NULL", "1"], ids=["a honeycomb only", "with its words"])
async def test_a_daily_that_was_chosen_and_not_played_goes_to_one_server(
    world, tmp_path, puzzle_id
):
    chosen = f"INSERT INTO dailies VALUES ('normal', '2026-01-03', 'CAHIRTU', {puzzle_id})"
    work = await upgrade(world, tmp_path, chosen)
    await world.wait_until("2026-01-03 10:00")
    assert ("HAIRCUT" in world.answers_now(work), "HAIRCUT" in world.answers_now()) == (True, False)


def test_a_running_copy_whose_last_server_has_finished_is_closed(tmp_path):
    path = changed_copy(
        tmp_path,
        """UPDATE games SET ended_at = active_at, ending = 'by_hand', revealed = 1
           WHERE day IS NOT NULL""",
    )
    prepare(path)
    assert rows(path, "SELECT * FROM venues WHERE stage IN ('opening', 'open')") == []


def test_shuffled_letters_stay_on_the_scoreboard_alone(tmp_path):
    shuffle = "UPDATE games SET honeycomb = 'MUROLGA' WHERE honeycomb = 'MAGLORU'"
    path = changed_copy(tmp_path, shuffle)
    prepare(path)
    orders = (
        "SELECT honeycomb FROM games JOIN venues ON game_id = games.id WHERE letters = 'MUROLGA'"
    )
    assert rows(path, orders) == [("MAGLORU",)]


def test_a_word_that_was_refused_with_no_game_is_refused_in_each(tmp_path):
    path = changed_copy(tmp_path, source=FIXTURE.with_name("formats") / "1.db")
    prepare(path)
    assert rows(path, "SELECT game, word FROM refused_words") == [
        (game, "HONEYS") for game in ("crossplay", "scrabble", "wwf", "wwf_fast")
    ]


def test_old_finds_are_unaided_and_a_dailys_are_dated_as_it_is(tmp_path):
    path = changed_copy(tmp_path, "UPDATE finds SET day = day + 1")  # made on the next morning
    prepare(path)
    assert rows(path, "SELECT DISTINCT is_aided FROM finds") == [(0,)]
    assert rows(path, "SELECT DISTINCT unaided = points FROM scores") == [(1,)]
    dated = rows(path, "SELECT games.day, finds.day FROM finds JOIN games ON id = game_id")
    assert {str(date.fromordinal(found)) == day for day, found in dated if day} == {True}
    assert rows(path, "SELECT word FROM opened_clues") == rows(
        path, "SELECT clue_word FROM aids WHERE clue_word IS NOT NULL"
    )
