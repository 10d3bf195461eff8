"""What the bot may do in a channel, by its cached permissions and by what Discord has refused."""

import time
from contextlib import suppress

import discord

from cogs.channels.places import Gateway, Place
from cogs.channels.refusals import Code
from cogs.ui.errors import FormattedInputError
from cogs.ui.screen import Interaction, Screen

#: Each permission that the bot needs: its name in Discord, and what is lost without it.
NEEDS = {
    "view_channel": ("View Channel", "I can't see typed guesses or update the scoreboard"),
    "send_messages": ("Send Messages", "I can't post"),
    "send_messages_in_threads": ("Send Messages in Threads", "I can't post in threads"),
    "embed_links": ("Embed Links", "scoreboards and games are plain text"),
    "attach_files": ("Attach Files", "I can't post a honeycomb's or a board's picture"),
    "add_reactions": ("Add Reactions", "I answer guesses with replies"),
    "read_message_history": ("Read Message History", "I can't react, or catch up after a restart"),
}
#: All that the invite asks for. Nobody is told in Discord that the bot may not start threads.
WANTS = NEEDS | {"create_public_threads": ("Create Public Threads", "tile games get no thread")}
PERMISSIONS = discord.Permissions(**dict.fromkeys(WANTS, True))
#: The needs, and one that only a voice channel's chat needs.
PERMISSION_NAMES = NEEDS | {"connect": ("Connect", "I can't catch up after a restart")}
#: Obstacles that are not permissions.
LOCKED, PRIVATE_THREAD = "locked", "private_thread"
#: The obstacles to each kind of request.
TO_SEE = (PRIVATE_THREAD, "view_channel")
TO_POST = (*TO_SEE, LOCKED, "send_messages", "send_messages_in_threads")
TO_REACT = (*TO_SEE, LOCKED, "add_reactions", "read_message_history")
TO_READ = (*TO_SEE, "read_message_history", "connect")

#: After a refusal that the cached permissions did not predict, how long not to ask again.
REMEMBER_REFUSAL_SECONDS = 600

_CachedChannel = discord.abc.GuildChannel | discord.Thread


def invite_url(application_id: int | None) -> str:
    """Return the address that adds the bot to a server, with the permissions that it needs."""
    return discord.utils.oauth_url(application_id or 0, permissions=PERMISSIONS)


class Access:
    """Knows what stands in the bot's way in each channel, without asking Discord.

    Such an obstacle is a missing permission, by its name in discord.py, or a thread's state.
    """

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._refused_until: dict[int, dict[tuple[int, str], float]] = {}

    def channel(self, place: Place) -> _CachedChannel | None:
        """Return a channel from discord.py's cache, which has no DMs or archived threads."""
        guild = self._gateway.get_guild(place.server_id)
        return guild.get_channel_or_thread(place.channel_id) if guild else None

    def last_message_id(self, place: Place) -> int | None:
        """Return the id of a channel's newest message: 0 if it has none, None if it is uncached."""
        channel = self.channel(place)
        return (getattr(channel, "last_message_id", None) or 0) if channel else None

    def obstacles(self, place: Place) -> list[str]:
        """List the bot's obstacles in a channel: a private or locked thread, missing permissions.

        Recent refusals by Discord count too. Causes come before their effects.
        """
        channel, granted = self.channel(place), discord.Permissions.all()
        if channel and channel.guild.me:
            with suppress(discord.ClientException):  # a thread whose parent is not cached
                granted = channel.permissions_for(channel.guild.me)
        in_thread = isinstance(channel, discord.Thread)
        applies = {
            "send_messages": not in_thread,
            "send_messages_in_threads": in_thread,
            "connect": isinstance(channel, discord.VoiceChannel | discord.StageChannel),
        }
        known = {n for n in PERMISSION_NAMES if applies.get(n, True) and not getattr(granted, n)}
        if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
            known.add(LOCKED)
        refused, now = self._refused_until.get(place.server_id, {}), time.monotonic()
        return [
            obstacle
            for obstacle in (PRIVATE_THREAD, LOCKED, *PERMISSION_NAMES)
            if obstacle in known or refused.get((place.channel_id, obstacle), 0) > now
        ]

    def missing(self, place: Place) -> list[str]:
        """List the permissions that the bot lacks in a channel, as Discord's app names them."""
        return [PERMISSION_NAMES[n][0] for n in self.obstacles(place) if n in PERMISSION_NAMES]

    def can_post(self, place: Place) -> bool:
        """Say whether the bot may send a message in a channel."""
        return set(self.obstacles(place)).isdisjoint(TO_POST)

    def can_start_thread(self, place: Place) -> bool:
        """Say whether the bot may start a public thread in a channel, and then post in it."""
        channel = self.channel(place)
        if not isinstance(channel, discord.TextChannel) or not channel.guild.me:
            return False
        granted = channel.permissions_for(channel.guild.me)
        can_use = granted.send_messages_in_threads and granted.read_message_history
        return granted.create_public_threads and can_use

    def obstacle_behind(self, place: Place, code: Code, need: str | None) -> str | None:
        """Name the missing permission or the thread's state that explains a refusal, if any.

        `code` is Discord's error code, and `need` is the permission that the refused request
        needed.
        """
        channel = self.channel(place)
        if code == Code.MISSING_ACCESS:
            if isinstance(channel, discord.Thread) and channel.is_private():
                return PRIVATE_THREAD
            in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
            if need == "read_message_history" and in_voice:
                return "connect"
            return "view_channel" if need else None
        if code == Code.THREAD_LOCKED:
            return LOCKED
        return need if code == Code.MISSING_PERMISSIONS else None

    def refused(self, place: Place, obstacle: str) -> None:
        """Remember for a while that Discord refused a request in a channel, and for what cause.

        The bot then stops asking, since Discord bans those who keep on.
        """
        until = time.monotonic() + REMEMBER_REFUSAL_SECONDS
        self._refused_until.setdefault(place.server_id, {})[place.channel_id, obstacle] = until

    def reconsider(self, server_id: int) -> None:
        """Forget which requests Discord refused in a server, as permissions may have changed."""
        self._refused_until.pop(server_id, None)

    def require_bot(self, interaction: Interaction) -> None:
        """Refuse a command in a server that has the app's commands and not its bot."""
        if interaction.guild_id and self._gateway.get_guild(interaction.guild_id) is None:
            url = invite_url(self._gateway.application_id)
            text = "This server has my commands but not me, so I can't see or post anything here."
            raise FormattedInputError(
                Screen(f"{text} A moderator can add me with this link: <{url}>")
            )

    def require_sight(self, interaction: Interaction) -> None:
        """Refuse a command where the bot would not see what people type.

        That is in a server that it has not joined, or a private thread that it is not in.
        """
        self.require_bot(interaction)
        thread, guild = interaction.channel, self._gateway.get_guild(interaction.guild_id or 0)
        is_private = isinstance(thread, discord.Thread) and thread.is_private()
        # Discord tells the bot of a private thread only once the bot is in it.
        if guild and is_private and guild.get_thread(interaction.channel_id or 0) is None:
            text = f"I'm not in this private thread. Mention {guild.me.mention} here to add me"
            raise FormattedInputError(Screen(f"{text}, then try again."))
