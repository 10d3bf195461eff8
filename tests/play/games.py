"""Tile games in the simulated world. Every game is dealt from SEED, by the `world` fixture."""

import re

import simcord

from bot.play.tables import Tables
from bot.solver import Lexicon, board_moves
from bot.solver.tiles.turns import Turn
from tests.world import labels

SEED = 7


async def table_of(world, table_id=None):
    """A table as it is stored, by default the newest."""
    ((newest,),) = world.query("SELECT max(id) FROM tile_games")
    return await Tables(world.bot.db).get(table_id or newest)


def channel_of(world, channel_id):
    return simcord.ChannelHandle(world.env, world.guild, world.env.backend.get_channel(channel_id))


async def place_of(world, table_id=None):
    """The thread, channel or DM that has a table's board."""
    table = await table_of(world, table_id)
    if table.place.server_id:
        return channel_of(world, table.place.channel_id)
    return next(p.user.dm_channel for p in (world.ada, world.ben) if p.id == table.server_id)


def boards_in(world, channel):
    return [message for message in world.posts(channel) if {"My games", "GCG"} & {*labels(message)}]


async def board_of(world, table_id=None):
    """The newest public board in a table's place."""
    return boards_in(world, await place_of(world, table_id))[-1]


async def against_bot(world, by=None, channel=None, **options):
    """Start a game against the bot, and return its board."""
    await world.run("play", by, channel, **options)
    return await board_of(world)


async def invite(world, by=None, opponent=None, channel=None, **options):
    """Have Ada invite Ben, and return the invitation."""
    await world.run("play", by, channel, opponent=opponent or world.ben, **options)
    return [message for message in world.posts(channel) if "Accept" in labels(message)][-1]


async def between_friends(world, channel=None, **options):
    """Start a game of Ada and Ben, in which Ben moves first, and return its board."""
    await world.ben.click(await invite(world, channel=channel, **options), label="Accept")
    return await board_of(world)


def top_turn(table):
    """The mover's highest-scoring move, or a pass."""
    moves = board_moves(Lexicon.standard(), table.board, table.match.rack_of(table.mover))
    return Turn(None, moves[0].tiles if moves else {})


def runner_of(world):
    return world.bot.get_cog("TableRecovery").runner


async def take(world, turn=None, table_id=None):
    """Take the mover's turn as the private screens do, and wait for all that follows."""
    table = await table_of(world, table_id)
    mover = table.players[table.mover].id
    with world.env._bot_scope():  # so that the simulator waits for the tasks that it starts
        await runner_of(world).take(table.id, mover, table.turn_number, turn or top_turn(table))
    await world.env.settle()
    return await table_of(world, table.id)


def pinged(world):
    """The id of each person whom a new message has notified, in order."""
    bodies = [r.json for r in world.requests("POST") if r.path.endswith("/messages")]
    return [
        int(person)
        for body in bodies
        for person in re.findall(r"<@(\d+)>", body.get("content") or "")
        if person in map(str, body["allowed_mentions"].get("users", []))
    ]


async def play_out(world):
    """Take top-scoring turns until the newest game is over."""
    while not (table := await take(world)).is_over:
        pass
    return table


async def resign(world, player):
    """Resign the newest game as the private screens do."""
    with world.env._bot_scope():
        await runner_of(world).resign((await table_of(world)).id, player.id)
    await world.env.settle()


async def forget(world, player):
    await player.click((await world.run("forgetme", player)).response, label="Delete my data")
