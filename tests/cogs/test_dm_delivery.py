"""Guesses in DMs count once and in time, through crowds, downtime, reveals and restores."""

import asyncio
import time

import pytest

from bot.core.dbfile import back_up, restore
from cogs.channels.sender import Sender
from tests.cogs.test_daily import days, schedule
from tests.cogs.test_dms import daily, dm_posts, play_in_dm, second_server
from tests.world import text


async def test_a_crowd_of_dms_does_not_stand_ahead_of_another_servers_guess(world):
    addie, work = await second_server(world, time="11pm")
    await world.bee(addie, work)
    await world.bee(mode="solo")
    crowd = [world.guild.add_member(world.env.create_user(f"player{n}")) for n in range(24)]
    for player in crowd:
        await player.click(world.scoreboard(), label="Play in DM")
    for player in crowd:
        world.say_unseen("moral", by=player, channel=player.user.dm_channel)
    world.say_unseen("moral", by=addie, channel=work)
    await world.env.settle()
    answered = [f"/{work.id}/" in request.path for request in world.requests("PUT", "/reactions/")]
    assert (len(answered), answered.index(True) < len(crowd) / 2) == (len(crowd) + 1, True)


async def test_a_dm_guess_that_is_read_after_the_reveal_counts_only_if_it_came_before(world):
    """Another process has the DMs, and is slow."""
    words, dm = await daily(world), world.ada.user.dm_channel
    await play_in_dm(world)
    await world.wait_until("2026-01-02 08:59")
    with world.gateway_down():
        sent = world.say_unseen(words[0], channel=dm)
    await world.wait_until("2026-01-02 09:01")
    with world.gateway_down():
        sent += world.say_unseen(words[1], channel=dm)
    world.query("UPDATE venues SET stage = 'closing', closed_at = NULL WHERE player_id")
    await world.restart()
    assert (world.finds(), world.reactions(sent[1], dm)) == ([words[0]], "⌛")


async def test_a_dm_typed_during_downtime_counts_before_the_morning_post(world, monkeypatch):
    words, history = await daily(world), Sender.history
    await play_in_dm(world)

    async def slow_in_a_dm(sender, place, *arguments):
        if place.channel_id == world.ada.user.dm_channel.id:
            await asyncio.to_thread(time.sleep, 0.3)
        async for message in history(sender, place, *arguments):
            yield message

    monkeypatch.setattr(Sender, "history", slow_in_a_dm)

    def meanwhile():
        world.say_unseen(words[0], channel=world.ada.user.dm_channel)
        world.env.backend.advance_clock(86400)

    await world.restart(meanwhile)
    assert "**Ada** won" in text(world.posts()[-2])


@pytest.mark.parametrize("mode", ["together", "solo"])
async def test_no_word_is_copied_from_a_morning_post_whose_response_was_lost(
    world, monkeypatch, mode
):
    await schedule(world, mode=mode)
    await world.wait_until("2026-01-01 09:01")
    if mode == "solo":
        await play_in_dm(world)
    word, send = world.answers_now()[0], Sender.send

    async def lose_the_response(*arguments, **options):
        monkeypatch.setattr(Sender, "send", send)
        await send(*arguments, **options)
        raise TimeoutError

    monkeypatch.setattr(Sender, "send", lose_the_response)
    await world.wait_until("2026-01-02 09:00:03")
    await (world.dm(word) if mode == "solo" else world.say(word))
    assert (world.finds(), days(world)[1:]) == ([], ["🌅 Yesterday's Bee", "🐝 Daily Bee · Jan 2"])


async def test_a_dm_too_idle_to_be_read_at_the_start_is_read_before_the_reveal(world):
    await world.bee(mode="solo")
    await play_in_dm(world)

    def meanwhile():
        world.env.backend.advance_clock(8 * 86400)
        world.say_unseen("moral", channel=world.ada.user.dm_channel)

    await world.restart(meanwhile)
    assert "Ada: **5**" in text(await world.end())


async def test_a_restore_judges_no_later_days_words_by_its_own_letters(world, tmp_path):
    first, path = (await daily(world))[0], world.bot.settings.database
    await play_in_dm(world)
    back_up(path, tmp_path / "backup.db")
    await world.dm(first)
    await world.wait_until("2026-01-02 09:01")
    await play_in_dm(world)
    later = await world.ada.user.send_dm(world.answers_now()[0])
    await world.restart(lambda: restore(tmp_path / "backup.db", path))
    assert set(world.finds()) == {first}
    assert world.reactions(later, world.ada.user.dm_channel) in ("✅", "🐝")
    assert [post for post in dm_posts(world) if post.reference] == []
