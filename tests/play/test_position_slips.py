"""/puzzle when players change their minds, messages go missing and the host is slow."""

import asyncio
from random import Random

import pytest

from bot.core.database import Sql
from bot.core.pool import JobPriority
from bot.play.daily.positions import DailyPositions
from tests.play.positions import (
    moves_now,
    open_form,
    position_days,
    position_posts,
    seeded_positions,  # noqa: F401
    solve,
    tries_spent,
    try_move,
    type_move,
)
from tests.world import labels, text


async def test_the_command_is_deferred_before_the_database_is_read(world, monkeypatch):
    run, deferrals = Sql.run, []

    async def noting_deferrals(sql, *arguments):
        deferrals.append(len(world.requests("POST", "/callback")))
        return await run(sql, *arguments)

    monkeypatch.setattr(Sql, "run", noting_deferrals)
    await world.run("puzzle")
    assert set(deferrals) == {1}


async def test_the_form_opens_while_the_database_is_slow_and_gives_no_extra_try(world, monkeypatch):
    await solve(world)
    move = moves_now(world)[1]
    with monkeypatch.context() as slow:
        slow.setattr(DailyPositions, "of_day", lambda *_: asyncio.sleep(4))
        slow.setattr("cogs.play.daily.commands._SECONDS_BEFORE_FORM", 0.05)
        form = await open_form(world)
    assert " ".join(move.rack) in form.modal["components"][0]["label"]
    assert "have solved" in text(await world.ada.submit_modal(form, {"word": move.word}))


async def test_a_deal_that_a_player_waits_for_is_not_background_work(world, monkeypatch):
    run, priorities = world.bot.workers.run, []

    async def noting_priority(job, **options):
        priorities.append(options.get("priority"))
        return await run(job, **options)

    monkeypatch.setattr(world.bot.workers, "run", noting_priority)
    await world.run("puzzle")
    assert priorities == [JobPriority.BOT]


@pytest.mark.parametrize("is_legal", [True, False])
async def test_back_drops_a_typed_move_and_shows_the_tries(world, is_legal):
    await world.run("puzzle")
    best, second = moves_now(world)[:2]
    await try_move(world, second)
    screen = await type_move(world, best.word if is_legal else "zzzq")
    await world.ada.click(screen, label="Back")
    assert f"{second.word} at {second.at}" in text(screen)
    assert (labels(screen), tries_spent(world)) == (["Try another move"], 1)


async def test_a_screen_left_open_overnight_shows_the_answer(world):
    await world.run("puzzle")
    best, second = moves_now(world)[:2]
    await world.wait_until("2026-01-01 23:58")
    screen = await try_move(world, second)
    await world.wait_until("2026-01-02 00:01")
    await world.ada.click(screen, label="Try another move")
    assert f"{best.word} for {best.points} points" in text(screen)


async def test_the_answer_leads_to_todays_position_in_one_tap(world):
    await solve(world)
    await world.wait_until("2026-01-02 09:00")
    await world.ben.click(position_posts(world)[0], label="Today's position")
    await try_move(world, moves_now(world)[0], world.ben)
    yesterdays, todays = position_posts(world)
    assert "First try: Ada" in text(yesterdays)
    assert "First try: Ben" in text(todays)


async def test_a_player_is_not_sent_to_a_message_that_has_been_deleted(world):
    await solve(world)
    world.env.backend.delete_message(world.channel.id, position_posts(world)[0].id)
    other = world.guild.create_text_channel("other")
    assert f"<#{world.channel.id}>" in text(await world.run("puzzle", world.ben, other))
    (post,) = position_posts(world)
    assert "First try: Ada" in text(post)


async def test_the_message_moves_from_a_channel_that_the_bot_has_been_shut_out_of(world):
    await solve(world)
    await world.deny("view_channel")
    other = world.guild.create_text_channel("other")
    await world.run("puzzle", world.ben, other)
    (post,) = position_posts(world, other)
    assert "First try: Ada" in text(post)


async def test_a_red_letter_is_explained_only_on_a_board_that_has_one(world):
    await world.run("puzzle")
    world.query("UPDATE daily_positions SET board = upper(board)")
    assert text(await world.run("puzzle")).endswith("Words With Friends words and scoring.")
    world.query("UPDATE daily_positions SET board = lower(board)")
    assert "A red letter is a blank" in text(await world.run("puzzle"))


async def test_a_moderator_adds_the_position_without_typing_the_time_again(world):
    assert "give me a time" in text(await world.run("settings daily", world.mod, position=True))
    await world.run("settings daily", world.mod, channel=world.channel, time="8am", timezone="UTC")
    said = text(await world.run("settings daily", world.mod, position=True))
    assert "at 08:00, `UTC` · solo · with the daily position" in said
    await world.wait_until("2026-01-01 08:01")
    assert position_days(world) == ["2026-01-01"]


async def test_the_same_luck_does_not_give_a_server_yesterdays_answer(world, monkeypatch):
    monkeypatch.setattr("cogs.play.daily.runner.SystemRandom", lambda: Random(1))
    await world.run("puzzle")
    await world.wait_until("2026-01-02 09:00")
    await world.run("puzzle")
    assert len(set(world.query("SELECT best_word FROM daily_positions"))) == 2
