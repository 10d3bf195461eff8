"""Turn the gateway's news about channels into the two events that a game cares about.

`channel_gone` comes with the Place of a deleted channel or thread. `access_change` comes with the
id of a server in which the bot may have been let back into a channel, and so missed messages.
"""

import discord
from discord.ext import commands

from cogs.channels.places import Channel, Gateway

listener = commands.Cog.listener


class ChannelChanges(commands.Cog):
    """Raises `channel_gone` and `access_change`."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Raise `channel_gone` for a deleted channel."""
        self._gateway.dispatch("channel_gone", Channel(channel.guild.id, channel.id))

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """Raise `channel_gone` for a deleted thread."""
        self._gateway.dispatch("channel_gone", Channel(event.guild_id, event.thread_id))

    @listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        """Raise `access_change` when a channel's permission overwrites have changed."""
        if before.overwrites != after.overwrites:
            self._gateway.dispatch("access_change", after.guild.id)

    @listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        """Raise `access_change` when a role's permissions have changed."""
        if before.permissions != after.permissions:
            self._gateway.dispatch("access_change", after.guild.id)

    @listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        """Raise `access_change` when a thread has been unlocked."""
        if before.locked and not after.locked:
            self._gateway.dispatch("access_change", after.guild.id)
