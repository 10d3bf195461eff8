"""What is kept of tile games: /stats, the export, /forgetme and a server's removal."""

import csv
import io

import pytest

from bot.core.requester import working_for
from bot.play.tables import Tables
from bot.solver import InputError
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn
from cogs.channels.sender import Sender
from tests.core.test_file import dump
from tests.play.games import (
    against_bot,
    between_friends,
    board_of,
    forget,
    invite,
    place_of,
    play_out,
    resign,
    table_of,
    take,
)
from tests.world import labels, text


async def test_stats_have_wins_each_friend_the_best_move_and_the_average_turn(world):
    await between_friends(world)
    await take(world)
    await take(world)
    move = (await take(world, Turn(None))).turns[0]
    await resign(world, world.ada)
    for loser in world.ben, world.ada:
        await between_friends(world)
        await resign(world, loser)
    await against_bot(world, world.ben)
    await resign(world, world.ben)
    expected = [
        "Won **2** of 4 games",
        "v Ada: 2 won, 1 lost",
        "v Wordhive, Easy: 0 won, 1 lost",
        f"Best move: **{move.word.upper()}** for {move.points}",
        f"Average turn: **{move.points / 2:.1f}** in 2 turns",
    ]
    assert text(await world.run("stats", player=world.ben)).splitlines()[3:] == expected
    assert text(await world.ben.user.slash("stats")).splitlines()[3:] == expected
    assert "Ben: 1 won, 2 lost" in text(await world.run("stats"))
    assert "Won" not in text(await world.ada.user.slash("stats", player=world.ben.user))


async def test_a_dms_games_stay_out_of_a_servers_stats(world):
    await world.ada.user.slash("play")
    await take(world)
    assert "Best move" not in text(await world.run("stats"))
    assert "Best move" in text(await world.ada.user.slash("stats"))


async def test_a_hinted_turn_or_win_does_not_pass_as_unaided(world):
    await against_bot(world)
    for _ in range(2):
        await Tables(world.bot.db).count_hint(1, world.ada.id, 0)
    await take(world)
    assert text(await board_of(world)).endswith("rules · 1 hint")
    assert "Best move" not in text(await world.run("stats"))
    table = await play_out(world)
    assert "**Ada wins, with 1 hint.**" in text(await board_of(world))
    shown = text(await world.run("stats"))
    assert "Won **1** of 1 game (1 with hints)" in shown
    assert f"in {len(table.turns[2::2])} turns" in shown


async def test_there_is_no_hint_between_people(world):
    await between_friends(world)
    with pytest.raises(InputError, match="no hints"):
        await Tables(world.bot.db).count_hint(1, world.ben.id, 0)


async def test_the_export_has_each_turn_and_no_hidden_tile(world):
    await world.bee()
    rogue = world.guild.add_member(world.env.create_user("=cmd"))
    await rogue.click(await invite(world, opponent=rogue), label="Accept")
    rack = (await take(world)).match.rack_of(Side.THEM)
    move = (await take(world, Turn(None, swap=rack))).turns[0]
    exported = await world.run("settings export", world.mod)
    assert exported.response.attachments[0].filename == "wordhive-history.csv"
    data = (await exported.followups[0].attachments[0].read()).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(data)))
    assert [(r["taken_by"], r["word"], r["points"], r["tiles_swapped"]) for r in rows] == [
        ("first", move.word, str(move.points), "0"),
        ("second", "", "0", "7"),
    ]
    assert (rows[0]["first_name"], rack in data, "seed" in data) == ("'=cmd", False, False)


async def test_forgetme_resigns_and_leaves_the_opponent_a_win_against_nobody(world):
    await world.ada.user.slash("play")
    await against_bot(world)
    await resign(world, world.ada)
    await against_bot(world)
    card = await invite(world, world.mod, world.ada)
    await world.ada.click(await between_friends(world), label="Mute")
    await take(world)
    assert "**resigns** any tile game" in text(await world.run("forgetme"))
    await forget(world, world.ada)
    board = await board_of(world)
    assert "**Ben wins.** A former player resigned." in text(board)
    assert "Ada" not in text(board) + text(world.fresh(card))
    assert "deleted their data" in text(await world.ben.click(board, label="Rematch"))
    assert "v former players: 1 won, 0 lost" in text(await world.run("stats", world.ben))
    kept = repr(dump(world.bot.settings.database))
    assert (str(world.ada.id) in kept, "'Ada'" in kept) == (False, False)
    await world.skip_to("2026-01-02 01:00")
    assert world.query("SELECT level FROM tile_games") == [(None,)]


async def test_a_removed_servers_games_wait_free_their_places_and_are_deleted(world):
    await between_friends(world)
    await take(world)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    assert "0 of 10 games" in text(await world.ada.user.slash("games"))
    await world.skip_to("2026-01-20 00:00")
    assert (await table_of(world)).is_running
    await world.skip_to("2026-02-01 00:00")
    tables = dump(world.bot.settings.database)
    assert [name for name, rows in tables.items() if name.startswith("tile_") and rows] == []


async def test_a_rematch_does_not_bring_back_a_player_who_is_forgotten_meanwhile(
    world, monkeypatch
):
    await between_friends(world)
    await resign(world, world.ada)

    async def forget_ada(*arguments):
        with working_for(None):
            await world.bot.services.forgetting.forget_player(world.ada.id, 1)

    monkeypatch.setattr(Sender, "member", forget_ada)
    answer = await world.ben.click(await board_of(world), label="Rematch")
    assert "deleted their data" in text(answer)
    assert "'Ada'" not in repr(dump(world.bot.settings.database))


async def test_a_forgotten_players_game_against_the_bot_posts_no_result(world):
    board = await against_bot(world)
    await take(world)
    await forget(world, world.ada)
    (left,) = world.posts(await place_of(world))
    assert (left.id, text(left), labels(left)) == (board.id, "This game has been deleted.", [])
