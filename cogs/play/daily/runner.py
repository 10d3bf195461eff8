"""Deal each server's position when it is first wanted, post it with the Bee, and reveal it.

One job does what a server is owed. It works that out from the database, so it is harmless to run at
any time: at each connection, every hour, when the Bee or its schedule changes, and at the closing.
"""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from random import SystemRandom
from weakref import WeakValueDictionary

from discord.ext import commands

from bot.bee.dailies import latest_posted
from bot.bee.rules.schedule import PostedDaily
from bot.bee.schedules import Schedules
from bot.core.database import Database
from bot.core.timer import Timer
from bot.core.times import HOUR, SECOND
from bot.play.daily.days import PositionDay, ServerClock, next_day
from bot.play.daily.dealing import deal_from_seed
from bot.play.daily.model import DailyPosition, PositionMessage
from bot.play.daily.positions import DailyPositions
from bot.servers.options import server_settings
from cogs.channels.live import LiveMessages
from cogs.channels.membership import Membership
from cogs.channels.posts import Posts
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.play.daily.message import post_of
from cogs.ui.clock import now
from cogs.ui.screen import Interaction
from cogs.ui.searches import Searches

_GAME = "wwf"
_PLAN, _ADVANCE = "check which positions are due", "do what is owed to the position of server"
#: When thousands are due, few of them wait for the worker and for Discord, where the Bees are.
_AT_ONCE = 2


@dataclass(eq=False)
class PositionRunner(commands.Cog):
    """Takes each server's daily position through its day."""

    db: Database
    positions: DailyPositions
    messages: LiveMessages
    posts: Posts
    sender: Sender
    searches: Searches
    membership: Membership
    timer: Timer

    def __post_init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.timer.register(_PLAN, lambda _: self.plan())
        self.timer.register(_ADVANCE, self._advance, at_once=_AT_ONCE)

    async def cog_load(self) -> None:
        """Recover, at start-up, the /puzzle positions that a restored backup lacks.

        Also note the messages that the last run may have posted without storing their ids.
        """
        await self.positions.put_back_lost(now())
        for position in await self.positions.unfinished():
            message = position.message
            if message and (message.id is None or position.is_stale):
                self.posts.may_exist(post_of(position, message))

    async def plan(self) -> None:
        """Start each server's pending /puzzle posts, edits and reveals, and repeat in an hour."""
        for server_id in await self.positions.servers_with_work():
            self.timer.set(_ADVANCE, server_id)
        self.timer.set(_PLAN, seconds=HOUR / SECOND)

    @commands.Cog.listener()
    async def on_membership_change(self) -> None:
        """Catch up on /puzzle posts, edits and reveals, when a server may have become reachable."""
        self.timer.set(_PLAN)

    @commands.Cog.listener("on_schedule_change")
    @commands.Cog.listener("on_daily_posted")
    async def on_daily_change(self, server_id: int) -> None:
        """Follow a change to a server's hour or zone, or post the position after its new Bee."""
        self.timer.set(_ADVANCE, server_id)

    async def todays(self, server_id: int) -> DailyPosition:
        """Return a server's open /puzzle. If it has none, reveal the last and deal a new one."""
        async with self._lock(server_id):
            day = await self._current_day(server_id)
            position = await self._open(server_id, day, is_background=False)
        self.timer.set(_ADVANCE, server_id)
        return position

    async def show_as_answer(self, position: DailyPosition, interaction: Interaction) -> None:
        """Answer a deferred /puzzle with a position's public message, and delete its old copy."""
        async with self._lock(position.server_id):
            here = PositionMessage(position.server_id, interaction.channel_id or 0, interaction.id)
            await self._move(position, here)
            await self.messages.show_as_answer(position.id, interaction)

    async def refresh(self, position: DailyPosition) -> None:
        """Have a position's message redrawn, and so posted again if somebody has deleted it."""
        await self.positions.mark_stale(position.id)
        self.messages.update_now(position.id)

    async def reveal_if_due(self, server_id: int) -> None:
        """Reveal the answer of a server's /puzzle now if its day is over, ahead of the timer."""
        async with self._lock(server_id):
            await self.positions.follow_clock(server_id, await self._clock(server_id), now())
        self.timer.set(_ADVANCE, server_id)

    async def _advance(self, server_id: int) -> None:
        """Reveal, redraw or post a server's /puzzle as needed, and set a timer for its closing."""
        if not self.membership.can_reach(server_id):
            return
        async with self._lock(server_id):
            day = await self._current_day(server_id)
            await self._show_changes(server_id)
            await self._post_with_bee(server_id, day)
        latest = await self.positions.latest(server_id, now())
        if latest and not latest.is_revealed:
            self.timer.set(_ADVANCE, server_id, (latest.day.closes_at - now()) / SECOND)

    async def _show_changes(self, server_id: int) -> None:
        """Have each stale message of a server's positions edited."""
        for position in await self.positions.unfinished(server_id):
            if not position.is_stale:
                continue
            if position.message:
                self.messages.update_soon(position.id)
            else:
                await self.positions.mark_shown(position.id, position.version)

    async def _post_with_bee(self, server_id: int, day: PositionDay) -> None:
        """Post a day's position under that day's Bee, once, if the server has asked for that."""
        if not (await server_settings(self.db, server_id)).posts_position:
            return
        bee = await latest_posted(self.db, server_id)
        if bee is None or bee.day != day.date:
            return
        position = await self._open(server_id, day, is_background=True)
        if position.was_announced:
            return
        await self.messages.adopt_lost_copy(position.id)
        message = (await self.positions.of_day(server_id, day.date)).message
        if not _is_below(message, bee):
            below_bee = PositionMessage(server_id, bee.channel_id, bee.message_id, is_brief=True)
            await self._move(position, below_bee)
            try:
                await self.messages.post_first(position.id)
            except RefusedError:
                return  # the hourly plan tries again
        await self.positions.record_announced(position.id)

    async def _move(self, position: DailyPosition, to: PositionMessage) -> None:
        """Store where a /puzzle's public message is to be posted next, and delete its old copy.

        If a message with the board is to go in the same channel, that copy stays until the new one
        is up.
        """
        await self.messages.adopt_lost_copy(position.id)
        old = (await self.positions.of_day(position.server_id, position.day.date)).message
        if old and old.channel_id == to.channel_id and not to.is_brief:
            to = replace(to, id=old.id)
        elif old and old.id:
            await self.sender.delete(old, old.id)
        await self.positions.place(position.id, to)

    async def _current_day(self, server_id: int) -> PositionDay:
        """Reveal a server's position if it is due, and return the day that the server is now on."""
        clock, moment = await self._clock(server_id), now()
        await self.positions.follow_clock(server_id, clock, moment)
        latest = await self.positions.latest(server_id, moment)
        if latest and not latest.is_revealed:
            return latest.day
        return next_day(clock, latest.day if latest else None, moment)

    async def _open(
        self, server_id: int, day: PositionDay, *, is_background: bool
    ) -> DailyPosition:
        """Return a server's position for a day, which is dealt in the worker if it has none.

        A deal that no player is waiting for goes in the background, behind people's searches.
        """
        latest = await self.positions.latest(server_id, now())
        if latest and latest.day.date == day.date:
            return latest
        seed = SystemRandom().getrandbits(128)
        recent = await self.positions.recent_answers(server_id)
        job = partial(deal_from_seed, game=_GAME, seed=seed, recent=recent)
        deal = await self.searches.for_bot(_GAME, job, is_background=is_background)
        return await self.positions.open(server_id, day, deal, now())

    async def _clock(self, server_id: int) -> ServerClock:
        """Read a server's time zone, the hour when its /puzzle changes, and its last Bee's date."""
        schedule = await Schedules(self.db).get(server_id)
        if schedule is None:
            return ServerClock((await server_settings(self.db, server_id)).timezone)
        bee = await latest_posted(self.db, server_id)
        return ServerClock(schedule.timezone, schedule.at, bee.day if bee else None)

    def _lock(self, server_id: int) -> asyncio.Lock:
        """Return the lock that is held while a server's position is dealt, revealed or posted."""
        return self._locks.setdefault(server_id, asyncio.Lock())


def _is_below(message: PositionMessage | None, bee: PostedDaily) -> bool:
    """Say whether a position's message is up already in a daily Bee's channel, after that Bee."""
    if message is None or message.id is None:
        return False
    return message.channel_id == bee.channel_id and message.id > bee.message_id
