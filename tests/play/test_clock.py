"""Reminders and forfeits. The simulator's clock starts on 1 January 2026."""

import pytest

from tests.play.games import (
    against_bot,
    between_friends,
    board_of,
    boards_in,
    pinged,
    place_of,
    table_of,
    take,
)
from tests.world import text


@pytest.mark.parametrize("start", [between_friends, against_bot])
async def test_a_player_is_reminded_after_three_days_and_forfeits_after_seven(world, start):
    await start(world)
    late = (await table_of(world)).players["me"]
    before = len(pinged(world))
    await world.skip_to("2026-01-03 23:59")
    assert pinged(world)[before:] == []
    await world.wait_until("2026-01-04 00:01")
    assert "still your turn" in text(await board_of(world))
    await world.skip_to("2026-01-07 23:59")
    assert ((await table_of(world)).is_running, pinged(world)[before:]) == (True, [late.id])
    await world.wait_until("2026-01-08 00:01")
    (board,) = boards_in(world, await place_of(world))
    assert f"{late.name} ran out of time, and forfeits." in text(board)
    assert (await table_of(world)).winner == "them"


async def test_a_turn_starts_the_clock_again(world):
    await between_friends(world)
    await world.skip_to("2026-01-06 00:00")
    await take(world)
    await world.skip_to("2026-01-08 23:00")
    assert f"<@{world.ada.id}>, it's your turn." in text(await board_of(world))


async def test_a_player_who_muted_mentions_is_still_reminded(world):
    await world.ada.click(await between_friends(world), label="Mute")
    await take(world)
    await world.skip_to("2026-01-04 00:01")
    assert pinged(world).count(world.ada.id) == 1


@pytest.mark.parametrize("was_reminded", [False, True])
async def test_nobody_forfeits_because_the_bot_was_away(world, was_reminded):
    await between_friends(world)
    if was_reminded:
        await world.skip_to("2026-01-04 00:01")
    await world.skip_to("2026-01-20 00:00")
    assert "still your turn" in text(await board_of(world))
    await world.skip_to("2026-01-21 23:59")
    assert (await table_of(world)).is_running
    await world.wait_until("2026-01-22 00:01")
    assert (await table_of(world)).is_over


async def test_a_bot_that_is_away_at_every_deadline_still_ends_the_game(world):
    await between_friends(world)
    for day in 10, 20, 30:
        await world.skip_to(f"2026-01-{day} 00:00")
    assert (await table_of(world)).is_over


async def test_a_player_who_has_left_the_server_forfeits_in_place_of_a_reminder(world):
    await between_friends(world)
    world.env.backend.remove_member(world.guild.id, world.ben.id)
    await world.skip_to("2026-01-04 00:01")
    board = await board_of(world)
    assert "**Ada wins.** Ben left the server" in text(board)
    assert "has left this server" in text(await world.ada.click(board, label="Rematch"))
