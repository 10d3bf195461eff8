"""Where the bot acts, and as much of the client as it takes to get there."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import discord


class Place(Protocol):
    """A channel in a server: a game or a schedule."""

    @property
    def server_id(self) -> int:
        """The server's id, or in a DM the player's."""

    @property
    def channel_id(self) -> int:
        """The channel's id."""


class Channel(NamedTuple):
    """A place and nothing more."""

    server_id: int
    channel_id: int


class Gateway(Protocol):
    """What the client knows of Discord, and its events. It leads to none of the bot's parts."""

    @property
    def user(self) -> discord.ClientUser | None:
        """The bot's own account."""

    @property
    def application_id(self) -> int | None:
        """The bot's application."""

    @property
    def guilds(self) -> Sequence[discord.Guild]:
        """The cached servers."""

    def get_guild(self, server_id: int, /) -> discord.Guild | None:
        """A cached server."""

    def get_partial_messageable(
        self, channel_id: int, /, *, guild_id: int | None = None
    ) -> discord.PartialMessageable:
        """A channel to send requests to."""

    async def create_dm(self, user: discord.abc.Snowflake, /) -> discord.DMChannel:
        """A person's DM with the bot."""

    def dispatch(self, event: str, /, *arguments: Any) -> None:
        """Raise an event, for the cogs that listen to it."""
