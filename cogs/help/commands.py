"""/help, and the two buttons that any screen may have: Share and Cancel."""

from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.solver import InputError
from cogs.ui.controls import STALE, SharedControl, handles
from cogs.ui.helpscreen import help_screen
from cogs.ui.options import anywhere
from cogs.ui.screen import Interaction, Screen, Upload, defer_reply, defer_update, show
from cogs.ui.text import safe_name


class Help(commands.Cog):
    """The cog for /help, and for the Share and Cancel buttons of every feature."""

    def __init__(self, settings: Settings) -> None:
        self._screen = help_screen(settings)

    @app_commands.command(description="How to play, and what each reaction means")
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        """Answer /help privately with the rules, reactions, commands and the host's links."""
        await show(interaction, self._screen)

    @handles(SharedControl.SHARE)
    async def share(self, interaction: Interaction) -> None:
        """Handle Share: post a copy of a private result's embed and picture in the channel."""
        if not (interaction.message and interaction.message.embeds):
            raise InputError(STALE)
        await defer_reply(interaction, private=False)
        card = interaction.message.embeds[0]
        upload = None
        for file in interaction.message.attachments:
            if file.filename.endswith(".png"):  # a private message's picture does not last
                upload = Upload(file.filename, await file.read(), file.description)
        await show(
            interaction,
            Screen(f"Shared by {safe_name(interaction.user.display_name)}", card, upload),
        )

    @handles(SharedControl.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        """Handle Cancel: replace a request for confirmation with a note that nothing changed."""
        await defer_update(interaction)
        await show(interaction, "Nothing was changed.")
