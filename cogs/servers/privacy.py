"""/forgetme."""

from discord import app_commands

from bot.servers.forgetting import forget_player
from cogs.ui.actions import Act, confirmation, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, anywhere
from cogs.ui.screen import Interaction, Screen, hold, show

_WARNING = (
    "This deletes your scores, names, boards and DM games, in **every** server, for good. "
    "Words that you found with a group stay found, credited to nobody."
)


class Privacy(Feature):
    """A player's say over their own data."""

    @app_commands.command(description="Delete everything that Wordhive knows about you")
    @anywhere
    @explaining
    async def forgetme(self, interaction: Interaction) -> None:
        """Ask before deleting."""
        row = confirmation("Delete my data", Act.FORGET, owner=interaction.user.id)
        await show(interaction, Screen(_WARNING, rows=[row]))

    @handles(Act.FORGET)
    async def forget(self, interaction: Interaction) -> None:
        """Delete, and take the player off the scoreboards."""
        await hold(interaction)
        for game in await forget_player(self.bot.games, interaction.user.id):
            self.bot.scoreboards.touch(game)
        await show(interaction, "Done. Your data is deleted.")
