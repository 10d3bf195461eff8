"""Settings, a server's own words, standing, and privacy."""

import csv
import io

import discord
import pytest

from tests.world import POINTS, WORDS, controls, labels, text


async def panel(world):
    return (await world.run("settings show", world.mod)).response


async def test_every_control_needs_manage_server(world):
    await world.run("settings daily", world.mod, channel=world.channel, time="9", timezone="utc")
    shown, before = await panel(world), world.query("SELECT * FROM servers, schedules")
    world.env.backend.remove_member_role(world.guild.id, world.mod.id, world.guild.roles["Mods"].id)
    for control in controls(shown):
        if isinstance(control, discord.Button):
            result = await world.mod.click(shown, custom_id=control.custom_id)
        else:
            value = control.options[-1].value if control.options else world.channel
            result = await world.mod.select(shown, [value], custom_id=control.custom_id)
        assert "Manage Server" in text(result)
    assert world.query("SELECT * FROM servers, schedules") == before
    assert world.bot.tree.get_command("settings").default_permissions.manage_guild


async def test_defaults_and_channels(world):
    shown, games = await panel(world), world.guild.create_text_channel("games")
    await world.pick(shown, "hard", world.mod, "Difficulty")
    await world.pick(shown, "solo", world.mod, "Mode")
    await world.pick(shown, games, world.mod, "Channels")
    assert games.mention in text(await world.run("bee"))
    assert "Bee · Hard · Solo" in text(await world.run("bee", None, games))
    await world.pick(shown, [], world.mod, "Channels")
    assert "any channel" in text(shown)


async def test_quieter_feedback_and_no_rack(world):
    shown = await panel(world)
    await world.mod.click(shown, label="Quieter feedback")
    await world.mod.click(shown, label="Turn /rack off")
    await world.bee()
    assert (await world.say("morl"), await world.say("glamour"), len(world.posts())) == (
        "",
        "🐝",
        1,
    )
    assert "turned off" in text(await world.run("rack", tiles="abc"))
    assert "CAB" in text(await world.ada.user.slash("rack", tiles="abc"))


async def test_a_word_allowed_mid_game_is_a_bonus_word(world):
    await world.bee()
    await world.run("settings word", world.mod, action="allow", word=" Morl ")
    assert await world.say("morl") == "⭐"
    assert f"0 of {POINTS} points" in text(world.scoreboard())
    assert "Allowed\nMORL" in text(await world.run("settings word", world.mod, action="list"))


async def test_a_blocked_word_is_hidden_now_and_gone_from_the_next_puzzle(world):
    await world.bee()
    for word in "mural", "malm":
        await world.run("settings word", world.mod, action="block", word=word)
    assert await world.say("malm") == "❓"
    assert "mural" not in text(await world.end())
    assert f"0 of {WORDS - 1} words" in text(await world.bee())
    assert await world.say("mural") == "❓"
    assert "blocked everywhere" in text(
        await world.run("settings word", world.mod, action="allow", word="coon")
    )


async def test_a_suggestion_is_accepted_with_one_click(world):
    await world.bee()
    refusal = (await world.run("guess", word="morl")).response
    suggestion = (await world.ada.click(refusal, label="Suggest MORL")).response
    assert "suggested already" in text(await world.ada.click(refusal, label="Suggest MORL"))
    assert "Manage Server" in text(await world.ben.click(suggestion, label="Accept"))
    assert await world.say("morl") == "❓"
    await world.mod.click(suggestion, label="Accept")
    assert await world.say("morl") == "⭐"


async def test_a_suggestion_can_be_declined_from_the_list(world):
    await world.ada.click(
        (await world.run("define", word="morl")).response, label="Suggest for the Bee"
    )
    words = (await world.run("settings word", world.mod, action="list")).response
    assert "Suggested\nMORL" in text(words)
    await world.pick(words, "MORL", world.mod, "Decline")
    assert "Nothing yet" in text(words)


async def test_leaderboards_and_stats_follow_the_servers_time_zone(world):
    await world.run("settings timezone", world.mod, timezone="Los Angeles")
    await world.bee()
    world.query("UPDATE games SET ranked = 1")
    await world.say("glamour malm")  # December 31 there
    await world.skip_to("2026-01-01 20:00")
    await world.say("gram")
    await world.say("moral", world.ben)
    board = (await world.run("leaderboard")).response
    assert "🥇 Ada: **15** · 2 words · ⭐\xa01\n🥈 Ben: **5** · 1 word" in text(board)
    assert "somebody else" in text(await world.ben.click(board, label="This month"))
    await world.ada.click(board, label="This month")
    assert "🥇 Ben: **5** · 1 word\n🥈 Ada: **1** · 1 word" in text(board)
    stats = (await world.run("stats", world.ben, player=world.ada)).response
    for part in (
        "**15 points** in 1 game\n",
        "2 words · 1 pangram\n⭐\xa01 bonus point",
        "Streak: 2 days",
        "Best word: **GLAMOUR**",
        "Rarest word: **MALM**",
    ):
        assert part in text(stats)
    assert stats.attachments[0].description == "Points in recent games: Dec 31: 15"


async def test_a_streak_counts_each_day_of_one_long_game(world):
    await world.bee()
    for day, word in enumerate(["gram", "loom", "mall"], 2):
        await world.skip_to(f"2026-01-0{day} 12:00")
        await world.say(word)
    assert "Streak: 3 days" in text(await world.run("stats"))


async def test_an_export_holds_no_formula_and_no_solo_secret(world):
    await world.bee()
    await world.say("moral", world.guild.add_member(world.env.create_user("x"), nick="=1+1"))
    await world.end()
    await world.bee(mode="solo")
    await world.run("guess", word="glamour")
    (file,) = (await world.run("settings export", world.mod)).response.attachments
    rows = csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig")))
    assert [
        (row["name"], row["word"], row["points"], row["counts_as"], row["ranked"]) for row in rows
    ] == [
        ("'=1+1", "MORAL", "5", "answer", "0"),
        ("Ada", "", "14", "answer", "0"),
    ]


async def test_forgetme_leaves_no_trace_and_games_go_on(world):
    solo = world.guild.create_text_channel("solo")
    zed = world.guild.add_member(world.env.create_user("Zedekiah"))
    await world.bee(zed)
    await world.bee(zed, solo, mode="solo")
    await zed.user.slash("bee")
    await world.say("glamour", zed)
    await world.run("guess", zed, solo, word="moral")
    await world.run("hint", zed, clue=True)
    await world.run("board play", zed, word="honezz", at="8F")
    asked = (await world.run("forgetme", zed)).response
    assert labels(asked) == ["Delete my data", "Cancel"]
    await zed.click(asked, label="Delete my data")

    for file in world.bot.settings.home.glob("wordhive.db*"):
        assert b"Zedekiah" not in file.read_bytes()
    for (table,) in world.query("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert str(zed.id) not in str(world.query(f"SELECT * FROM {table}"))
    assert f"14 of {POINTS} points" in text(world.scoreboard())
    assert "Zedekiah" not in text(world.scoreboard(solo)) + text(await world.run("leaderboard"))
    assert await world.say("glamour") == "🔁"
    assert "scores 5" in text(await world.run("guess", zed, solo, word="moral"))


@pytest.mark.parametrize(("outage", "kept"), [(False, 0), (True, 1)])
async def test_data_goes_30_days_after_removal_but_not_for_an_outage(world, outage, kept):
    await world.bee()
    await world.say("moral")
    await world.ben.user.slash("bee")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": outage})
    await world.env.settle()
    for days, finds in (29, 1), (2, kept):
        world.env.backend.advance_clock(days * 86400)
        await world.env.advance_time(3600)
        assert len(world.finds()) == finds
    assert world.query("SELECT count(*) FROM puzzles") == [(1 + kept,)]  # the DM's stays


async def test_coming_back_stops_the_30_days(world):
    await world.bee()
    await world.say("moral")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    await world.skip_to("2026-03-01 00:00")  # it restarts as a member again
    assert world.query("SELECT left_at FROM servers") == [(None,)]
    assert await world.say("moral") == "🔁"


async def test_deleting_the_only_game_channel_lifts_the_restriction(world):
    games = world.guild.create_text_channel("games")
    await world.pick(await panel(world), games, world.mod, "Channels")
    world.env.backend.delete_channel(games.id)
    await world.env.settle()
    assert f"0 of {WORDS} words" in text(await world.bee())
