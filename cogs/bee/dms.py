"""Playing in a DM: bringing a game there, switching between games, and being sent each daily."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from discord.ext import commands

from bot.bee import dms
from bot.bee.dms import Dm
from bot.bee.games import Games
from bot.bee.rules.model import Game
from bot.core.timer import Timer
from bot.solver import InputError
from cogs.bee.names import Act, Job
from cogs.bee.reading import game_here, player_of, running_game
from cogs.bee.scoreboards import Scoreboards
from cogs.channels.sender import Sender
from cogs.ui.clock import now
from cogs.ui.controls import STALE, chosen_number, handles
from cogs.ui.errors import FormattedInputError
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show

_CLOSED = (
    "I can't send you a DM. Turn on **Direct Messages** in this server's **Privacy Settings**, and "
    "press again."
)
_FORM_WORKS = " Meanwhile **Guess** and `/guess` work here, and nobody else sees them."
#: How long to wait for another process to post in a DM.
_SECONDS_FOR_A_POST = 8


class Dms(commands.Cog):
    """Each control stores what its player asked for, and then has their DM show it."""

    def __init__(
        self, games: Games, scoreboards: Scoreboards, sender: Sender, timer: Timer, *, has_dms: bool
    ) -> None:
        self._games, self._scoreboards, self._sender = games, scoreboards, sender
        self._timer, self._has_dms = timer, has_dms

    @handles(Act.PLAY_IN_DM)
    async def play_in_dm(self, interaction: Interaction, game_id: int) -> None:
        """Send a player their own copy of a solo game."""
        game = running_game(self._games, interaction, game_id)
        await defer_reply(interaction)
        server_name = interaction.guild.name if interaction.guild else ""
        link = await self._bring(
            interaction, partial(dms.play_in_dm, self._games, game, server_name), _FORM_WORKS
        )
        await show(
            interaction, f"Your honeycomb is in {link}. Words that you type there count here."
        )

    @handles(Act.REPLAY)
    async def finish(self, interaction: Interaction, game_id: int) -> None:
        """Let a player go on with a daily that is over."""
        await defer_reply(interaction)
        await self.replay(interaction, (await game_here(self._games, interaction, game_id)).game)

    async def replay(self, interaction: Interaction, daily: Game) -> None:
        """Answer a deferred interaction by sending its player a past daily."""
        if not (daily.day and daily.shows_answers):
            raise InputError(STALE)
        link = await self._bring(interaction, partial(dms.replay, self._games, daily))
        await show(interaction, f"It is in {link}, with any words that you had. It's unranked.")

    @handles(Act.SWITCH)
    async def switch(self, interaction: Interaction) -> None:
        """Go back to the game that was picked."""
        await self.switch_to(interaction, chosen_number(interaction))

    @handles(Act.SWITCH_TO)
    async def switch_to(self, interaction: Interaction, game_id: int) -> None:
        """Go back to a game that was set aside."""
        await defer_update(interaction)
        await self._bring(interaction, partial(dms.switch, self._games, game_id))

    @handles(Act.SUBSCRIBE)
    async def subscribe(self, interaction: Interaction, game_id: int, wanted: int) -> None:
        """Start or stop sending each daily."""
        await defer_update(interaction)
        game = (await game_here(self._games, interaction, game_id)).game
        if wanted:
            await dms.subscribe(self._games.db, game)
        else:
            await dms.unsubscribe(self._games.db, interaction.user.id)
        await self._scoreboards.redraw(game, interaction)
        note = "I'll send you each daily here." if wanted else "I'll send you no more dailies."
        await interaction.followup.send(note, ephemeral=True)

    async def _bring(
        self,
        interaction: Interaction,
        store: Callable[[Dm, int], Awaitable[Game]],
        advice: str = "",
    ) -> str:
        """Make a game the one in a player's DM, see it posted, and return a link to it."""
        channel_id = interaction.channel_id or 0
        if interaction.guild_id:
            channel_id = (await self._sender.open_dm(interaction.user.id)).channel_id
        game = await store(Dm(player_of(interaction.user), channel_id, interaction.id), now())
        if self._has_dms and game.opened_id:
            self._scoreboards.bring_down(game)
        elif self._has_dms:
            await self._timer.run_or_log(Job.POST, channel_id)
        else:
            await self._wait_for_post(game)
        game = (await self._games.state(game.id)).game
        if game.ending and not game.opened_id:
            raise FormattedInputError(Screen(_CLOSED + advice))
        return f"[your DMs](<https://discord.com/channels/@me/{channel_id}>)"

    async def _wait_for_post(self, game: Game) -> None:
        for _ in range(4 * _SECONDS_FOR_A_POST):
            if game.opened_id or game.ending:
                return
            await asyncio.sleep(0.25)
            game = (await self._games.state(game.id)).game
