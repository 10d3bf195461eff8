"""Every request that the bot makes to a channel.

Each method returns, or raises RefusedError if asking again would not help. Any other error has
outlasted a few quick tries, and its job is run again by the timer.

It raises two events: `obstacle` with a place and what stands in the way there, and `channel_gone`.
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
    PRIVATE_THREAD,
    TO_POST,
    TO_REACT,
    TO_READ,
    TO_SEE,
    Access,
)
from cogs.channels.limiter import Limiter, Priority
from cogs.channels.places import Channel, Gateway, Place
from cogs.channels.refusals import ONE_MESSAGE, Code, RefusedError
from cogs.ui.errors import MISHAPS
from cogs.ui.retrying import TIMEOUT_SECONDS, retried
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)
T = TypeVar("T")

_HISTORY_PAGE = 100


class Sender:
    """Asks only for what is allowed, makes do with less, and names what is in the way."""

    def __init__(self, gateway: Gateway, limiter: Limiter, access: Access) -> None:
        self._gateway, self._limiter, self._access = gateway, limiter, access
        self.turn = limiter.turn

    @property
    def own_id(self) -> int:
        """The id of the bot's account."""
        return self._gateway.user.id if self._gateway.user else 0

    async def send(
        self,
        place: Place,
        screen: Screen,
        *,
        key: object = None,
        reply_to: int | None = None,
        ping_role: int | None = None,
    ) -> discord.Message:
        """Post a screen. For a few minutes, a repeat with the same `key` is the same message."""
        self._check(place, TO_POST)
        once = repr((place.channel_id, key or uuid4()))
        options: dict[str, Any] = {"nonce": hashlib.sha256(once.encode()).hexdigest()[:25]}
        if reply_to and "read_message_history" not in self._access.obstacles(place):
            options["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=place.channel_id, fail_if_not_exists=False
            )
        if ping_role:
            options["allowed_mentions"] = discord.AllowedMentions.none()
            options["allowed_mentions"].roles = [discord.Object(ping_role)]
            options["allowed_mentions"].everyone = ping_role == place.server_id

        async def post(shown: Screen, need: str | None) -> discord.Message:
            channel = self._to(place)
            return await self._ask(place, lambda: channel.send(**shown.to_send() | options), need)

        # Discord does not say which permission it missed, so leave out one thing after another.
        screen, left_out = self._fitted(place, screen), None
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
            message = await post(screen, "send_messages" + "_in_threads" * in_thread)
        if left_out:
            self._blame(place, left_out)
        return message

    async def has_left(self, server_id: int, person_id: int) -> bool:
        """Whether Discord says that a person is no longer in a server. Any failure means no."""
        if guild := self._gateway.get_guild(server_id):
            try:
                await self._limiter.call(partial(guild.fetch_member, person_id), Priority.POST)
            except MISHAPS as error:
                return isinstance(error, discord.NotFound) and error.code == Code.UNKNOWN_MEMBER
        return False

    async def open_dm(self, person_id: int) -> Channel:
        """A person's DM with the bot. Whether they take messages shows only when one is sent."""
        opening = partial(self._gateway.create_dm, discord.Object(person_id))
        dm = await retried(lambda: self._limiter.call(opening, Priority.POST))
        return Channel(person_id, dm.id)

    async def send_to_person(self, person_id: int, screen: Screen) -> bool:
        """Send a DM, and say whether the person took it."""
        try:
            await self.send(await self.open_dm(person_id), screen)
        except (discord.Forbidden, discord.NotFound, RefusedError):
            return False
        return True

    async def follow_up(self, token: str, screen: Screen) -> None:
        """Answer an interaction by its token, privately, unless its token has expired."""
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
        """Edit one of the bot's messages."""
        self._check(place, (*TO_SEE, LOCKED))
        screen = self._fitted(place, screen)
        message = self._to(place).get_partial_message(message_id)
        await self._ask(place, lambda: message.edit(**screen.to_edit()))

    async def delete(self, place: Place, message_id: int) -> None:
        """Delete one of the bot's messages, if it is still there and the bot still may."""
        with suppress(RefusedError):
            self._check(place, TO_SEE)
            await self._ask(place, self._to(place).get_partial_message(message_id).delete)

    async def react(
        self, place: Place, message_id: int, emoji: str, instead_of: Collection[str]
    ) -> None:
        """Put one reaction on a message, and take the bot's earlier ones off."""
        self._check(place, TO_REACT)
        message, me = self._to(place).get_partial_message(message_id), self._gateway.user
        await self._ask(place, lambda: message.add_reaction(emoji), "add_reactions")
        for earlier in instead_of:
            if me and earlier != emoji:
                with suppress(RefusedError, *MISHAPS):  # the answer itself has been given
                    await self._ask(place, partial(message.remove_reaction, earlier, me))

    async def history(
        self, place: Place, after: int, priority: Priority = Priority.POST
    ) -> AsyncIterator[discord.Message]:
        """Every message after one, oldest first. There are none where the bot may not read."""

        async def next_page() -> list[discord.Message]:
            messages = self._to(place).history(
                limit=_HISTORY_PAGE, after=discord.Object(after or 1)
            )
            return [message async for message in messages]

        while True:
            try:
                self._check(place, TO_READ)
                page = await self._ask(place, next_page, "read_message_history", priority)
            except RefusedError:
                return
            for message in page:
                yield message
            if len(page) < _HISTORY_PAGE:
                return
            after = page[-1].id

    def _fitted(self, place: Place, screen: Screen) -> Screen:
        """A screen without what is not allowed. A picture that the message has already stays."""
        if screen.upload and screen.upload.data and self._is_hindered(place, ["attach_files"]):
            screen = replace(screen, upload=None)
        if screen.embed and self._is_hindered(place, ["embed_links"]):
            screen = screen.without_embed()
        return screen

    def _check(self, place: Place, in_the_way: Collection[str]) -> None:
        if self._is_hindered(place, in_the_way):
            raise RefusedError

    def _is_hindered(self, place: Place, in_the_way: Collection[str]) -> bool:
        obstacles = self._access.obstacles(place)
        if set(obstacles).isdisjoint(in_the_way):
            return False
        # Discord takes other permissions away with those to see and to post.
        cause = next(found for found in obstacles if found in in_the_way or found in TO_POST)
        self._gateway.dispatch("obstacle", place, cause)
        return True

    def _blame(self, place: Place, obstacle: str) -> None:
        self._access.refused(place, obstacle)
        self._gateway.dispatch("obstacle", place, obstacle)

    def _to(self, place: Place) -> discord.PartialMessageable:
        guild = self._gateway.get_guild(place.server_id)
        return self._gateway.get_partial_messageable(
            place.channel_id, guild_id=guild.id if guild else None
        )

    async def _ask(
        self,
        place: Place,
        request: Callable[[], Awaitable[T]],
        need: str | None = None,
        priority: Priority = Priority.POST,
    ) -> T:
        """Make a request. `need` is the permission to blame if Discord says that one is missing."""
        try:
            return await retried(lambda: self._limiter.call(request, priority))
        except discord.HTTPException as error:
            is_rate_limit = error.status == 429 and error.code not in ONE_MESSAGE
            if error.status >= 500 or is_rate_limit or error.code == Code.FIREWALL:
                raise
            if error.code == Code.UNKNOWN_CHANNEL:
                self._gateway.dispatch("channel_gone", place)
            elif obstacle := self._obstacle(place, error.code, need):
                self._blame(place, obstacle)
            elif error.code not in (*ONE_MESSAGE, Code.MISSING_PERMISSIONS, Code.DMS_CLOSED):
                log.warning("Discord refused a request in channel %d: %s", place.channel_id, error)
            raise RefusedError(error.code) from error

    def _obstacle(self, place: Place, code: int, need: str | None) -> str | None:
        channel = self._access.channel(place)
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
