"""A running tile game: its public board, its mentions, the bot's reply and its ending."""

import asyncio

import pytest

from bot.play.tables import Tables
from bot.solver import InputError
from bot.solver.bundled import blocked_words
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import Turn
from tests.play.games import (
    SEED,
    against_bot,
    between_friends,
    board_of,
    boards_in,
    invite,
    pinged,
    place_of,
    play_out,
    resign,
    table_of,
    take,
    top_turn,
)
from tests.world import labels, text


async def test_each_turn_between_friends_brings_the_one_board_down_with_one_mention(world):
    await between_friends(world)
    await take(world)
    table = await take(world, Turn(None, swap=(await table_of(world)).match.rack_of(Side.THEM)[:3]))
    await world.restart()
    (board,) = boards_in(world, await place_of(world))
    first = table.turns[0]
    assert text(board).splitlines()[2:] == [
        f"Ben **{first.points}** · Ada **0**",
        f"Ben played **{bracketed(first.word)}** at {first.start} for {first.points}",
        "Ada swapped 3 tiles",
        f"{90 - len(first.tiles)} tiles in the bag · Words With Friends rules",
    ]
    assert pinged(world) == [world.ben.id, world.ben.id, world.ada.id, world.ben.id]


async def test_mentions_can_be_turned_off_and_on(world):
    board = await between_friends(world)
    muted = await world.ada.click(board, label="Mute")
    await take(world)
    assert "**Ada**, it's your turn." in text(await board_of(world))
    await invite(world, world.mod, world.ada)
    assert world.ada.id not in pinged(world)
    await world.ada.click(muted.response, label="Turn mentions on")
    await take(world, table_id=1)
    await take(world, table_id=1)
    assert pinged(world).count(world.ada.id) == 1


async def test_the_bot_replies_on_the_same_message_with_a_new_picture(world):
    before = await against_bot(world)
    empty = await before.attachments[0].read()
    table = await take(world)
    board = await board_of(world)
    assert (board.id, table.turn_number, pinged(world)) == (before.id, 2, [world.ada.id])
    assert f"Wordhive played **{bracketed(table.turns[1].word)}**" in text(board)
    assert await board.attachments[0].read() != empty


async def test_a_turn_counts_once_however_often_it_is_sent(world):
    await between_friends(world)
    tables, turn = Tables(world.bot.db), top_turn(await table_of(world))
    sent = [tables.take(1, world.ben.id, 0, one, 0) for one in (turn, turn, Turn(None))]
    _, *repeats = await asyncio.gather(*sent, return_exceptions=True)
    assert ["taken that turn already" in str(error) for error in repeats] == [True, True]
    await take(world)
    for player, number, said in (
        (world.ben, 0, "already"),
        (world.ben, 4, "moved on"),
        (world.ada, 2, "isn't your turn"),
        (world.mod, 2, "aren't playing"),
    ):
        with pytest.raises(InputError, match=said):
            await tables.take(1, player.id, number, Turn(None), 0)
    assert (await table_of(world)).turn_number == 2


async def test_a_slur_is_never_stored(world, monkeypatch):
    slur = min(word for word in blocked_words() if len(word) == 4)
    deals = (Match.deal(tile_game("wwf"), seed) for seed in range(10**5))
    match = next(m for m in deals if not Turn(None, swap=slur).lacking_from(m.rack_of(Side.ME)))
    monkeypatch.setattr("bot.play.starting.new_seed", lambda: match.seed)
    await against_bot(world)
    with pytest.raises(InputError, match="never playable"):
        await take(world, Turn(None, match.position.board.new_tiles(Start.parse("8H"), slur)))


async def test_no_rack_is_sent_or_logged_before_the_end(world, caplog):
    caplog.set_level("INFO")
    await between_friends(world)
    tables = [await take(world) for _ in range(4)]
    await world.run("games")
    seen = repr([r.json for r in world.env.http_requests]) + caplog.text + repr(tables)
    racks = [table.match.rack_of(side) for table in tables for side in Side]
    assert [rack for rack in racks if rack in seen] == []
    assert f"seed={SEED}" not in seen
    await resign(world, world.ada)
    assert f"left with `{racks[-1]}`" in text(await board_of(world))


async def test_a_whole_game_ends_with_the_leftover_tiles_counted(world):
    card = await invite(world)
    await world.ben.click(card, label="Accept")
    table = await play_out(world)
    out, stuck = table.mover.other, table.mover
    rack = table.match.rack_of(stuck)
    left = sum(map(table.rules.value, rack))
    names = {Side.ME: "Ben", Side.THEM: "Ada"}
    scores = {out: table.points_of(out) + left, stuck: table.points_of(stuck) - left}
    (board,) = boards_in(world, await place_of(world))
    verdict = f"**{names[max(scores, key=scores.get)]} wins.**"
    assert f"{verdict} {names[out]} went out." in text(board)
    assert f"{names[out]} **{scores[out]}** ({table.points_of(out)} + {left})" in text(board)
    assert f"**{scores[stuck]}** ({table.points_of(stuck)} - {left}), left with `{rack}`" in text(
        board
    )
    assert labels(board) == ["Review", "Rematch", "GCG"]
    assert verdict in text(world.fresh(card))
    assert len(pinged(world)) == 2 + table.turn_number


async def test_scoreless_turns_end_a_game(world):
    await between_friends(world, game="crossplay")
    for _ in range(6):
        await take(world, Turn(None))
    assert "**It's a tie.** 6 turns in a row scored nothing." in text(await board_of(world))


async def test_a_rematch_against_the_bot_starts_once_in_the_same_thread(world):
    await against_bot(world, level="medium", game="scrabble")
    await resign(world, world.ada)
    ended = await board_of(world)
    assert "aren't playing" in text(await world.ben.click(ended, label="Rematch"))
    again = (await world.ada.click(ended, label="Rematch")).response
    assert "Tiles · Medium" in text(again)
    assert "Scrabble rules" in text(again)
    assert (await table_of(world)).place.channel_id == ended.channel.id
    assert "under way already" in text(await world.ada.click(ended, label="Rematch"))


async def test_a_rematch_between_friends_begins_when_both_have_pressed(world):
    await between_friends(world)
    await resign(world, world.ben)
    ended = await board_of(world)
    await world.ben.click(ended, label="Rematch")
    assert not (await table_of(world)).is_running
    await world.ada.click(ended, label="Rematch")
    assert f"<@{world.ada.id}>, it's your turn" in text(await board_of(world))
    assert world.query("SELECT phase FROM tile_games") == [("over",), ("running",)]


async def test_games_lists_first_those_in_which_it_is_your_turn(world):
    assert "No game is waiting for you" in text(await world.run("games"))
    await between_friends(world)
    board = await against_bot(world)
    await world.run("play", world.mod, opponent=world.ada)
    listing = (await world.run("games")).response
    lines = text(listing).splitlines()
    assert lines[1:-1:2] == ["**Your turn**", "**Invitations**", "**Their turn**"]
    assert f"[Easy bot]({board.jump_url}), 0 to 0, due <t:" in lines[2]
    assert ("From [Mod]" in lines[4], "[Ben]" in lines[6], listing.ephemeral) == (True, True, True)
    assert labels(listing) == ["1 · Easy bot", "3 · Ben", "Turn mentions off"]
    assert labels((await world.ada.user.slash("games")).response) == ["Turn mentions off"]


async def test_a_name_stays_text(world):
    rogue = world.guild.add_member(world.env.create_user("**@everyone** <@1>"))
    card = await invite(world, opponent=rogue)
    await rogue.click(card, label="Accept")
    await take(world)
    shown = text(world.fresh(card)) + text(await board_of(world))
    assert ("@everyone" in shown, "<@1>" in shown, "everyone" in shown) == (False, False, True)
