"""What the demo opens on: a running Bee, a daily in its second day, and a screenshot's answer.

The games are set up as a user would, with commands. The tips are posted in the bot's name.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import discord
import simcord

from bot.advising.picture import draw_board
from bot.cli.demo.clock import RealTimeEnv
from bot.solver import Board
from bot.solver.tiles.position import Position
from cogs.play.controls import TableControl
from cogs.ui.controls import button

#: The simulator starts this long ago, so that yesterday's daily is there to be closed.
HEAD_START = timedelta(days=1, minutes=5)
SAMPLE_NAME = "sample.png"

_PLAYS = (("8F", "HONEY"), ("F8", "HIvE"), ("11E", "ZEBRA"), ("J4", "QUERY"), ("5J", "UPLIFT"))
_RACK = "SOLD?IG"
_CHANNEL_TIPS = (
    "**Type a word** from the honeycomb, or play me at tiles. Today's daily is in **#daily**, and "
    "I read screenshots of tile games in **DMs**. `/help` has the rest."
)
_DM_TIPS = (
    "**Send me a screenshot** of Words With Friends, Scrabble or Crossplay with **+**, or press "
    "**Send a sample screenshot**. To play the daily here, press **Play in DM** in **#daily**."
)


@dataclass(frozen=True)
class DemoScene:
    """The places and people of the demo. A visitor starts with the first of each."""

    channels: tuple[simcord.ChannelHandle, ...]
    players: tuple[simcord.MemberActor, ...]
    #: A picture of a tile game, for a visitor who has no screenshot at hand.
    sample: bytes


def draw_sample() -> bytes:
    """Return a PNG picture of a game in progress, with a rack."""
    board = Board.empty()
    for at, word in _PLAYS:
        board = board.play(at, word)
    return draw_board(Position(board, _RACK))


def _tile_game_button() -> list[dict[str, Any]]:
    """Return the components of a message with one button, which starts a game against the bot."""
    offer = button("Play a tile game", TableControl.TILE_NEW, style=discord.ButtonStyle.primary)
    return discord.ui.View().add_item(offer).to_components()


async def set_the_scene(env: RealTimeEnv, now: datetime, sample: bytes) -> DemoScene:
    """Set up the demo's simulated server, and return its channels and its two players.

    It gets a daily puzzle, a running Spelling Bee and advice on the `sample` screenshot. The
    simulated clock is brought up to `now`.
    """
    env.backend.edit_bot_profile("Wordhive")
    server = env.create_guild("Wordhive demo")
    bee, daily = server.create_text_channel("bee"), server.create_text_channel("daily")
    moderator = server.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    host = server.add_member(env.create_user("Host"), roles=[moderator])
    first = server.add_member(env.create_user("Player 1"), roles=[moderator])
    second = server.add_member(env.create_user("Player 2"))
    await env.finish_work()

    await host.slash(
        daily, "settings daily", channel=daily, time=f"{now:%H:%M}", timezone="UTC", mode="solo"
    )
    await env.finish_work()
    # Yesterday's daily is posted, and then today's closes it.
    await env.finish_work(at=now - timedelta(days=1))
    await env.finish_work(at=now)

    await first.slash(bee, "board best", screenshot=(SAMPLE_NAME, sample), name="Sample")
    await env.finish_work()
    await first.slash(bee, "bee", difficulty="easy")
    await env.finish_work()

    bot_id = env.backend.bot_user.id
    env.backend.create_message(bee.id, bot_id, _CHANNEL_TIPS, components=_tile_game_button())
    for player in first, second:
        env.backend.create_message(player.user.dm_channel.id, bot_id, _DM_TIPS)
    await env.finish_work()
    return DemoScene((bee, daily), (first, second), sample)
