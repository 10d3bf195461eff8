"""What the demo opens on: a screenshot with its answer, a running Bee, and what to try."""

import asyncio
from pathlib import Path

import discord
import simcord

from bot.boards.picture import draw_board
from bot.solver import Board
from bot.solver.tiles.position import Position

_PLAYS = (("8F", "HONEY"), ("F8", "HIvE"), ("11E", "ZEBRA"), ("J4", "QUERY"), ("5J", "UPLIFT"))
_RACK = "SOLD?IG"


async def set_the_scene(
    env: simcord.Env, sample: Path
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """A server with one channel and two players, the first a moderator. It draws `sample`."""
    env.backend.edit_bot_profile("Wordhive")
    server = env.create_guild("Wordhive demo")
    channel = server.create_text_channel("bee", topic="Type words, or / for commands.")
    moderator = server.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    first = server.add_member(env.create_user("Player 1"), roles=[moderator])
    second = server.add_member(env.create_user("Player 2"))
    await env.settle()

    board = Board.empty()
    for at, word in _PLAYS:
        board = board.play(at, word)
    picture = draw_board(Position(board, _RACK))
    await asyncio.to_thread(sample.write_bytes, picture)
    await first.slash(channel, "board best", screenshot=(sample.name, picture), name="Sample")
    await first.slash(channel, "bee", difficulty="easy")
    env.backend.create_message(
        channel.id,
        env.backend.bot_user.id,
        "**Type a word** from the honeycomb, or scroll up to the moves that I found in a "
        "screenshot. `/help` has the rest. This page has no DMs, so in a solo game use **Guess**.",
    )
    await env.settle()
    return channel, [first, second]
