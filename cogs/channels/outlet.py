"""Every request that the bot makes to a channel, within the permissions that it has there."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import discord

from cogs.channels.pacer import Pacer, sweep_buckets_rarely
from cogs.channels.places import NEEDS, PERMISSIONS, Place
from cogs.ui.screen import Screen

if TYPE_CHECKING:
    from bot.client import Wordhive

T = TypeVar("T")

_UNKNOWN_CHANNEL = 10003
# A person has blocked the bot, or their message has too many reactions.
_NOT_THE_CHANNELS_FAULT = (90001, 30010)
_EDITING = "editing"
#: After a refusal that the cached permissions did not predict, how long not to ask again.
_SULK_SECONDS = 600
_HISTORY_PAGE = 100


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
        return [
            need
            for need in NEEDS
            if need != unneeded and (not getattr(granted, need) or self._was_refused(place, need))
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
        if self._lacks(place, "view_channel") or self._was_refused(place, _EDITING):
            raise ForbiddenError
        screen = self.fitted(place, screen)
        message = self._to(place).get_partial_message(message_id)
        options = screen.to_edit()
        await self._ask(place, _EDITING, lambda: message.edit(**options))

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

    def _lacks(self, place: Place, *needs: str) -> bool:
        """Whether any of these is missing. The first cause is reported."""
        missing = self.missing(place)
        if not set(needs) & set(missing):
            return False
        # Discord takes the later permissions away with the first three, so those are the cause.
        need = next(need for need in missing if need in needs or need in list(NEEDS)[:3])
        self._bot.notices.lacking(place, need)
        return True

    def _was_refused(self, place: Place, need: str) -> bool:
        refused = self._refused_until.get(place.server_id, {})
        return refused.get((place.channel_id, need), 0) > time.monotonic()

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
            if error.code not in _NOT_THE_CHANNELS_FAULT:
                refused = self._refused_until.setdefault(place.server_id, {})
                refused[place.channel_id, need] = time.monotonic() + _SULK_SECONDS
                self._lacks(place, need)
            raise ForbiddenError from error
        except discord.NotFound as error:
            if error.code == _UNKNOWN_CHANNEL:
                raise ChannelGoneError from error
            raise


async def _whole(messages: AsyncIterator[discord.Message]) -> list[discord.Message]:
    return [message async for message in messages]
