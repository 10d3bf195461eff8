"""Every request that the bot makes to a channel.

A method raises RefusedError if asking again would not help. Any other error has outlasted a few
quick tries, and is left to the timer, which runs its job again.

The sender raises two events: `obstacle`, with a place and what stands in the way there, and
`channel_gone`, with a place.
"""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast
from uuid import uuid4

import discord

from cogs.channels.access import (
    LOCKED,
    TO_POST,
    TO_REACT,
    TO_READ,
    TO_SEE,
    Access,
)
from cogs.channels.limiter import Limiter, Priority
from cogs.channels.places import Channel, Gateway, Place, dm_channel
from cogs.channels.refusals import Code, RefusedError, is_unexplained_refusal, lasting_refusal
from cogs.ui.errors import DISCORD_ERRORS
from cogs.ui.retrying import TIMEOUT_SECONDS, retried
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)
T = TypeVar("T")

_HISTORY_PAGE = 100
_LONGEST_NONCE = 25


class Sender:
    """Makes requests to channels, leaves out what is not allowed, and reports what is missing."""

    def __init__(self, gateway: Gateway, limiter: Limiter, access: Access) -> None:
        self._gateway = gateway
        self._limiter = limiter
        self._access = access
        #: Waits for the limiter, so that the caller can decide what to send at the last moment.
        self.reserve = limiter.reserve

    @property
    def own_id(self) -> int:
        """The id of the bot's account, or 0 before it has logged in."""
        return self._gateway.user.id if self._gateway.user else 0

    async def send(
        self,
        place: Place,
        screen: Screen,
        *,
        key: object = None,
        reply_to: int | None = None,
        ping_role: int | None = None,
        ping_person: int | None = None,
    ) -> discord.Message:
        """Post a message with a screen's text, embed, file and buttons, and return it.

        For a few minutes, Discord answers a repeat with the same `key` with the first message. Only
        `ping_role` and `ping_person` are notified by a mention.
        """
        self._refuse_if_hindered(place, TO_POST)
        identity = repr((place.channel_id, key or uuid4()))
        nonce = hashlib.sha256(identity.encode()).hexdigest()[:_LONGEST_NONCE]
        options: dict[str, Any] = {"nonce": nonce}
        if reply_to and "read_message_history" not in self._access.obstacles(place):
            options["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=place.channel_id, fail_if_not_exists=False
            )
        options["allowed_mentions"] = mentions = discord.AllowedMentions.none()
        if ping_role:
            mentions.roles = [discord.Object(ping_role)]
            mentions.everyone = ping_role == place.server_id
        if ping_person:
            mentions.users = [discord.Object(ping_person)]
        return await self._post_what_is_allowed(place, self._allowed_part(place, screen), options)

    async def start_thread(self, place: Place, message_id: int, name: str) -> bool:
        """Start a thread from a message, unless it has one. Return False if the bot may not.

        The thread has the message's id, so asking again never makes a second.
        """
        if self._access.channel(Channel(place.server_id, message_id)):
            return True
        if not self._access.can_start_thread(place):
            return False
        message = self._channel(place).get_partial_message(message_id)
        start = partial(message.create_thread, name=name, auto_archive_duration=10080)  # a week
        try:
            await self._request_in(place, start)
        except RefusedError as error:
            return error.code == Code.THREAD_EXISTS
        except discord.HTTPException as error:
            if not is_unexplained_refusal(error):
                raise
            return False
        return True

    async def has_left(self, server_id: int, person_id: int) -> bool:
        """Return True if Discord says that a person is not in a server. A failure gives False."""
        try:
            await self._fetch_member(server_id, person_id)
        except DISCORD_ERRORS as error:
            return isinstance(error, discord.NotFound) and error.code == Code.UNKNOWN_MEMBER
        return False

    async def member(self, server_id: int, person_id: int) -> discord.Member | None:
        """Return a person as a server's member, with their roles, or None if Discord gives none."""
        with suppress(*DISCORD_ERRORS):
            return await self._fetch_member(server_id, person_id)
        return None

    async def _fetch_member(self, server_id: int, person_id: int) -> discord.Member | None:
        """Ask Discord for a server's member. Return None if this process lacks that server."""
        guild = self._gateway.get_guild(server_id)
        if guild is None:
            return None
        return await self._limiter.call(partial(guild.fetch_member, person_id), Priority.POST)

    async def open_dm(self, person_id: int) -> Channel:
        """Return a person's DM with the bot. Closed DMs may show only when a message is sent."""
        opening = partial(self._gateway.create_dm, discord.Object(person_id))
        dm = await self._request(opening, Priority.POST)
        return dm_channel(dm.id)

    async def send_to_person(self, person_id: int, screen: Screen) -> bool:
        """Send a person a DM. Return False if Discord's refusal is a lasting one."""
        try:
            await self.send(await self.open_dm(person_id), screen)
        except RefusedError:
            return False
        return True

    async def follow_up(self, token: str, screen: Screen) -> None:
        """Answer an interaction privately, by its token. An expired token is passed over."""
        client = cast("discord.Client", self._gateway)
        hook = discord.Webhook.partial(self._gateway.application_id or 0, token, client=client)
        hook.type = discord.WebhookType.application
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await hook.send(**screen.to_send(), ephemeral=True)
        except discord.HTTPException as error:
            if error.status not in (401, 403, 404):
                raise

    async def edit(self, place: Place, message_id: int, screen: Screen) -> None:
        """Edit one of the bot's messages to show new content, less what it may not post there."""
        self._refuse_if_hindered(place, (*TO_SEE, LOCKED))
        screen = self._allowed_part(place, screen)
        message = self._channel(place).get_partial_message(message_id)
        await self._request_in(place, lambda: message.edit(**screen.to_edit()))

    async def delete(self, place: Place, message_id: int) -> None:
        """Delete one of the bot's messages, if it is still there and Discord lets the bot do so."""
        message = self._channel(place).get_partial_message(message_id)
        with suppress(RefusedError, discord.Forbidden, discord.NotFound):
            self._refuse_if_hindered(place, TO_SEE)
            await self._request_in(place, message.delete)

    async def react(
        self, place: Place, message_id: int, emoji: str, instead_of: Collection[str]
    ) -> None:
        """Put one reaction on a message, and take off the bot's earlier ones, `instead_of`."""
        self._refuse_if_hindered(place, TO_REACT)
        message = self._channel(place).get_partial_message(message_id)
        await self._request_in(place, lambda: message.add_reaction(emoji), "add_reactions")
        for earlier in set(instead_of) - {emoji}:
            removal = partial(message.remove_reaction, earlier, discord.Object(self.own_id))
            with suppress(RefusedError, *DISCORD_ERRORS):  # the answer itself has been given
                await self._request_in(place, removal)

    async def history(
        self, place: Place, after: int, priority: Priority = Priority.POST
    ) -> AsyncIterator[discord.Message]:
        """Yield a channel's messages after one, oldest first, or none if the bot may not read."""

        async def next_page() -> list[discord.Message]:
            start = discord.Object(after or 1)
            messages = self._channel(place).history(limit=_HISTORY_PAGE, after=start)
            return [message async for message in messages]

        while True:
            try:
                self._refuse_if_hindered(place, TO_READ)
                page = await self._request_in(place, next_page, "read_message_history", priority)
            except RefusedError:
                return
            for message in page:
                yield message
            if len(page) < _HISTORY_PAGE:
                return
            after = page[-1].id

    async def _post_what_is_allowed(
        self, place: Place, screen: Screen, options: dict[str, Any]
    ) -> discord.Message:
        """Post a screen, leaving out its file and then its embed while a permission is missing.

        Discord does not say which permission it missed, so the last thing left out is blamed.
        """

        async def post(shown: Screen, need: str | None) -> discord.Message:
            channel = self._channel(place)
            return await self._request_in(
                place, lambda: channel.send(**shown.to_send() | options), need
            )

        left_out = None
        while screen.upload or screen.embed:
            try:
                message = await post(screen, None)
                break
            except RefusedError as error:
                if error.code != Code.MISSING_PERMISSIONS:
                    raise
            left_out = "attach_files" if screen.upload else "embed_links"
            screen = replace(screen, upload=None) if screen.upload else screen.without_embed()
        else:
            in_thread = isinstance(self._access.channel(place), discord.Thread)
            need = "send_messages_in_threads" if in_thread else "send_messages"
            message = await post(screen, need)
        if left_out:
            self._report_obstacle(place, left_out)
        return message

    def _allowed_part(self, place: Place, screen: Screen) -> Screen:
        """Return a message's content without a new file or an embed that the bot may not post."""
        if screen.upload and screen.upload.data and self._is_hindered(place, ["attach_files"]):
            screen = replace(screen, upload=None)
        if screen.embed and self._is_hindered(place, ["embed_links"]):
            screen = screen.without_embed()
        return screen

    def _refuse_if_hindered(self, place: Place, in_the_way: Collection[str]) -> None:
        """Raise RefusedError, without asking Discord, if a channel has one of these obstacles.

        An obstacle is a missing permission, or a thread that is private or locked.
        """
        if self._is_hindered(place, in_the_way):
            raise RefusedError(Code.NOT_ASKED)

    def _is_hindered(self, place: Place, in_the_way: Collection[str]) -> bool:
        """Say whether a channel has one of these obstacles, such as a missing permission.

        If it has, the event `obstacle` is dispatched, so that its server can be told.
        """
        obstacles = self._access.obstacles(place)
        if set(obstacles).isdisjoint(in_the_way):
            return False
        # Discord takes other permissions away with those to see and to post.
        cause = next(found for found in obstacles if found in in_the_way or found in TO_POST)
        self._gateway.dispatch("obstacle", place, cause)
        return True

    def _report_obstacle(self, place: Place, obstacle: str) -> None:
        """Remember what made Discord refuse a request in a channel, and have its server told.

        `obstacle` is a missing permission or a thread's state. It goes out in the event `obstacle`.
        """
        self._access.refused(place, obstacle)
        self._gateway.dispatch("obstacle", place, obstacle)

    def _channel(self, place: Place) -> discord.PartialMessageable:
        """Return discord.py's object for sending requests to a channel, cached or not."""
        guild = self._gateway.get_guild(place.server_id)
        return self._gateway.get_partial_messageable(
            place.channel_id, guild_id=guild.id if guild else None
        )

    async def _request(self, request: Callable[[], Awaitable[T]], priority: Priority) -> T:
        """Make a request to Discord within the rate limit, with a few tries, and return its result.

        Raise RefusedError if Discord refuses it in a way that asking again would not change.
        """
        try:
            return await retried(lambda: self._limiter.call(request, priority))
        except discord.HTTPException as error:
            if refusal := lasting_refusal(error):
                raise refusal from error
            raise

    async def _request_in(
        self,
        place: Place,
        request: Callable[[], Awaitable[T]],
        need: str | None = None,
        priority: Priority = Priority.POST,
    ) -> T:
        """Make a request to a channel, and report the cause of a lasting refusal before raising it.

        `need` is the permission to blame if Discord says that one is missing.
        """
        try:
            return await self._request(request, priority)
        except RefusedError as error:
            if error.code == Code.UNKNOWN_CHANNEL:
                self._gateway.dispatch("channel_gone", place)
            elif obstacle := self._access.obstacle_behind(place, error.code, need):
                self._report_obstacle(place, obstacle)
            elif error.code in (Code.INVALID_MESSAGE, Code.BLOCKED_BY_AUTOMOD):
                log.warning("Channel %d refused a message: %s", place.channel_id, error.__cause__)
            raise
