"""Screenshots that come without a slash command: in a DM, and by the command on a message."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.solver import InputError
from cogs.board.loading import Loading
from cogs.channels.places import dm_channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.errors import explanation
from cogs.ui.options import anywhere
from cogs.ui.screen import Interaction, defer_reply, show

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic")
#: Each takes the worker a few seconds.
_MOST_AT_ONCE = 3


class Pictures(commands.Cog):
    """Pictures in a server's channels are never looked at unasked."""

    def __init__(
        self, loading: Loading, sender: Sender, tree: app_commands.CommandTree[discord.Client]
    ) -> None:
        self._loading, self._sender = loading, sender
        tree.add_command(anywhere(app_commands.ContextMenu(name="Best move", callback=self.best)))

    async def best(self, interaction: Interaction, message: discord.Message) -> None:
        """Read a message's first picture."""
        if not (pictures := _pictures(message)):
            raise InputError("That message has no picture. Use this on a screenshot of your game.")
        await defer_reply(interaction)
        await show(interaction, await self._loading.load(interaction.user.id, pictures[0]))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Answer each picture in a DM."""
        if message.guild or message.author.bot:
            return
        person, pictures = message.author.id, _pictures(message)
        for number, picture in enumerate(pictures[: _MOST_AT_ONCE + 1]):
            try:
                if number == _MOST_AT_ONCE:
                    raise InputError(
                        f"I read {_MOST_AT_ONCE} pictures at once. Send the rest again."
                    )
                screen = await self._loading.load(person, picture)
            except Exception as error:
                screen = explanation(error, "read a picture")
            with suppress(RefusedError):
                await self._sender.send(dm_channel(message.channel.id), screen, reply_to=message.id)


def _pictures(message: discord.Message) -> list[discord.Attachment]:
    """A message's pictures, with those of a message that it forwards."""
    forwarded = [file for source in message.message_snapshots for file in source.attachments]
    return [
        file
        for file in (*message.attachments, *forwarded)
        if (file.content_type or "").startswith("image/")
        or file.filename.lower().endswith(_PICTURES)
    ]
