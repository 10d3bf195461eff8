"""Every request that the bot makes to a channel, within the permissions that it has there."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol, TypeVar

import discord

from bot.store.database import StoreError
from cogs.live.pacer import Pacer, sweep_buckets_rarely
from cogs.ui.screen import Screen

if TYPE_CHECKING:
    from bot.client import Wordhive

log = logging.getLogger(__name__)
T = TypeVar("T")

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

UNKNOWN_CHANNEL, REACTION_BLOCKED = 10003, 90001
#: After a refusal that the cached permissions did not predict, how long not to ask again.
_SULK_SECONDS = 600
_HISTORY_PAGE = 100


class Place(Protocol):
    """A channel in a server: a game or a schedule."""

    @property
    def server_id(self) -> int:
        """The server's id, or in a DM the player's."""

    @property
    def channel_id(self) -> int:
        """The channel's id."""


class ForbiddenError(Exception):
    """The bot may not do that in the channel. Somebody who can fix it has been told."""


class ChannelGoneError(ForbiddenError):
    """The channel has been deleted."""


class Outlet:
    """Asks only for what is allowed, makes do with less, and says once what is missing."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        settings = bot.settings
        sweep_buckets_rarely(bot.http)
        self.pacer = Pacer(settings.request_rate * len(settings.shards) / settings.shard_count)
        self._refused_until: dict[int, dict[tuple[int, str], float]] = {}
        self._told: set[tuple[int, str]] = set()

    def channel(self, place: Place) -> discord.abc.GuildChannel | discord.Thread | None:
        """The cached channel. DMs and archived threads have none."""
        guild = self._bot.get_guild(place.server_id)
        return guild.get_channel_or_thread(place.channel_id) if guild else None

    def missing(self, place: Place) -> list[str]:
        """The permissions that the bot needs in a channel and lacks."""
        channel, granted = self.channel(place), PERMISSIONS
        if channel and channel.guild.me:
            with suppress(discord.ClientException):  # a thread whose parent is not cached
                granted = channel.permissions_for(channel.guild.me)
        in_thread = isinstance(channel, discord.Thread)
        unneeded = "send_messages" if in_thread else "send_messages_in_threads"
        refused = self._refused_until.get(place.server_id, {})
        return [
            need
            for need in NEEDS
            if need != unneeded
            and (
                not getattr(granted, need)
                or refused.get((place.channel_id, need), 0) > time.monotonic()
            )
        ]

    def can_post(self, place: Place) -> bool:
        """Whether the bot may send a message."""
        return not {"view_channel", self._to_send(place)} & set(self.missing(place))

    def reconsider(self, server_id: int) -> None:
        """A server's permissions have changed, so past refusals may not hold."""
        self._refused_until.pop(server_id, None)

    def fitted(self, place: Place, screen: Screen) -> Screen:
        """A screen without the picture or the embed, where those are not allowed."""
        if screen.upload and self._lacks(place, "attach_files"):
            screen = replace(screen, upload=None)
        return (
            screen.without_embed() if screen.embed and self._lacks(place, "embed_links") else screen
        )

    async def send(
        self,
        place: Place,
        screen: Screen,
        *,
        nonce: str | None = None,
        reply_to: int | None = None,
        ping_role: int | None = None,
    ) -> discord.Message:
        """Post a screen. With a nonce, a repeat within minutes returns the first message."""
        need = self._to_send(place)
        if self._lacks(place, "view_channel", need):
            raise ForbiddenError
        screen = self.fitted(place, screen)
        options = screen.to_send()
        options["nonce"] = nonce
        if reply_to and "read_message_history" not in self.missing(place):
            options["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=place.channel_id, fail_if_not_exists=False
            )
        if ping_role:
            options["allowed_mentions"].roles = [discord.Object(ping_role)]
            options["allowed_mentions"].everyone = ping_role == place.server_id
        # Discord does not say which permission it missed, so blame the least needed first.
        blamed = "attach_files" if screen.upload else "embed_links" if screen.embed else need
        try:
            return await self._ask(place, blamed, lambda: self._to(place).send(**options))
        except ForbiddenError as error:
            if blamed == need or isinstance(error, ChannelGoneError):
                raise
        return await self.send(
            place,
            screen,
            nonce=nonce,
            reply_to=reply_to,
            ping_role=ping_role,
        )

    async def edit(self, place: Place, message_id: int, screen: Screen) -> None:
        """Edit one of the bot's messages."""
        if self._lacks(place, "view_channel"):
            raise ForbiddenError
        screen = self.fitted(place, screen)
        message = self._to(place).get_partial_message(message_id)
        options = screen.to_edit()
        await self._ask(place, "view_channel", lambda: message.edit(**options))

    async def delete(self, place: Place, message_id: int) -> None:
        """Delete one of the bot's messages, if it is still there and the bot still may."""
        if "view_channel" not in self.missing(place):
            self.pacer.count()
            with suppress(discord.HTTPException):
                await self._to(place).get_partial_message(message_id).delete()

    async def react(
        self, place: Place, message_id: int, emoji: str, instead_of: str | None
    ) -> None:
        """Put one reaction on a message, if it is still there."""
        if self._lacks(place, "view_channel", "add_reactions", "read_message_history"):
            raise ForbiddenError
        message = self._to(place).get_partial_message(message_id)
        with suppress(discord.NotFound):
            await self._ask(place, "add_reactions", lambda: message.add_reaction(emoji))
        if instead_of and instead_of != emoji and self._bot.user:
            self.pacer.count()
            with suppress(discord.HTTPException):
                await message.remove_reaction(instead_of, self._bot.user)

    async def history(
        self, place: Place, limit: int, *, after: int | None = None
    ) -> AsyncIterator[discord.Message]:
        """Messages from `after` onwards, or else the latest ones. None if the bot may not read."""
        if self._lacks(place, "view_channel", "read_message_history"):
            return
        for _ in range(0, limit, _HISTORY_PAGE):
            pages = self._to(place).history(
                limit=_HISTORY_PAGE, after=discord.Object(after) if after else None
            )
            try:
                page = await self._ask(place, "read_message_history", lambda: _whole(pages))  # noqa: B023
            except ForbiddenError:
                return
            for message in page:
                yield message
            if len(page) < _HISTORY_PAGE or after is None:
                return
            after = page[-1].id

    async def tell(self, place: Place, text: str) -> None:
        """Reach somebody who can fix a problem: in the channel, or else the owner in a DM."""
        guild = self._bot.get_guild(place.server_id)
        log.warning("Server %d, channel %d: %s", place.server_id, place.channel_id, text)
        if guild is None:
            return
        if self.channel(place) and self.can_post(place):
            with suppress(ForbiddenError):
                await self.send(place, Screen(text))
                return
        self.pacer.count()
        with suppress(discord.Forbidden, discord.NotFound):  # the owner takes no DMs
            dm = await self._bot.create_dm(discord.Object(guild.owner_id or 0))
            await dm.send(**Screen(text).to_send())

    def tell_once(self, place: Place, problem: str, text: str) -> None:
        """Like `tell`, in the background, the first time that a channel has a problem."""

        async def if_news() -> None:
            with suppress(StoreError):  # then memory alone keeps it from repeating
                if not await self._bot.servers.is_news(place.server_id, place.channel_id, problem):
                    return
            await self.tell(place, text)

        if (place.channel_id, problem) not in self._told and self._bot.get_guild(place.server_id):
            self._told.add((place.channel_id, problem))
            self._bot.spawn(if_news(), "tell a server about a problem")

    def _lacks(self, place: Place, *needs: str) -> bool:
        """Whether any of these is missing. The first cause is reported."""
        missing = self.missing(place)
        if not set(needs) & set(missing):
            return False
        # Discord takes the later permissions away with the first three, so those are the cause.
        need = next(need for need in missing if need in needs or need in list(NEEDS)[:3])
        title, loss = NEEDS[need]
        text = f"I lack the **{title}** permission in <#{place.channel_id}>, so {loss}."
        self.tell_once(place, need, f"{text} A moderator can grant it in the channel's settings.")
        return True

    def _to_send(self, place: Place) -> str:
        in_thread = isinstance(self.channel(place), discord.Thread)
        return "send_messages_in_threads" if in_thread else "send_messages"

    def _to(self, place: Place) -> discord.PartialMessageable:
        guild = self._bot.get_guild(place.server_id)
        return self._bot.get_partial_messageable(
            place.channel_id, guild_id=guild.id if guild else None
        )

    async def _ask(self, place: Place, need: str, request: Callable[[], Awaitable[T]]) -> T:
        """Make a request. A refusal is remembered, since Discord bans those who keep asking."""
        self.pacer.count()
        try:
            return await request()
        except discord.Forbidden as error:
            if error.code != REACTION_BLOCKED:  # that is one person's choice, not a permission
                refused = self._refused_until.setdefault(place.server_id, {})
                refused[place.channel_id, need] = time.monotonic() + _SULK_SECONDS
                self._lacks(place, need)
            raise ForbiddenError from error
        except discord.NotFound as error:
            if error.code == UNKNOWN_CHANNEL:
                raise ChannelGoneError from error
            raise


async def _whole(messages: AsyncIterator[discord.Message]) -> list[discord.Message]:
    return [message async for message in messages]
