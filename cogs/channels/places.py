"""The channels in which the bot acts, and as much of the client as it takes to reach them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import discord

from bot.servers.settings import NO_SERVER


class Place(Protocol):
    """Anything that names a channel and its server, such as a daily's schedule."""

    @property
    def server_id(self) -> int:
        """The id of the channel's server, or 0 (NO_SERVER) for a DM."""

    @property
    def channel_id(self) -> int:
        """The id of the channel."""


class Channel(NamedTuple):
    """A Place that holds only its two ids."""

    server_id: int
    channel_id: int


def dm_channel(channel_id: int) -> Channel:
    """Return the Place of the DM with this channel id."""
    return Channel(NO_SERVER, channel_id)


class Gateway(Protocol):
    """The part of the Discord client that features may use. It leads to none of the bot's parts."""

    @property
    def user(self) -> discord.ClientUser | None:
        """The bot's own account, once it has logged in."""

    @property
    def application_id(self) -> int | None:
        """The id of the bot's application, once it has logged in."""

    @property
    def guilds(self) -> Sequence[discord.Guild]:
        """The servers in the client's cache."""

    def get_guild(self, server_id: int, /) -> discord.Guild | None:
        """Return a server from the client's cache, or None if it is not there."""

    def get_partial_messageable(
        self, channel_id: int, /, *, guild_id: int | None = None
    ) -> discord.PartialMessageable:
        """Return an object for sending requests to a channel, whether or not it is cached."""

    async def create_dm(self, user: discord.abc.Snowflake, /) -> discord.DMChannel:
        """Ask Discord for a person's DM channel with the bot."""

    def dispatch(self, event: str, /, *arguments: Any) -> None:
        """Raise an event, for the cogs that listen to it."""
