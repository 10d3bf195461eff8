"""Tell somebody who can fix a problem, once."""

import logging
from collections import defaultdict, deque
from contextlib import suppress

import discord
from discord.ext import commands

from bot.core.database import Database, StoreError
from bot.core.timer import Timer
from bot.servers import notices
from cogs.channels.access import LOCKED, PERMISSION_NAMES, PRIVATE_THREAD, Access
from cogs.channels.places import Channel, Gateway, Place
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)
listener = commands.Cog.listener

_SEND = "send a notice to server"


class Notices(commands.Cog):
    """Sends a notice to its channel if the bot can post there, or else to the server's owner."""

    def __init__(
        self, gateway: Gateway, db: Database, sender: Sender, access: Access, timer: Timer
    ) -> None:
        self._gateway = gateway
        self._db = db
        self._sender = sender
        self._access = access
        self._timer = timer
        #: The channel and obstacle of each notice that this process has seen to.
        self._told: set[tuple[int, str]] = set()
        self._unsent: defaultdict[int, deque[tuple[Place, Screen]]] = defaultdict(deque)
        timer.register(_SEND, self._send_all)

    def tell(self, place: Place, text: str) -> None:
        """Log a problem with a channel, and queue it for that channel or its server's owner."""
        log.warning("Server %d, channel %d: %s", place.server_id, place.channel_id, text)
        self._unsent[place.server_id].append((place, Screen(text)))
        self._timer.set(_SEND, place.server_id)

    @listener()
    async def on_obstacle(self, place: Place, obstacle: str) -> None:
        """Tell a server, once, of a missing permission or a thread that the bot can't use."""
        is_in_server = self._gateway.get_guild(place.server_id) is not None
        if (place.channel_id, obstacle) in self._told or not is_in_server:
            return
        self._told.add((place.channel_id, obstacle))
        is_news = True
        with suppress(StoreError):  # then memory alone keeps it from repeating
            is_news = await notices.record(self._db, place.server_id, place.channel_id, obstacle)
        if is_news:
            self.tell(place, _notice_text(obstacle, f"<#{place.channel_id}>"))

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_thread_update")
    async def on_permissions_change(
        self, before: object, after: discord.abc.GuildChannel | discord.Role | discord.Thread
    ) -> None:
        """Forget the permission problems that a server has fixed, so that a return is reported."""
        server_id = after.guild.id
        self._access.reconsider(server_id)
        for channel_id, obstacle in await notices.of_server(self._db, server_id):
            if obstacle not in self._access.obstacles(Channel(server_id, channel_id)):
                self._told.discard((channel_id, obstacle))
                await notices.forget(self._db, server_id, channel_id, obstacle)

    async def _send_all(self, server_id: int) -> None:
        """Send a server's queued warnings in order. One that fails stays for the next try."""
        unsent = self._unsent[server_id]
        while unsent:
            await self._send(*unsent[0])
            unsent.popleft()
        del self._unsent[server_id]

    async def _send(self, place: Place, notice: Screen) -> None:
        """Post a notice in its channel, or if the bot can't, send it to the server's owner."""
        if self._access.channel(place) and self._access.can_post(place):
            with suppress(RefusedError):
                await self._sender.send(place, notice)
                return
        guild = self._gateway.get_guild(place.server_id)
        if guild and guild.owner_id:
            await self._sender.send_to_person(guild.owner_id, notice)


def _notice_text(obstacle: str, channel: str) -> str:
    """Write what a missing permission, or a locked or private thread, prevents, and the fix."""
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
