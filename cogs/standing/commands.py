"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot.bee import standing
from bot.bee.rules.schedule import Period
from cogs.standing import screens
from cogs.ui.actions import Act, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, choices, now, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, hold, show, think


class Standing(Feature):
    """Who is ahead in a server."""

    @app_commands.command(description="Who has scored most in this server")
    @app_commands.describe(period="This week (the default), this month or all time")
    @app_commands.choices(period=choices(Period))
    @app_commands.guild_only()
    @explaining
    async def leaderboard(self, interaction: Interaction, period: str = Period.WEEK.value) -> None:
        """Post a leaderboard."""
        await think(interaction, private=False)
        await self._leaders(interaction, Period(period))

    @handles(Act.LEADERS)
    async def switch(self, interaction: Interaction, period: Period) -> None:
        """Show another period."""
        await hold(interaction)
        await self._leaders(interaction, period)

    @app_commands.command(description="A player's points, best words and streak")
    @app_commands.describe(player="Somebody other than you")
    @where_the_bot_is
    @explaining
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Post a player's record in this server."""
        await think(interaction, private=False)
        who = player or interaction.user
        record = await standing.stats(self.bot.db, server_id(interaction), who.id, now())
        await show(
            interaction,
            await self.bot.workers.quick(lambda: screens.stats(record, who.display_name)),
        )

    async def _leaders(self, interaction: Interaction, period: Period) -> None:
        board = await standing.leaderboard(self.bot.db, server_id(interaction), period, now())
        await show(interaction, screens.leaderboard(board, interaction.user.id))
