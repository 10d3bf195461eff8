import discord
import pytest
from simcord.backend import serializers

from bot.bee import dailies
from cogs.ui.retrying import TRIES
from tests.world import answers, at, labels, text


async def schedule(world, by=None, channel=None, **options):
    channel = channel or world.channel
    options = {"time": "9am", "timezone": "UTC", "mode": "together"} | options
    return await world.run(
        "settings daily",
        by or world.mod,
        channel,
        channel=channel,
        **{name: value for name, value in options.items() if value},
    )


def days(world, channel=None):
    """The titles of a channel's scoreboards and reveals, in order."""
    return [
        post.embeds[0].title.removesuffix(" · Normal")
        for post in world.posts(channel)
        if post.embeds
    ]


async def another_server(world):
    guild = world.env.create_guild("Others")
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    channel = guild.create_text_channel("bee")
    await schedule(world, guild.add_member(world.env.create_user("Cy"), roles=[role]), channel)
    return channel


async def test_each_day_closes_the_last_game_and_posts_the_next(world):
    role = world.guild.create_role("Bees", mentionable=True)
    confirmation = await schedule(world, time="9.30 pm", timezone="new york", role=role)
    assert "<t:1767234600:F>" in text(confirmation)  # 21:30 on December 31 there
    await world.bee()
    await world.say("moral")
    await world.wait_until("2026-01-02 02:31")
    assert days(world) == [
        "🐝 Bee",
        "🌅 Making way for today's puzzle",
        "🐝 Daily Bee · Dec 31",
        "🌅 Yesterday's Bee",
        "🐝 Daily Bee · Jan 1",
    ]
    assert world.finds() == ["MORAL"]
    assert world.requests("POST", "/messages")[-1].json["allowed_mentions"] == {
        "parse": [],
        "roles": [role.id],
    }


async def test_one_post_through_restarts_reconnects_and_new_settings(world):
    await schedule(world)
    await world.wait_until("2026-01-01 09:01")
    await world.restart()
    with world.env.time_context():  # or the listeners would read the real clock
        for event in "shard_ready", "shard_resumed", "shard_ready":
            world.bot.dispatch(event, 0)
    await world.mod.click(
        (await world.run("settings show", world.mod)).response, label="Turn daily off"
    )
    await schedule(world, time="11:00")
    await world.wait_until("2026-01-02 10:00")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]


@pytest.mark.parametrize("change", ["turn off", "move"])
async def test_a_schedule_changed_while_its_daily_is_dealt_is_obeyed(world, monkeypatch, change):
    other, deal = world.guild.create_text_channel("other"), dailies.deal_for_server

    async def deal_slowly(*arguments):
        if change == "move":
            world.query("UPDATE schedules SET channel_id = ?", other.id)
        else:
            world.query("DELETE FROM schedules")
        return await deal(*arguments)

    await schedule(world)
    monkeypatch.setattr(dailies, "deal_for_server", deal_slowly)
    await world.wait_until("2026-01-01 09:01")
    moved = change == "move"
    assert (days(world), len(days(world, other))) == ([], moved)
    assert world.query("SELECT channel_id FROM schedules") == ([(other.id,)] if moved else [])


async def test_after_downtime_only_todays_is_posted(world):
    await schedule(world)
    await world.skip_to("2026-01-05 08:00")
    assert days(world) == []
    await world.skip_to("2026-01-07 15:00")
    assert days(world) == ["🐝 Daily Bee · Jan 7"]


async def test_turning_it_off(world):
    await schedule(world)
    panel = (await world.run("settings show", world.mod)).response
    await world.mod.click(panel, label="Turn daily off")
    await world.wait_until("2026-01-01 12:00")
    assert (days(world), "Off." in text(panel)) == ([], True)


async def test_a_guess_from_before_the_rollover_never_scores_on_the_new_puzzle(world):
    await schedule(world)
    await world.wait_until("2026-01-01 08:59:59")
    early = await world.ada.send(world.channel, "hello")
    await world.wait_until("2026-01-01 09:00:01")
    word = answers(world.query("SELECT honeycomb FROM games")[0][0])[0]
    await world.ada.edit(early, word)
    assert world.finds() == []
    await world.say(word)
    assert world.finds() == [word]


async def test_one_servers_failure_stops_no_other(world):
    await schedule(world)
    other = await another_server(world)
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/messages", status=503, times=TRIES
    )
    await world.wait_until("2026-01-01 09:00:10")
    assert (days(world), days(world, other)) == ([], ["🐝 Daily Bee · Jan 1"])
    await world.wait_until("2026-01-01 09:30")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]
    assert world.query("SELECT count(DISTINCT honeycomb) FROM games") == [(2,)]


async def test_a_post_that_keeps_failing_is_tried_ever_more_rarely(world):
    await schedule(world)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await world.wait_until("2026-01-01 15:00")
    assert 5 < len(world.requests("POST", "/messages")) / TRIES < 100


async def test_a_post_that_was_never_recorded_is_not_doubled(world):
    await schedule(world)
    await world.wait_until("2026-01-01 09:01")
    world.query("UPDATE venues SET stage = 'opening', scoreboard_id = NULL, opened_id = NULL")
    world.query("UPDATE venues SET read_id = 0")
    await world.skip_to("2026-01-01 12:00")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]
    assert world.query("SELECT scoreboard_id FROM venues") == [(world.scoreboard().id,)]


async def test_a_forbidden_channel_is_refused_or_paused(world):
    await world.deny("send_messages")
    assert "Send Messages" in text(await schedule(world))
    await world.deny()
    await schedule(world)
    await world.deny("send_messages")
    await world.wait_until("2026-01-03 12:00")
    assert "**Paused**, because I may not post there" in text(
        await world.run("settings show", world.mod)
    )
    assert ["paused" in m.content for m in world.guild.owner.dm_channel.history()] == [True]
    await world.deny()
    await schedule(world)
    await world.wait_until("2026-01-04 09:01")
    assert days(world) == ["🐝 Daily Bee · Jan 4"]


async def test_a_deleted_channel_pauses_the_schedule(world):
    doomed = world.guild.create_text_channel("doomed")
    await schedule(world, channel=doomed)
    world.env.backend.delete_channel(doomed.id)
    await world.env.settle()
    assert "because the channel was deleted" in text(await world.run("settings show", world.mod))


async def test_bad_options_and_autocomplete(world):
    assert "not a time of day" in text(await schedule(world, time="teatime"))
    assert "time zone “Narnia”" in text(await schedule(world, timezone="Narnia"))
    offered = await world.mod.autocomplete(world.channel, "settings daily", "timezone", "berl")
    assert offered[0]["value"] == "Europe/Berlin"


@pytest.mark.parametrize(("status", "code", "tries"), [(400, 50035, 1), (503, 0, 150)])
async def test_a_reveal_that_keeps_failing_elsewhere_stops_no_daily(world, status, code, tries):
    other = world.guild.create_text_channel("other")
    await schedule(world)
    await world.race(channel=other, minutes=1)
    world.env.inject_error(
        "POST", f"/channels/{other.id}/messages", status=status, code=code, times=None
    )
    await world.wait_until("2026-01-01 09:01")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]
    assert 1 <= len(world.requests("POST", f"/{other.id}/")) <= tries * TRIES


async def test_moving_the_hour_into_the_past_does_not_skip_today(world):
    await world.wait_until("2026-01-01 08:30")
    await schedule(world, timezone="London")
    await world.run("settings timezone", world.mod, timezone="Berlin")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]


async def test_an_outage_at_the_hour_delays_the_post_and_pauses_nothing(world):
    await schedule(world)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait_until("2026-01-01 09:10")
    assert days(world) == []
    guild = serializers.guild_create_payload(
        world.env.backend, world.env.backend.get_guild(world.guild.id)
    )
    world.env.backend.emit("GUILD_CREATE", dict(guild, unavailable=False))
    await world.env.settle()
    assert days(world) == ["🐝 Daily Bee · Jan 1"]


async def test_a_new_daily_is_solo_and_an_old_one_keeps_its_mode(world):
    assert "· solo" in text(await schedule(world, mode=None))
    world.query("UPDATE schedules SET mode = NULL")  # as the first release stored it
    await schedule(world, mode=None, time="10am")
    await world.wait_until("2026-01-01 10:01")
    assert world.query("SELECT mode FROM games") == [("together",)]


@pytest.mark.parametrize("hour", ["9am", "9pm"])
async def test_setting_it_up_offers_todays_now(world, hour):
    await world.wait_until("2026-01-01 15:00")
    first, second = await schedule(world, time=hour), await schedule(world, time=hour)
    await world.mod.click(first.response, label="Post today's now")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]
    assert "already" in text(await world.mod.click(second.response, label="Post today's now"))
    assert labels((await schedule(world, time=hour)).response) == []
    await world.wait_until("2026-01-02 08:59")
    assert len(days(world)) == 1
    await world.wait_until("2026-01-02 21:01")
    assert days(world)[2:] == ["🐝 Daily Bee · Jan 2"]


async def test_moving_the_hour_earlier_ends_no_running_game(world):
    await schedule(world, time="9pm")
    await world.wait_until("2026-01-02 15:00")
    assert f"<t:{at('2026-01-03 09:00').timestamp():.0f}:F>" in text(await schedule(world))
    assert days(world) == ["🐝 Daily Bee · Jan 1"]


async def test_an_evening_daily_survives_an_outage_past_midnight(world):
    await schedule(world, time="9pm")
    await world.skip_to("2026-01-02 00:10")
    await world.wait_until("2026-01-02 21:01")
    assert days(world)[::2] == ["🐝 Daily Bee · Jan 1", "🐝 Daily Bee · Jan 2"]


async def test_two_unplayed_weeks_pause_it_until_anybody_resumes_it(world):
    await schedule(world)
    await world.wait_until("2026-01-02 09:01")
    await world.say(world.answers_now()[0])
    await world.wait_until("2026-01-19 12:00")
    assert days(world)[-2:] == ["🐝 Daily Bee · Jan 16", "💤 The daily is paused"]
    assert "nobody has played it" in text(await world.run("settings show", world.mod))
    paused = world.posts()[-1]
    await world.ben.click(paused, label="Resume the daily")
    await world.wait_until("2026-01-21 08:00")
    assert days(world)[-3::2] == ["🐝 Daily Bee · Jan 19", "🐝 Daily Bee · Jan 20"]
    assert "running again already" in text(await world.ben.click(paused, label="Resume the daily"))


async def test_a_word_after_the_mornings_queen_bee_is_told_once_what_to_play(world):
    await schedule(world)
    await world.wait_until("2026-01-01 09:01")
    words = world.answers_now()
    await world.say(" ".join(words))
    await world.skip_to("2026-01-01 20:00")
    before = len(world.posts())
    for said in "evening all", words[0], words[1]:
        await world.say(said, world.ben)
    (told,) = world.posts()[before:]
    for part in "every word was found", "`/bee` starts", "`/bee day:2026-01-01`", "next daily":
        assert part in told.content


async def test_a_new_time_keeps_the_difficulty_and_the_role_until_that_is_cleared(world):
    role = world.guild.create_role("Bees", mentionable=True)
    assert "give me a channel and a timezone." in text(
        await world.run("settings daily", world.mod, time="9")
    )
    await schedule(world, difficulty="hard", role=role)
    changed = await world.run("settings daily", world.mod, time="10am")
    assert f"together · hard · notifies <@&{role.id}>" in text(changed)
    panel = await world.mod.click(changed.response, label="Notify no role")
    assert ("together · hard" in text(panel), "notifies" in text(panel)) == (True, False)


async def test_posting_now_asks_before_it_ends_a_game(world):
    await world.race(minutes=30)
    asked = await world.mod.click((await schedule(world)).response, label="Post today's now")
    assert ("ends it" in text(asked), await world.say("moral")) == (True, "✅")
    await world.mod.click(asked.response, label="End it and post")
    assert days(world)[-1] == "🐝 Daily Bee · Jan 1"


async def test_a_first_daily_asks_only_for_what_is_missing(world):
    asked = await world.run("settings daily", world.mod, time="0:00", channel=world.channel)
    assert "give me a timezone." in text(asked)
