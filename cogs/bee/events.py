"""Gateway events, each passed to the part of the bot that cares."""

import logging

import discord
from discord.ext import commands

from bot.bee.rules.model import Game
from cogs.channels.places import Channel
from cogs.ui.feature import Feature

log = logging.getLogger(__name__)
listener = commands.Cog.listener


class Events(Feature):
    """Messages, connections, and things that get deleted."""

    async def cog_load(self) -> None:
        """Start with no server seen."""
        self._cached: dict[int, discord.Guild] = {}

    @listener()
    async def on_message(self, message: discord.Message) -> None:
        """A message may be a guess."""
        self.bot.intake.receive(message)

    @listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """So may an edit, though not a pin or a link's preview."""
        if event.message.edited_at:
            self.bot.intake.receive(event.message, edited=True)

    @listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session, unlike a resumed one, does not replay what was missed."""
        self.bot.alarm.ready_shards.discard(shard_id)
        self.bot.intake.fell_behind(self._games_on(shard_id))
        # discord.py has just replaced each server that the session lists, and left the others.
        for old in [guild for guild in self._cached.values() if guild.shard_id == shard_id]:
            if self.bot.get_guild(old.id) is old:
                self.bot.alarm.departed.add(old.id)
            else:
                self.bot.alarm.departed.discard(old.id)

    @listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Do whatever came due meanwhile."""
        log.info("Shard %d is ready", shard_id)
        self.bot.alarm.ready_shards.add(shard_id)
        self._cached |= {guild.id: guild for guild in self.bot.guilds if guild.shard_id == shard_id}
        self.bot.alarm.ring()

    @listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        """The host may have been asleep, with the timer stopped."""
        self.bot.alarm.ring()

    @listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Catch up with a server that is back from an outage, or late for its shard's start."""
        if guild.shard_id in self.bot.alarm.ready_shards:
            self.bot.spawn(self.bot.alarm.look_after(guild.id), f"catch up on server {guild.id}")

    @listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """A server may be inviting the bot back, which stops its 30 days."""
        self._cached[guild.id] = guild
        self.bot.alarm.departed.discard(guild.id)
        if guild.shard_id in self.bot.alarm.ready_shards:
            self.bot.alarm.ring()

    @listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        """An outage is no removal, but messages may be missed."""
        self.bot.intake.fell_behind(self.bot.games.open_games(guild.id))

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the 30 days after which a server's data is deleted."""
        log.info("Removed from server %d", guild.id)
        self._cached.pop(guild.id, None)
        self.bot.alarm.ring()

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Games and a schedule go with their channel."""
        self._gone(channel.guild.id, channel.id)
        self.bot.spawn(
            self.bot.servers.drop_channel(channel.guild.id, channel.id), "drop a channel"
        )

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A game goes with its thread."""
        self._gone(event.guild_id, event.thread_id)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    async def on_permissions_change(self, before: object, after: object) -> None:
        """Something that was refused may now be allowed."""
        guild = getattr(after, "guild", None)
        if isinstance(guild, discord.Guild):
            self.bot.outlet.reconsider(guild.id)
            self.bot.spawn(self.bot.notices.forget_fixed(guild.id), "forget fixed problems")

    def _gone(self, server_id: int, channel_id: int) -> None:
        job = self.bot.scoreboards.abandon(
            Channel(server_id, channel_id), "the channel was deleted"
        )
        self.bot.spawn(job, f"close channel {channel_id}")

    def _games_on(self, shard_id: int) -> list[Game]:
        return [
            game for game in self.bot.games.open_games() if self.bot.shard_for(game) == shard_id
        ]
