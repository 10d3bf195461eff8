"""Tile games after the host restores a backup that is behind the channel."""

import pytest

from bot.core.dbfile import restore
from tests.cogs.test_privacy import backup_of
from tests.play.games import (
    against_bot,
    between_friends,
    boards_in,
    forget,
    invite,
    pinged,
    place_of,
    table_of,
    take,
)
from tests.world import labels, text


async def put_back(world, backup):
    """Restore a backup, and check that this notifies nobody."""
    before = pinged(world)
    await world.restart(lambda: restore(backup, world.bot.settings.database))
    assert pinged(world) == before


@pytest.mark.parametrize("start", [between_friends, against_bot])
async def test_the_one_board_goes_back_to_the_backups_turn(world, tmp_path, start):
    await start(world)
    backup = backup_of(world, tmp_path)
    await take(world)
    await put_back(world, backup)
    (board,) = boards_in(world, await place_of(world))
    assert "played" not in text(board)
    await take(world)
    (board,) = boards_in(world, await place_of(world))
    assert "played" in text(board)


async def test_a_reminder_is_not_repeated(world, tmp_path):
    await between_friends(world)
    backup = backup_of(world, tmp_path)
    await world.skip_to("2026-01-04 00:01")
    await put_back(world, backup)


async def test_nobody_forfeits_for_a_turn_that_the_restore_lost(world, tmp_path):
    await between_friends(world)
    await world.skip_to("2026-01-04 00:01")
    await world.skip_to("2026-01-07 23:00")
    backup = backup_of(world, tmp_path)
    await take(world)
    await put_back(world, backup)
    await world.wait_until("2026-01-08 00:30")
    assert (await table_of(world)).is_running
    await world.skip_to("2026-01-10 23:30")
    assert pinged(world)[-1] == world.ben.id


async def test_a_game_that_has_ended_since_does_not_run_or_end_again(world, tmp_path):
    await between_friends(world)
    thread = await place_of(world)
    await world.skip_to("2026-01-04 00:01")
    backup = backup_of(world, tmp_path)
    await world.skip_to("2026-01-08 00:01")
    await put_back(world, backup)
    (result,) = boards_in(world, thread)
    assert "forfeits" in text(result)
    assert "That game is gone" in text(await world.ben.click(result, label="GCG"))
    assert "0 of 10 games" in text(await world.run("games"))


async def test_an_invitation_that_was_accepted_since_can_be_accepted_again(world, tmp_path):
    card = await invite(world)
    backup = backup_of(world, tmp_path)
    await world.ben.click(card, label="Accept")
    await put_back(world, backup)
    assert "Accept" in labels(world.fresh(card))
    await world.ben.click(world.fresh(card), label="Accept")
    assert ((await table_of(world)).is_running, len(world.requests("POST", "/threads"))) == (
        True,
        1,
    )


async def test_a_forgotten_player_stays_forgotten_and_resigns_once(world, tmp_path):
    await between_friends(world)
    backup = backup_of(world, tmp_path)
    await take(world)
    await forget(world, world.ada)
    await put_back(world, backup)
    (result,) = boards_in(world, await place_of(world))
    assert "A former player resigned" in text(result)
    assert world.query("SELECT name FROM tile_players WHERE name NOT NULL") == [("Ben",)]
