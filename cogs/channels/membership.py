"""Which servers the bot is in, and can reach now.

It raises `membership_change` when there may be servers that have come, gone or come back.
"""

import logging

import discord
from discord.ext import commands

from bot.config import Settings
from bot.servers.settings import NO_SERVER
from cogs.channels.places import Gateway

log = logging.getLogger(__name__)
listener = commands.Cog.listener


class Membership(commands.Cog):
    """Follows the gateway's events, to know which servers have the bot and are connected."""

    def __init__(self, gateway: Gateway, settings: Settings) -> None:
        self._gateway, self._settings = gateway, settings
        #: Shards that have listed their servers, so that a missing server has truly gone.
        self._ready_shards: set[int] = set()
        self._disconnected: set[int] = set()
        #: Servers that removed the bot between two sessions. discord.py keeps them in its cache.
        self._departed: set[int] = set()
        self._cached: dict[int, discord.Guild] = {}

    def is_member(self, server_id: int) -> bool | None:
        """Say whether the bot is in a server, even during that server's outage.

        Return None if this bot process has not been given the list of servers for its shard.
        """
        if self._settings.shard_of(server_id) not in self._ready_shards:
            return None
        return server_id not in self._departed and self._gateway.get_guild(server_id) is not None

    def can_reach(self, server_id: int) -> bool:
        """Say whether this bot process is now getting a server's events. The id 0 means DMs."""
        if self._settings.shard_of(server_id) not in self._ready_shards - self._disconnected:
            return False
        if server_id == NO_SERVER:
            return True
        guild = self._gateway.get_guild(server_id)
        return bool(self.is_member(server_id) and guild and not guild.unavailable)

    @listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Treat a shard's servers as out of reach until its session is resumed or replaced."""
        self._disconnected.add(shard_id)

    @listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Work out, as a shard begins a new session, which servers removed the bot meanwhile.

        discord.py has just replaced each server that the session lists, and left the others.
        """
        self._ready_shards.discard(shard_id)
        for old in [guild for guild in self._cached.values() if guild.shard_id == shard_id]:
            if self._gateway.get_guild(old.id) is old:
                self._departed.add(old.id)
            else:
                self._departed.discard(old.id)

    @listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Treat a shard's servers as known and in reach, and raise `membership_change`."""
        log.info("Shard %d is ready", shard_id)
        self._ready_shards.add(shard_id)
        self._disconnected.discard(shard_id)
        self._cached |= {g.id: g for g in self._gateway.guilds if g.shard_id == shard_id}
        self._gateway.dispatch("membership_change")

    @listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        """Treat a shard as in reach again, and raise `membership_change` in case the host slept."""
        self._disconnected.discard(shard_id)
        self._gateway.dispatch("membership_change")

    @listener("on_guild_available")
    @listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        """Raise `membership_change` for a server that invited the bot or is back from an outage."""
        if guild.shard_id in self._ready_shards:
            self._cached[guild.id] = guild
            self._departed.discard(guild.id)
            self._gateway.dispatch("membership_change")

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Raise `membership_change` for a server that has removed the bot."""
        log.info("Removed from server %d", guild.id)
        self._cached.pop(guild.id, None)
        self._gateway.dispatch("membership_change")
