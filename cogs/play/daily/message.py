"""A position's public message, drawn from the database."""

import asyncio
from dataclasses import dataclass

from bot.core.database import Database
from bot.play.daily.model import DailyPosition, PositionMessage
from bot.play.daily.positions import DailyPositions
from bot.play.daily.tries import entrants_of
from bot.solver import InputError
from cogs.channels.live import LiveStatus
from cogs.channels.posts import Post
from cogs.play.daily import public
from cogs.ui.screen import Screen


def post_of(position: DailyPosition, message: PositionMessage) -> Post:
    """Return how to recognize the next copy of a /puzzle's public message in its channel."""
    return Post(message, public.first_control_id(position), message.id or message.after_id)


@dataclass
class PositionSubject:
    """Reads, draws and records positions' public messages for LiveMessages. A key is their id."""

    db: Database
    positions: DailyPositions

    async def status(self, key: int) -> LiveStatus | None:
        """Read where a /puzzle's public message is, and whether it is out of date.

        `key` is the position's id. Return None if the message has no channel yet.
        """
        position = await self.positions.get(key)
        if position is None or position.message is None:
            return None
        return LiveStatus(
            post_of(position, position.message),
            position.message.id,
            position.version,
            position.shown_version,
            is_final=position.is_revealed,
        )

    async def draw(self, key: int, *, with_picture: bool) -> Screen:
        """Draw the public message of the /puzzle position whose id is `key`.

        Without `with_picture`, an edit keeps the old picture, unless the answer is out.
        """
        position = await self.positions.get(key)
        if position is None:
            raise InputError("That has just been deleted. Run the command again.")
        entrants = await entrants_of(self.db, position)
        if position.is_revealed:
            return await asyncio.to_thread(public.revealed, position, entrants)
        earlier = await self.positions.before(position)
        return await asyncio.to_thread(
            public.running, position, entrants, earlier, with_picture=with_picture
        )

    async def record_message(self, key: int, message_id: int, version: int) -> None:
        """Store which Discord message now shows the /puzzle position whose id is `key`."""
        await self.positions.record_message(key, message_id)

    async def record_stale(self, key: int) -> None:
        """Store that the public message of the /puzzle whose id is `key` is out of date."""
        await self.positions.mark_stale(key)

    async def record_shown(self, key: int, version: int) -> None:
        """Store that the message of the /puzzle whose id is `key` needs no edit up to `version`.

        It has been redrawn, or the bot has given up on it.
        """
        await self.positions.mark_shown(key, version)
