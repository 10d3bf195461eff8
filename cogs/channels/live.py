"""Live messages: each is posted once, kept fresh, and posted again if it is lost or buried.

A feature stores a version for each of its live messages, and raises it with every change. The
message is stale until that version has been shown. It is always drawn at the moment that it is
sent, so many changes become one edit, and an edit that a crash cuts off is simply made again.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.core.timer import Timer
from bot.solver import InputError
from cogs.channels.limiter import Priority
from cogs.channels.posts import Post, Posts
from cogs.channels.refusals import RefusedError, is_unexplained_refusal
from cogs.channels.sender import Sender
from cogs.ui.errors import EXPECTED_ERRORS, log_failure
from cogs.ui.screen import Interaction, Screen, show_deferred

#: After this many messages, a live message is well off a phone's screen.
BURIED_AFTER = 15
_SECONDS_BETWEEN_REPOSTS = 60


@dataclass(frozen=True)
class LiveStatus:
    """What the database says of one live message."""

    #: How its next copy will be known.
    post: Post
    message_id: int | None
    version: int
    shown_version: int
    #: Whether what it shows is over, so that it is still edited but never posted.
    is_final: bool
    #: A role that its first post notifies.
    ping_role: int | None = None
    #: Whether a new copy is due at the bottom of the channel, since an edit notifies nobody.
    must_repost: bool = False
    #: A person whom that copy notifies.
    ping_person: int | None = None


class LiveSubject(Protocol):
    """What a feature provides for its live messages, each of which it knows by a number."""

    async def status(self, key: int) -> LiveStatus | None:
        """Read the id and versions of a message that the bot keeps edited, such as a scoreboard.

        `key` is the id of what it shows. Return None if that has been deleted.
        """

    async def draw(self, key: int, *, with_picture: bool) -> Screen:
        """Draw a message that the bot keeps edited, such as a scoreboard, as it should now look.

        Without `with_picture`, the message has a picture already, which need not be sent again if
        it is unchanged.
        """

    async def record_message(self, key: int, message_id: int, version: int) -> None:
        """Store the id of the Discord message that is now the one to keep up to date for `key`.

        It was posted for `version`, so a new copy that has fallen due since is still owed.
        """

    async def record_stale(self, key: int) -> None:
        """Store that the message for `key` is out of date, so that even a restart redraws it."""

    async def record_shown(self, key: int, version: int) -> None:
        """Store that the message for `key` is up to date as of a version, or was given up on."""


class LiveMessages:
    """Posts and updates one feature's live messages. `name` is what the log calls one."""

    def __init__(
        self,
        name: str,
        subject: LiveSubject,
        posts: Posts,
        sender: Sender,
        timer: Timer,
        edit_delay: float,
    ) -> None:
        self._job = f"update {name}"
        self._subject = subject
        self._posts = posts
        self._sender = sender
        self._timer = timer
        self._edit_delay = edit_delay
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._messages_below: Counter[int] = Counter()
        self._just_reposted: TTLCache[int, bool] = TTLCache(100_000, _SECONDS_BETWEEN_REPOSTS)
        timer.register(self._job, self._update)

    def count_message_below(self, key: int) -> None:
        """Count one more chat message under a message that is kept edited, such as a scoreboard.

        After enough of them, it is posted again at the bottom of the channel.
        """
        self._messages_below[key] += 1

    def is_buried(self, key: int) -> bool:
        """Say whether chat has pushed a message such as a scoreboard far enough up to repost it."""
        return self._messages_below[key] >= BURIED_AFTER and key not in self._just_reposted

    def update_soon(self, key: int) -> None:
        """Schedule an edit of a message such as a scoreboard, for when its changes pause."""
        self._timer.set_after_quiet(self._job, key, self._edit_delay)

    def update_now(self, key: int) -> None:
        """Start to update a message such as a scoreboard, without waiting for changes to pause."""
        self._timer.set(self._job, key)

    def bring_down(self, key: int) -> None:
        """Have a message such as a scoreboard reposted below the chat, and its old copy deleted."""
        self._messages_below[key] = BURIED_AFTER
        self._just_reposted.pop(key, None)
        self._timer.set(self._job, key)

    async def post_first(self, key: int) -> None:
        """Post a message such as a scoreboard for the first time, unless it is up already."""
        async with self._lock(key):
            status = await self._status(key)
            if status and status.message_id is None and not status.is_final:
                await self._post(key, status, status.ping_role)

    async def adopt_lost_copy(self, key: int) -> None:
        """Look for a copy of a message, such as a scoreboard, that was posted and never recorded.

        That happens if the bot stops just after posting. A copy that is found becomes the one to
        edit.
        """
        async with self._lock(key):
            await self._status(key)

    async def show_as_answer(self, key: int, interaction: Interaction) -> None:
        """Answer a deferred interaction with a message such as a scoreboard. Delete its old copy.

        The answer is the copy that is kept up to date from then on. If Discord fails, it may be up
        all the same, so it is looked for later.
        """
        async with self._lock(key):
            await self._subject.record_stale(key)  # so that a restart looks for the new copy
            status = await self._status(key)
            if status is None:
                raise InputError("That has just been deleted. Run the command again.")
            self._posts.may_exist(status.post)
            try:
                screen = await self._subject.draw(key, with_picture=True)
                await self._adopt(key, status, (await show_deferred(interaction, screen)).id)
            except EXPECTED_ERRORS as error:
                log_failure(f"{self._job} {key}", error)
                self.update_soon(key)
                return
        await self._subject.record_shown(key, status.version)

    async def redraw(self, key: int, interaction: Interaction) -> None:
        """Redraw a message such as a scoreboard, picture and all, when its button is pressed."""
        async with self._lock(key):
            await show_deferred(interaction, await self._subject.draw(key, with_picture=True))

    async def retire(self, key: int, last: Screen | None = None) -> None:
        """Drop the pending update of a message such as a scoreboard, by marking it as up to date.

        If `last` is given, the message is first edited to show that.
        """
        async with self._lock(key):
            status = await self._subject.status(key)
            if status is None:
                return
            if last and status.message_id:
                with suppress(RefusedError):
                    await self._sender.edit(status.post.place, status.message_id, last)
            self._messages_below.pop(key, None)
            await self._subject.record_shown(key, status.version)

    async def _update(self, key: int) -> None:
        """Edit a message such as a scoreboard if it is stale, or repost it if chat buried it."""
        if self.is_buried(key):
            await self._subject.record_stale(key)
        async with self._sender.reserve(Priority.EDIT):
            if self._lock(key).locked():  # its holder may need the permit, so give that up
                self._timer.set(self._job, key, 0.1)
                return
            async with self._lock(key):
                status = await self._status(key)
                if status is None or status.shown_version >= status.version:
                    return
                is_shown = await self._edit_or_repost(key, status)
        if is_shown or status.is_final:
            await self._subject.record_shown(key, status.version)
        if status.is_final:
            self._messages_below.pop(key, None)

    async def _edit_or_repost(self, key: int, status: LiveStatus) -> bool:
        """Edit a message such as a scoreboard, or repost it if chat buried it or the edit fails.

        Return False if it is not yet to be posted, if Discord refuses both for good, or if a person
        has yet to be notified.
        """
        if status.message_id is None:
            return status.must_repost and await self._repost(key, status)
        if status.is_final:
            return await self._edit(key, status)
        if status.must_repost or self.is_buried(key):
            if await self._repost(key, status):
                return True
            return await self._edit(key, status) and status.ping_person is None
        return await self._edit(key, status) or await self._repost(key, status)

    async def _edit(self, key: int, status: LiveStatus) -> bool:
        """Edit a message such as a scoreboard in place. Return False if Discord refuses."""
        screen = await self._subject.draw(key, with_picture=False)
        try:
            await self._sender.edit(status.post.place, status.message_id or 0, screen)
        except Exception as error:
            can_repost_instead = is_unexplained_refusal(error) and not status.is_final
            if isinstance(error, RefusedError) or can_repost_instead:
                return False
            raise
        return True

    async def _repost(self, key: int, status: LiveStatus) -> bool:
        """Post a new copy of a message such as a scoreboard. Return False if Discord refuses."""
        self._just_reposted[key] = True
        try:
            await self._post(key, status, ping_role=None)
        except RefusedError:
            return False
        return True

    async def _post(self, key: int, status: LiveStatus, ping_role: int | None) -> None:
        """Send a new copy of a message such as a scoreboard, and make it the one to keep edited.

        `ping_role` is the id of a role that it notifies, if any.
        """
        screen = await self._subject.draw(key, with_picture=True)
        message_id = await self._posts.send(status.post, screen, ping_role, status.ping_person)
        await self._adopt(key, status, message_id)

    async def _status(self, key: int) -> LiveStatus | None:
        """Read the stored id and versions of a message such as a scoreboard, or None if deleted.

        If a copy was posted and never recorded, that first becomes the one to edit.
        """
        status = await self._subject.status(key)
        if status and (message_id := await self._posts.find(status.post)):
            await self._adopt(key, status, message_id)
            return await self._subject.status(key)
        return status

    async def _adopt(self, key: int, status: LiveStatus, message_id: int) -> None:
        """Make a message the copy that is kept up to date, and delete the copy that it replaces."""
        self._posts.exists(status.post, message_id)
        # The old one goes first: once the new one is recorded, nothing remembers it.
        if status.message_id and status.message_id != message_id:
            await self._sender.delete(status.post.place, status.message_id)
        self._messages_below.pop(key, None)
        await self._subject.record_message(key, message_id, status.version)
        self._posts.recorded(status.post)

    def _lock(self, key: int) -> asyncio.Lock:
        """Return the lock that is held while a message such as a scoreboard is posted or edited."""
        return self._locks.setdefault(key, asyncio.Lock())
