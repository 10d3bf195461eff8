"""Where the bot acts, and the permissions that it needs there."""

from typing import NamedTuple, Protocol

import discord

#: Each permission that the bot asks for: its name in Discord, and what is lost without it.
NEEDS = {
    "view_channel": ("View Channel", "I can't see typed guesses or update the scoreboard"),
    "send_messages": ("Send Messages", "I can't post"),
    "send_messages_in_threads": ("Send Messages in Threads", "I can't post in threads"),
    "embed_links": ("Embed Links", "scoreboards are plain text"),
    "attach_files": ("Attach Files", "there is no honeycomb picture"),
    "add_reactions": ("Add Reactions", "I answer guesses with replies"),
    "read_message_history": ("Read Message History", "I can't react, or catch up after a restart"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDS, True))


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
