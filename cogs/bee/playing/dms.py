"""Playing in a DM: bringing a game there, switching between games, and being sent each daily."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from discord.ext import commands

from bot.bee import dms
from bot.bee.following import Following
from bot.bee.games import GameDeletedError, Games
from bot.bee.phases import Site
from bot.bee.rules.model import Game, Phase, Stage, Venue
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.reading import player_of, playing_venue, state_for
from cogs.channels.live import LiveMessages
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import now
from cogs.ui.controls import STALE, chosen_number, handles
from cogs.ui.errors import DISCORD_ERRORS, FormattedInputError, log_failure
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show

_CLOSED = (
    "I can't send you a DM. Turn on **Direct Messages** in this server's **Privacy Settings**, and "
    "press again."
)
_NOT_NOW = "Discord won't let me send you a DM just now. Try again shortly."
_FORM_WORKS = " Meanwhile **Guess** and `/guess` work here, and nobody else sees them."
#: How long to wait for another process to post in a DM.
_SECONDS_FOR_A_POST = 8
_LOOKS_A_SECOND = 4


@dataclass(eq=False)
class DmControls(commands.Cog):
    """The buttons that choose what a player's DM plays."""

    games: Games
    following: Following
    runner: VenueRunner
    scoreboards: LiveMessages
    sender: Sender

    @handles(BeeControl.PLAY_IN_DM)
    async def play_in_dm(self, interaction: Interaction, game_id: int) -> None:
        """Let a player play a server's solo game in their DM, and answer with a link to it."""
        playing_venue(self.games, interaction, game_id)
        await defer_reply(interaction)
        dm = await self._open_dm(interaction, _FORM_WORKS)
        server_name = interaction.guild.name if interaction.guild else ""
        changed = await dms.join(self.games, game_id, server_name, player_of(interaction.user), dm)
        link = await self._show_in_dm(game_id, dm, changed, _FORM_WORKS)
        await show(
            interaction, f"Your honeycomb is in {link}. Words that you type there count here."
        )

    @handles(BeeControl.REPLAY)
    async def finish(self, interaction: Interaction, game_id: int) -> None:
        """Let a player go on in their DM with the past daily whose button they pressed."""
        await defer_reply(interaction)
        await self.replay(interaction, (await state_for(self.games, interaction, game_id)).game)

    async def replay(self, interaction: Interaction, daily: Game) -> None:
        """Send a past daily to a player's DM, and answer their deferred interaction with a link."""
        if daily.day is None or daily.phase is not Phase.REVEALED:
            raise InputError(STALE)
        dm, player = await self._open_dm(interaction), player_of(interaction.user)
        game_id, changed = await dms.replay(self.games, daily, player, dm, now())
        link = await self._show_in_dm(game_id, dm, changed)
        await show(interaction, f"It is in {link}, with any words that you had. It's unranked.")

    @handles(BeeControl.SWITCH)
    async def switch(self, interaction: Interaction) -> None:
        """Switch a DM to the running game that its player picked in the menu of other games."""
        await self.switch_to(interaction, chosen_number(interaction))

    @handles(BeeControl.SWITCH_TO)
    async def switch_to(self, interaction: Interaction, game_id: int) -> None:
        """Switch a DM to another running game, as a button or a menu asks.

        The DM must have played that game before, or an earlier daily of its server.
        """
        await defer_update(interaction)
        dm = await self._open_dm(interaction)
        game = await dms.playable(self.games.db.reader, game_id, dm.player_id)
        if not await self.following.may_play(game, dm.player_id):
            raise InputError("You are no longer in that game's server.")
        await self._show_in_dm(game_id, dm, await dms.switch(self.games, game_id, dm))

    @handles(BeeControl.PLAY_NOW)
    async def play_now(self, interaction: Interaction, game_id: int) -> None:
        """Answer a streak reminder's Play now by posting the daily's scoreboard in that DM."""
        await self.switch_to(interaction, game_id)

    @handles(BeeControl.SUBSCRIBE)
    async def subscribe(self, interaction: Interaction, game_id: int, wanted: int) -> None:
        """Start sending a player a server's dailies by DM, or if `wanted` is 0, stop them all."""
        await defer_update(interaction)
        player_id = interaction.user.id
        if wanted:
            await dms.subscribe(self.games.db, await self.games.venue_of_game(game_id, player_id))
        else:
            await dms.unsubscribe(self.games.db, player_id)
        with suppress(GameDeletedError):  # stopping must work from any scoreboard, however old
            venue = await self.games.venue_of_game(game_id, player_id)
            await self.scoreboards.redraw(venue.id, interaction)
        note = "I'll send you each daily here." if wanted else "I'll send you no more dailies."
        await interaction.followup.send(note, ephemeral=True)

    async def _open_dm(self, interaction: Interaction, advice: str = "") -> Site:
        """Return the DM of an interaction's sender, or raise an error that says why not.

        `advice` is added to the end of that error's text.
        """
        channel_id = interaction.channel_id or 0
        if interaction.guild_id:
            try:
                channel_id = (await self.sender.open_dm(interaction.user.id)).channel_id
            except RefusedError:
                raise FormattedInputError(Screen(_CLOSED + advice)) from None
            except DISCORD_ERRORS as error:
                log_failure("open a DM", error)
                raise FormattedInputError(Screen(_NOT_NOW + advice)) from None
        return Site(channel_id, interaction.id, interaction.user.id)

    async def _show_in_dm(
        self, game_id: int, dm: Site, changed: list[Venue], advice: str = ""
    ) -> str:
        """Put a game's scoreboard at the bottom of a DM, and return a link to that DM.

        `changed` has the DM's games that were just opened or left. It is empty if another bot
        process handles DMs, and then this waits for that one to post. If nothing is posted, an
        error says why, and ends with `advice`.
        """
        for venue in changed:
            if venue.stage is Stage.OPEN:
                self.scoreboards.bring_down(venue.id)
        await self.runner.run_channel(dm.channel_id)
        if not changed:
            await self._wait_for_post(game_id, dm.player_id)
        venue = await self.games.venue_of_game(game_id, dm.player_id)
        if venue.opened_id is None:
            problem = _NOT_NOW if venue.stage is Stage.OPENING else _CLOSED
            raise FormattedInputError(Screen(problem + advice))
        return f"[your DMs](<https://discord.com/channels/@me/{dm.channel_id}>)"

    async def _wait_for_post(self, game_id: int, player_id: int) -> None:
        """Wait a few seconds for the bot process that handles DMs to post a game's scoreboard."""
        for _ in range(_SECONDS_FOR_A_POST * _LOOKS_A_SECOND):
            venue = await self.games.venue_of_game(game_id, player_id)
            if venue.stage is not Stage.OPENING:
                return
            await asyncio.sleep(1 / _LOOKS_A_SECOND)
