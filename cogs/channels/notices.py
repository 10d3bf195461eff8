"""Tell somebody who can fix a problem, once."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.core.database import StoreError
from cogs.channels.outlet import ForbiddenError
from cogs.channels.places import NEEDS, Channel, Place
from cogs.ui.screen import Screen

if TYPE_CHECKING:
    from bot.client import Wordhive

log = logging.getLogger(__name__)


class Notices:
    """A notice goes to its channel if the bot can post there, or else to the server's owner."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        self._told: set[tuple[int, str]] = set()

    async def tell(self, place: Place, text: str) -> None:
        """Send a notice, and log it for the host."""
        guild, outlet = self._bot.get_guild(place.server_id), self._bot.outlet
        log.warning("Server %d, channel %d: %s", place.server_id, place.channel_id, text)
        if guild is None:
            return
        if outlet.channel(place) and outlet.can_post(place):
            with suppress(ForbiddenError):
                await outlet.send(place, Screen(text))
                return
        outlet.pacer.count()
        with suppress(discord.Forbidden, discord.NotFound):  # the owner takes no DMs
            dm = await self._bot.create_dm(discord.Object(guild.owner_id or 0))
            await dm.send(**Screen(text).to_send())

    def lacking(self, place: Place, need: str) -> None:
        """Report a missing permission, in the background, unless it has been reported."""
        if (place.channel_id, need) not in self._told and self._bot.get_guild(place.server_id):
            self._told.add((place.channel_id, need))
            self._bot.spawn(self._tell_if_news(place, need), "tell a server about a permission")

    async def forget_fixed(self, server_id: int) -> None:
        """A permission that has been granted is news again if it goes a second time."""
        for channel_id, need in await self._bot.servers.notices(server_id):
            if need not in self._bot.outlet.missing(Channel(server_id, channel_id)):
                self._told.discard((channel_id, need))
                await self._bot.servers.drop_notice(server_id, channel_id, need)

    async def _tell_if_news(self, place: Place, need: str) -> None:
        with suppress(StoreError):  # then memory alone keeps it from repeating
            if not await self._bot.servers.is_news(place.server_id, place.channel_id, need):
                return
        title, loss = NEEDS[need]
        text = f"I lack the **{title}** permission in <#{place.channel_id}>, so {loss}."
        await self.tell(place, f"{text} A moderator can grant it in the channel's settings.")
