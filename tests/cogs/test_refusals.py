"""Only a refusal that is known to last ends a subscription or pauses a daily."""

import pytest

from cogs.bee.daily.subscribers import DMS_AT_ONCE, SECONDS_BETWEEN_BATCHES
from tests.cogs.test_daily import days, schedule
from tests.cogs.test_dms import daily, play_in_dm
from tests.world import text

TEMPORARY = [(400, 40003), (403, 40003), (403, 0), (400, 40004), (403, 99999), (503, 0)]
CLOSED_DMS = [(403, 50007), (400, 50007), (403, 50278), (400, 50278)]


def dm_path(world):
    return f"/channels/{world.ada.user.dm_channel.id}/messages"


async def subscribe(world, player=None):
    player = player or world.ada
    await player.user.click(await play_in_dm(world, player), label="Send me each daily")


@pytest.mark.parametrize(("status", "code"), TEMPORARY)
async def test_a_daily_dm_that_is_put_off_is_sent_later(world, status, code):
    await daily(world)
    await subscribe(world)
    await subscribe(world, world.ben)
    world.env.inject_error("POST", dm_path(world), status=status, code=code, times=4)
    await world.wait_until("2026-01-02 09:30")
    for player in world.ada, world.ben:
        assert days(world, player.user.dm_channel)[1:] == ["🐝 Daily Bee · Jan 2"]
    assert len(world.query("SELECT * FROM subscriptions")) == 2


@pytest.mark.parametrize(("status", "code"), CLOSED_DMS)
async def test_closed_dms_end_a_subscription_and_hold_up_no_daily(world, status, code):
    await daily(world)
    await subscribe(world)
    world.env.inject_error("POST", dm_path(world), status=status, code=code, times=None)
    await world.wait_until("2026-01-03 10:00")
    assert (len(days(world)), len(world.requests("POST", dm_path(world)))) == (5, 2)
    assert world.query("SELECT * FROM subscriptions") == []


async def test_another_lasting_refusal_of_a_dm_ends_no_subscription(world):
    await daily(world)
    await subscribe(world)
    world.env.inject_error("POST", dm_path(world), status=403, code=50001)
    await world.wait_until("2026-01-03 10:00")
    assert days(world, world.ada.user.dm_channel)[1:] == ["🐝 Daily Bee · Jan 3"]


@pytest.mark.parametrize("step", ["opening", "sending"])
@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(400, 40003, "Try again shortly"), (400, 50007, "Privacy Settings"), (403, 50278, "Privacy")],
)
async def test_play_in_dm_names_the_cause_and_works_at_the_next_press(
    world, step, status, code, advice
):
    await world.bee(mode="solo")
    path = "/users/@me/channels" if step == "opening" else dm_path(world)
    world.env.inject_error("POST", path, status=status, code=code)
    assert advice in text(await world.ada.click(world.scoreboard(), label="Play in DM"))
    assert "scores 5" in text(await world.run("guess", word="moral"))
    await play_in_dm(world)
    assert (len(days(world, world.ada.user.dm_channel)), await world.dm("moral")) == (1, "🔁")


@pytest.mark.parametrize(("status", "code"), [(400, 40004), (403, 0), (400, 200000)])
async def test_a_dailys_post_that_is_put_off_pauses_nothing(world, status, code):
    await schedule(world)
    world.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=2)
    await world.wait_until("2026-01-01 09:30")
    assert days(world) == ["🐝 Daily Bee · Jan 1"]
    assert world.query("SELECT paused FROM schedules") == [(None,)]


async def test_a_reply_that_is_always_refused_does_not_hold_up_the_reveal_for_ever(world):
    await world.bee()
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=99999, times=None)
    await world.say("moral mural")
    await world.env.advance_time(3600)
    assert await world.say("gram") == "✅"


async def test_the_channels_post_comes_first_and_the_dms_are_paced(world):
    await daily(world)
    subscribers = 2 * DMS_AT_ONCE + 1
    for number in range(subscribers):
        player = world.guild.add_member(world.env.create_user(f"player{number}"))
        row = (world.guild.id, player.id, player.user.dm_channel.id)
        world.query("INSERT INTO subscriptions VALUES (?, ?, ?, '2026-01-01')", *row)
    await world.wait_until("2026-01-02 08:59")
    before, sent = len(world.env.http_requests), []
    await world.wait_until("2026-01-02 09:00:01")
    for _ in range(3):
        sent.append(len(world.query("SELECT * FROM venues WHERE player_id AND opened_id")))
        await world.env.advance_time(SECONDS_BETWEEN_BATCHES + 1)
    assert sent == [DMS_AT_ONCE, 2 * DMS_AT_ONCE, subscribers]
    asked = [f"{request.method} {request.path}" for request in world.env.http_requests[before:]]
    post = max(n for n, line in enumerate(asked) if f"POST /channels/{world.channel.id}" in line)
    assert post < min(n for n, line in enumerate(asked) if "/members/" in line)


async def test_a_subscriber_who_fetched_the_daily_first_is_not_sent_it_too(world):
    await daily(world)
    await subscribe(world)
    await world.ada.user.slash("bee", letters="magloru")
    world.query("UPDATE subscriptions SET sent_day = NULL")  # as if their turn were still to come
    await world.restart()
    assert await world.dm("moral") == "✅"
    assert days(world, world.ada.user.dm_channel) == ["🐝 Daily Bee · Jan 1", "🐝 Bee"]


async def test_the_dms_wait_for_a_post_that_is_late(world):
    await daily(world)
    await subscribe(world)
    await world.wait_until("2026-01-02 08:59")
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=400, code=40004, times=3)
    await world.wait_until("2026-01-02 09:00:05")
    assert len(days(world, world.ada.user.dm_channel)) == 1
    await world.wait_until("2026-01-02 09:10")
    assert len(days(world, world.ada.user.dm_channel)) == 2
