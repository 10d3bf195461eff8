"""The daily position's days, and its post under the daily Bee."""

from datetime import date, time
from random import Random

import pytest

from bot.core.dbfile import restore
from bot.core.times import DAY, HOUR, MINUTE, instant
from bot.play.daily.days import PositionDay, ServerClock, closing_time, next_day
from tests.cogs.test_privacy import backup_of
from tests.play.positions import (
    moves_now,
    open_form,
    position_days,
    position_posts,
    seeded_positions,  # noqa: F401
    solve,
    try_move,
)
from tests.world import labels, text

ZONES = ("Pacific/Pago_Pago", "America/New_York", "UTC", "Asia/Kolkata", "Pacific/Kiritimati")


async def schedule(world, at="9am", **options):
    options = {"channel": world.channel, "time": at, "timezone": "UTC"} | options
    return await world.run("settings daily", world.mod, **options)


def test_whatever_a_moderator_changes_no_date_repeats_and_no_day_is_missed():
    luck, now = Random(0), instant(date(2026, 1, 1), time(), "UTC")
    clock = ServerClock("UTC")
    day, days = next_day(clock, None, now), 1
    for _ in range(20_000):
        now += 30 * MINUTE
        if luck.random() < 0.02:
            clock = ServerClock(luck.choice(ZONES), time(luck.randrange(24)))
        moved = PositionDay(day.date, day.number, closing_time(clock, day, now))
        assert moved.is_open(now) == day.is_open(now)
        day = moved
        if not day.is_open(now):
            new = next_day(clock, day, now)
            assert (new.date > day.date, new.number) == (True, day.number + 1)
            assert 5 * HOUR < new.closes_at - now < 3 * DAY + 2 * HOUR
            day, days = new, days + 1
    assert abs(days - 20_000 // 48) < 100


@pytest.mark.parametrize(("month", "last"), [(3, 7), (10, 31), (6, 1)])
def test_a_day_without_a_position_is_counted_when_the_clocks_change(month, last):
    clock = ServerClock("America/New_York")
    first = PositionDay(date(2026, month, last), 5, clock.end_of(date(2026, month, last)))
    second = next_day(clock, first, first.closes_at)
    assert next_day(clock, first, second.closes_at - 1).number == 6
    assert next_day(clock, first, second.closes_at).number == 7


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_a_change_of_zone_gives_no_second_go_and_keeps_the_streak(world, zone):
    await world.wait_until("2026-01-01 10:30")
    await solve(world)
    await world.run("settings timezone", world.mod, timezone=zone)
    await world.run("puzzle")
    assert "You found it" in text(await open_form(world))
    await world.wait_until("2026-01-02 00:30" if "Kiri" in zone else "2026-01-02 11:30")
    assert "Streak: 2 days" in text(await solve(world))
    assert position_days(world) == ["2026-01-01", "2026-01-02"]


async def test_the_day_turns_with_the_bee_and_follows_a_new_hour(world):
    await schedule(world)
    await world.wait_until("2026-01-02 08:00")
    await world.run("puzzle")
    best = moves_now(world)[0]
    await schedule(world, "11am")
    await world.wait_until("2026-01-02 10:59")
    assert best.word not in text(position_posts(world)[-1])
    await world.wait_until("2026-01-02 11:01")
    assert best.word in text(position_posts(world)[-1])
    assert position_days(world) == ["2026-01-01"]


async def test_it_is_posted_once_a_day_under_the_bee_and_is_brief(world):
    await schedule(world, position=True)
    assert position_posts(world) == []
    await world.wait_until("2026-01-01 09:01")
    await world.restart()
    bee, post = world.posts()
    assert ("Shuffle" in labels(bee), labels(post), post.attachments) == (
        True,
        ["See the board"],
        [],
    )
    best = moves_now(world)[0]
    await try_move(world, best)
    assert "First try: Ada" in text(world.posts()[-1])
    await world.wait_until("2026-01-02 09:01")
    old, new = position_posts(world)
    assert [message.id for message in world.posts()[-2:]] == [world.scoreboard().id, new.id]
    assert f"{best.word} is highlighted" in old.attachments[0].description
    assert f"last answer was **{best.word}**" in text(new)
    await world.run("puzzle")
    await world.restart()
    assert [len(post.attachments) for post in position_posts(world)] == [1, 1]


async def test_the_panel_turns_the_post_on_and_off(world):
    started = await schedule(world)
    other = world.guild.create_text_channel("other")
    await world.run("puzzle", world.ada, other)
    panel = (await world.run("settings show", world.mod)).response
    await world.mod.click(panel, label="Post /puzzle daily too")
    assert "with the daily position" in text(panel)
    await world.mod.click(started.response, label="Post today's now")
    assert (len(position_posts(world)), position_posts(world, other)) == (1, [])
    await world.mod.click(panel, label="Stop posting /puzzle")
    await world.wait_until("2026-01-02 09:01")
    assert position_days(world) == ["2026-01-01"]


@pytest.mark.parametrize("can_read", [True, False])
async def test_a_restore_brings_neither_a_second_post_nor_another_deal(world, tmp_path, can_read):
    await schedule(world, position=True)
    backup = backup_of(world, tmp_path)
    await world.wait_until("2026-01-01 09:01")
    (post,), best = position_posts(world), moves_now(world)[0]
    if not can_read:
        await world.deny("read_message_history")
    await world.restart(lambda: restore(backup, world.bot.settings.database))
    assert "You found it" in text(await try_move(world, best))
    assert [(again.id, "Ada" in text(again)) for again in position_posts(world)] == [
        (post.id, True)
    ]


async def test_a_restore_leaves_a_revealed_message_its_solvers(world, tmp_path):
    await world.run("puzzle")
    backup = backup_of(world, tmp_path)
    await solve(world)
    await world.wait_until("2026-01-02 00:01")
    await world.restart(lambda: restore(backup, world.bot.settings.database))
    (post,) = position_posts(world)
    assert "First try: Ada" in text(post)


async def test_a_post_that_was_made_and_never_recorded_is_not_made_again(world):
    await schedule(world, position=True)
    await world.wait_until("2026-01-01 09:01")
    (post,) = position_posts(world)
    world.query("UPDATE daily_positions SET message_id = NULL, was_announced = 0")
    (copy,) = (world.bot.settings.home / "positions").glob("*/*")
    copy.write_text("")
    await world.restart()
    assert [again.id for again in position_posts(world)] == [post.id]
    assert world.query("SELECT message_id, was_announced FROM daily_positions") == [(post.id, 1)]


async def test_a_post_that_discord_fails_is_made_once_when_it_recovers(world):
    await schedule(world)
    await world.wait_until("2026-01-01 09:01")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=40004, times=1)
    await schedule(world, position=True)
    assert position_posts(world) == []
    await world.wait_until("2026-01-01 10:05")
    assert len(position_posts(world)) == 1


async def test_a_deal_that_fails_holds_up_no_bee_and_is_tried_again(world, monkeypatch):
    await schedule(world, position=True)
    with monkeypatch.context() as patch:
        patch.setattr("cogs.play.daily.runner._GAME", "wwf_fast")
        await world.wait_until("2026-01-01 09:00:05")
        assert ("Shuffle" in labels(world.posts()[-1]), position_posts(world)) == (True, [])
    await world.wait_until("2026-01-01 09:02")
    assert len(position_posts(world)) == 1


async def test_a_server_that_removed_the_bot_loses_its_positions(world):
    await solve(world)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.skip_to("2026-02-01 00:00")
    await world.restart()
    assert world.query("SELECT 1 FROM daily_positions UNION SELECT 1 FROM position_tries") == []
