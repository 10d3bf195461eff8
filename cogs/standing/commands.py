"""/leaderboard and /stats."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.bee import standing
from bot.bee.rules.periods import Period
from bot.core.database import Database
from bot.play.daily.tries import position_record
from bot.play.stats import tile_stats
from cogs.standing import screens
from cogs.standing.screens import StandingControl
from cogs.ui.clock import now
from cogs.ui.controls import handles
from cogs.ui.options import choices, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, defer_reply, defer_update, show


class StandingCommands(commands.Cog):
    """Shows a server's leaderboards and a player's stats."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @app_commands.command(description="Who has scored most in this server")
    @app_commands.describe(
        period="This week (the default), this month or all time",
        daily="Count the daily puzzle alone",
    )
    @app_commands.choices(period=choices(Period))
    @app_commands.guild_only()
    async def leaderboard(
        self, interaction: Interaction, period: str = Period.WEEK.value, daily: bool = False
    ) -> None:
        """Post a server's leaderboard for a period, of all ranked games or of the daily alone."""
        await defer_reply(interaction, private=False)
        await self._show_leaders(interaction, Period(period), daily_only=daily)

    @handles(StandingControl.LEADERS)
    async def switch(self, interaction: Interaction, period: Period) -> None:
        """Redraw a leaderboard for another period, counting all ranked games."""
        await defer_update(interaction)
        await self._show_leaders(interaction, period, daily_only=False)

    @handles(StandingControl.DAILY_LEADERS)
    async def switch_daily(self, interaction: Interaction, period: Period) -> None:
        """Redraw a leaderboard for another period, counting the daily alone."""
        await defer_update(interaction)
        await self._show_leaders(interaction, period, daily_only=True)

    @app_commands.command(description="A player's record in the Bee and in tile games")
    @app_commands.describe(player="Somebody other than you")
    @where_the_bot_is
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Post a player's record in this server."""
        await defer_reply(interaction, private=False)
        who = player or interaction.user
        record = await standing.stats(self._db, server_id(interaction), who.id, now())
        at_tiles = await tile_stats(self._db, server_id(interaction), who.id)
        daily = await position_record(self._db, server_id(interaction), who.id, now())
        screen = await asyncio.to_thread(screens.stats, record, at_tiles, daily, who.display_name)
        await show(interaction, screen)

    async def _show_leaders(
        self, interaction: Interaction, period: Period, *, daily_only: bool
    ) -> None:
        """Answer a deferred interaction with its server's leaderboard for a period."""
        where = server_id(interaction)
        board = await standing.leaderboard(self._db, where, period, now(), daily_only=daily_only)
        await show(interaction, screens.leaderboard(board, interaction.user.id))
