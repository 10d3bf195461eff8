"""Messages that must appear once, even if the bot is killed just after sending one.

A nonce covers a repeat within minutes. After that, the message is looked for in the channel's
history, where the id of its first button gives it away.
"""

import logging
from typing import NamedTuple

import discord

from cogs.channels.places import Place
from cogs.channels.retrywindow import RetryWindow
from cogs.channels.sender import Sender
from cogs.ui.errors import DISCORD_ERRORS
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)


class Post(NamedTuple):
    """A message that is to appear once: where, with which first button, and after which message."""

    place: Place
    button_id: str
    after_id: int

    @property
    def key(self) -> tuple[int, str]:
        """The channel's id and the button's, which together tell this post from all others."""
        return self.place.channel_id, self.button_id


def first_button_id(message: discord.Message) -> str:
    """Return the custom id of a message's first control, or an empty string if it has none."""
    row = message.components[0] if message.components else None
    return (row.children[0].custom_id or "") if isinstance(row, discord.ActionRow) else ""


class Posts:
    """Keeps track of the posts that may be in a channel without being in the database."""

    def __init__(self, sender: Sender, retry_window: RetryWindow) -> None:
        self._sender = sender
        self._retry_window = retry_window
        #: Each with its message's id, once that is known.
        self._unrecorded: dict[tuple[int, str], int | None] = {}

    def may_exist(self, post: Post) -> None:
        """Note that a message may be in its channel unrecorded, so that `find` will look for it.

        That is so while it is being sent, and if an earlier process may have been sending it.
        """
        self._unrecorded[post.key] = None

    def exists(self, post: Post, message_id: int) -> None:
        """Note the id of a message that has been posted, and is not yet in the database."""
        self._unrecorded[post.key] = message_id

    def recorded(self, post: Post) -> None:
        """Note that a message's id is in the database, so nobody need search its channel for it."""
        self._unrecorded.pop(post.key, None)

    def is_unrecorded(self, post: Post) -> bool:
        """Say whether a post may be in its channel while the database does not know of it."""
        return post.key in self._unrecorded

    async def find(self, post: Post) -> int | None:
        """Return the id of a message that was posted and never recorded, if there is one.

        The channel's history is searched only if `may_exist` was called for the post.
        """
        if not self.is_unrecorded(post):
            return None
        if message_id := self._unrecorded[post.key]:
            return message_id
        try:
            async for message in self._sender.history(post.place, post.after_id):
                is_ours = message.author.id == self._sender.own_id
                if is_ours and first_button_id(message) == post.button_id:
                    self.exists(post, message.id)
                    break
        except DISCORD_ERRORS:
            if not self._retry_window.failed_for_too_long(post.place.channel_id):
                raise
            log.warning("Channel %d: gave up on looking for an earlier post", post.place.channel_id)
        else:
            self._retry_window.reset(post.place.channel_id)
        if self._unrecorded.get(post.key) is None:
            self.recorded(post)
        return self._unrecorded.get(post.key)

    async def send(
        self,
        post: Post,
        screen: Screen,
        ping_role: int | None = None,
        ping_person: int | None = None,
    ) -> int:
        """Send a message that must appear only once, and return its id.

        It counts as unrecorded until the caller has stored that id and called `recorded`.
        """
        self.may_exist(post)
        key = (post.button_id, post.after_id)
        message = await self._sender.send(
            post.place, screen, key=key, ping_role=ping_role, ping_person=ping_person
        )
        self.exists(post, message.id)
        return message.id
