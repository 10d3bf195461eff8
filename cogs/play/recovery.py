"""Wake the tables that may be owed something, whenever the bot may have missed it.

That is at each connection and every hour, when a channel is deleted or lets the bot back in, and
every few seconds if other processes share the database.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from discord.ext import commands

from bot.config import Settings
from bot.core.timer import Timer
from bot.core.times import HOUR, SECOND
from bot.play.store.messages import TableRef
from bot.play.tables import Tables
from cogs.channels.membership import Membership
from cogs.channels.places import Place
from cogs.channels.posts import Posts
from cogs.play.messages import post_of
from cogs.play.runner import TableRunner
from cogs.ui.clock import now

listener = commands.Cog.listener

_PLAN, _SYNC = "check the tile games", "look for other processes' changes to tile games"
_SYNC_SECONDS = 2


@dataclass(eq=False)
class TableRecovery(commands.Cog):
    """Finds this process's tables in the database, and hands them to the runner."""

    tables: Tables
    runner: TableRunner
    posts: Posts
    membership: Membership
    timer: Timer
    settings: Settings

    def __post_init__(self) -> None:
        self._stale_before: dict[TableRef, int] = {}
        self.timer.register(_PLAN, self._plan)
        self.timer.register(_SYNC, self._sync)

    async def cog_load(self) -> None:
        """Note, at start-up, the messages that the last run may have posted and not recorded."""
        for stale in await self.tables.stale(now()):
            if self.settings.runs(stale.server_id) and (table := await self.tables.get(stale.id)):
                for kind, message in table.messages.items():
                    if message.is_stale:
                        self.posts.may_exist(post_of(table, kind))
        if self.settings.share < 1:
            self.timer.set(_SYNC, seconds=_SYNC_SECONDS)

    async def show_changes(self) -> None:
        """Start to redraw the tile games whose messages have become outdated since last time."""
        stale = await self.tables.stale(now())
        news, self._stale_before = stale.items() - self._stale_before.items(), stale
        self._wake([table for table, _ in news])

    @listener()
    async def on_membership_change(self) -> None:
        """Check all tile games for overdue work, when a server may have become reachable."""
        self.timer.set(_PLAN)

    @listener()
    async def on_access_change(self, server_id: int) -> None:
        """Redraw a server's outdated tile games, when the bot may have been let into a channel."""
        stale = await self.tables.stale(now())
        self._wake([table for table in stale if table.server_id == server_id])

    @listener()
    async def on_channel_gone(self, place: Place) -> None:
        """Move the games of a deleted thread to its channel, and call off a deleted channel's."""
        for table_id in await self.tables.leave_channel(place.channel_id, now()):
            self.runner.wake(table_id)

    def _wake(self, tables: Iterable[TableRef]) -> None:
        """Start the pending work of those tile games whose servers this process can reach."""
        for table in tables:
            if self.membership.can_reach(table.server_id):
                self.runner.wake(table.id)

    async def _plan(self, _: int) -> None:
        """Start the work that is due in every tile game, and do so again in an hour.

        A game whose reminder or deadline is within two hours gets its timer too. Games that were
        called off over a day ago are deleted.
        """
        self._wake(await self.tables.needing_attention(now() + 2 * HOUR))
        self._wake(await self.tables.stale(now()))
        await self.tables.sweep(now())
        self.timer.set(_PLAN, seconds=HOUR / SECOND)

    async def _sync(self, _: int) -> None:
        """Redraw the tile games that the bot's other processes have changed, every few seconds."""
        self.timer.set(_SYNC, seconds=_SYNC_SECONDS)
        await self.show_changes()
