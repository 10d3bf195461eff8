"""The life of a server's daily position: it is opened, shown in a channel, and revealed.

Each position is also copied outside the database. A restored backup may lack today's, and the copy
is what keeps the server from being dealt and sent a second one.
"""

import asyncio
import json
from contextlib import suppress
from datetime import date

from bot.core.database import Database
from bot.core.times import DAY, local_day
from bot.play.daily.days import PositionDay, ServerClock, closing_time
from bot.play.daily.dealing import REMEMBERED_ANSWERS, Deal
from bot.play.daily.model import DailyPosition, PositionMessage
from bot.play.daily.store import positions as store
from bot.servers import store as servers
from bot.servers.announcements import Announcements
from bot.solver import InputError

_GONE = "That position is gone. Run /puzzle for today's."
#: In some time zone, a position with a date this long ago may still be open.
_LONGEST_OPEN = 2 * DAY


class DailyPositions:
    """Every server's positions. A change is only stored, and `cogs/play/daily` shows it."""

    def __init__(self, db: Database, copies: Announcements) -> None:
        self._db = db
        self._copies = copies

    async def get(self, position_id: int) -> DailyPosition | None:
        """Return the /puzzle position with an id, or None if it has been deleted."""
        return await store.get(self._db.reader, position_id)

    async def of_day(self, server_id: int, day: date) -> DailyPosition:
        """Return a server's position for a date, or raise InputError if it has none."""
        position = await store.of_day(self._db.reader, server_id, day)
        if position is None:
            raise InputError(_GONE)
        return position

    async def before(self, position: DailyPosition) -> DailyPosition | None:
        """Return the position that a server had before this one, if that has been revealed."""
        earlier = await store.before(self._db.reader, position.server_id, position.day.date)
        return earlier if earlier and earlier.is_revealed else None

    async def latest(self, server_id: int, now: int) -> DailyPosition | None:
        """Return a server's latest /puzzle position, open or not, or None if it has had none."""
        return await store.latest(self._db.reader, server_id, now)

    async def recent_answers(self, server_id: int) -> list[str]:
        """List the words of a server's latest /puzzle answers, which a new one must not repeat."""
        return await store.latest_answers(self._db.reader, server_id, REMEMBERED_ANSWERS)

    async def unfinished(self, server_id: int | None = None) -> list[DailyPosition]:
        """List the /puzzle positions whose answer is not out, or whose message needs an edit.

        With no `server_id`, those of every server are listed.
        """
        return await store.unfinished(self._db.reader, server_id)

    async def servers_with_work(self) -> list[int]:
        """List the servers with a /puzzle to reveal or redraw, or that post one with their Bee."""
        return await store.servers_with_work(self._db.reader)

    async def open(self, server_id: int, day: PositionDay, deal: Deal, now: int) -> DailyPosition:
        """Store a board and rack as a server's /puzzle for a day, unless it has one for that date.

        Return the position that the date then has.
        """
        async with self._db.writing() as sql:
            await servers.ensure(sql, server_id)
            await store.add(sql, server_id, day, deal, now)
        position = await self.of_day(server_id, day.date)
        await self._keep_copy(position.id)
        return position

    async def follow_clock(self, server_id: int, clock: ServerClock, now: int) -> None:
        """Reveal the answer of a server's /puzzle if its day is over.

        Otherwise move its closing time to match `clock`, whose zone or hour may have changed.
        """
        for position in await self.unfinished(server_id):
            if position.is_revealed:
                continue
            closes_at = closing_time(clock, position.day, now)
            if now < closes_at == position.day.closes_at:
                continue
            async with self._db.writing() as sql:
                if closes_at <= now:
                    await store.reveal(sql, position.id)
                else:
                    await store.set_closing(sql, position.id, closes_at)
            await self._keep_copy(position.id)

    async def place(self, position_id: int, message: PositionMessage) -> None:
        """Store where a position's public message is to go, and in which form."""
        async with self._db.writing() as sql:
            await store.set_message(sql, position_id, message)
        await self._keep_copy(position_id)

    async def record_message(self, position_id: int, message_id: int) -> None:
        """Store which Discord message is now a position's public one."""
        async with self._db.writing() as sql:
            await store.set_message_id(sql, position_id, message_id)
        await self._keep_copy(position_id)

    async def record_announced(self, position_id: int) -> None:
        """Store that a position has been posted with the daily Bee."""
        async with self._db.writing() as sql:
            await store.set_announced(sql, position_id)
        await self._keep_copy(position_id)

    async def mark_stale(self, position_id: int) -> None:
        """Store that a position's public message is out of date."""
        async with self._db.writing() as sql:
            await store.mark_stale(sql, position_id)

    async def mark_shown(self, position_id: int, version: int) -> None:
        """Store that a /puzzle position's public message shows its changes up to `version`."""
        async with self._db.writing() as sql:
            await store.mark_shown(sql, position_id, version)

    async def put_back_lost(self, now: int) -> None:
        """Store again each recent position that the database has lost, as it may in a restore."""
        texts = await asyncio.to_thread(self._copies.since, local_day(now - _LONGEST_OPEN, "UTC"))
        if not texts:
            return
        async with self._db.writing() as sql:
            for text in texts:
                with suppress(json.JSONDecodeError):  # a kill can leave a copy empty
                    copy = json.loads(text)
                    await servers.ensure(sql, copy["server_id"])
                    await store.put_back(sql, copy)

    async def _keep_copy(self, position_id: int) -> None:
        """Copy a /puzzle position to a file, so that it outlives a restore of the database."""
        if position := await self.get(position_id):
            copy = await store.lasting_copy(self._db.reader, position_id)
            self._copies.add(position.server_id, position.day.date, copy)
