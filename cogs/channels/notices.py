"""Tell somebody who can fix a problem, once."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.core.database import Database, StoreError
from bot.servers import store
from cogs.channels.access import LOCKED, PERMISSION_NAMES, PRIVATE_THREAD, Access
from cogs.channels.places import Channel, Gateway, Place
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)
listener = commands.Cog.listener


class Notices(commands.Cog):
    """A notice goes to its channel if the bot can post there, or else to the server's owner."""

    def __init__(self, gateway: Gateway, db: Database, sender: Sender, access: Access) -> None:
        self._gateway, self._db, self._sender, self._access = gateway, db, sender, access
        self._told: set[tuple[int, str]] = set()

    async def tell(self, place: Place, text: str) -> None:
        """Send a notice, and log it for the host."""
        log.warning("Server %d, channel %d: %s", place.server_id, place.channel_id, text)
        if self._access.channel(place) and self._access.can_post(place):
            with suppress(RefusedError):
                await self._sender.send(place, Screen(text))
                return
        if (guild := self._gateway.get_guild(place.server_id)) and guild.owner_id:
            await self._sender.send_to_person(guild.owner_id, Screen(text))

    @listener()
    async def on_obstacle(self, place: Place, obstacle: str) -> None:
        """Report what stands in the bot's way, unless it has been reported."""
        is_in_server = self._gateway.get_guild(place.server_id) is not None
        if (place.channel_id, obstacle) in self._told or not is_in_server:
            return
        self._told.add((place.channel_id, obstacle))
        is_news = True
        with suppress(StoreError):  # then memory alone keeps it from repeating
            async with self._db.writing() as sql:
                is_news = await store.add_notice(sql, place.server_id, place.channel_id, obstacle)
        if is_news:
            await self.tell(place, _explained(obstacle, f"<#{place.channel_id}>"))

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_thread_update")
    async def on_permissions_change(
        self, before: object, after: discord.abc.GuildChannel | discord.Role | discord.Thread
    ) -> None:
        """What was refused may now be allowed, and is news again if it goes a second time."""
        server_id = after.guild.id
        self._access.reconsider(server_id)
        for channel_id, obstacle in await store.notices(self._db.reader, server_id):
            if obstacle not in self._access.obstacles(Channel(server_id, channel_id)):
                self._told.discard((channel_id, obstacle))
                async with self._db.writing() as sql:
                    await store.drop_notice(sql, server_id, channel_id, obstacle)


def _explained(obstacle: str, channel: str) -> str:
    if obstacle == LOCKED:
        return (
            f"The thread {channel} is locked, so I can't run its game. A moderator can unlock it."
        )
    if obstacle == PRIVATE_THREAD:
        return f"I'm not in the private thread {channel}. Mention me there to add me."
    title, loss = PERMISSION_NAMES[obstacle]
    return (
        f"I lack the **{title}** permission in {channel}, so {loss}. "
        "A moderator can grant it in the channel's settings."
    )
