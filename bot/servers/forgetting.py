"""Forgetting a player who asks, and a server that the bot has left."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.core.database import Database, Sql
from bot.core.timer import Timer
from bot.core.times import DAY
from bot.servers import store

log = logging.getLogger(__name__)
Erase = Callable[[Sql, int], Awaitable[None]]

KEPT_AFTER_LEAVING = 30 * DAY
SCRUB = "empty the database's log"


@dataclass(frozen=True)
class Hook:
    """How one feature deletes its data. `afterwards` runs once the deletion is on the disk."""

    erase_player: Erase
    erase_server: Erase | None = None
    afterwards: Callable[[], Awaitable[None]] | None = None


class Forgetting:
    """Runs every feature's hook in one transaction."""

    def __init__(self, db: Database, timer: Timer) -> None:
        self._db, self._timer = db, timer
        self._hooks: list[Hook] = []
        timer.register(SCRUB, lambda _: db.scrub())

    def register(self, hook: Hook) -> None:
        """Add a feature's hook."""
        self._hooks.append(hook)

    async def forget_player(self, player_id: int) -> None:
        """Delete a player everywhere."""
        async with self._db.writing() as sql:
            await self._erase_server(sql, player_id)  # their DM
            for hook in self._hooks:
                await hook.erase_player(sql, player_id)
        await self._afterwards()

    async def sweep(self, is_member: Callable[[int], bool | None], now: int) -> None:
        """Start or stop each server's 30 days, and delete those whose time is up.

        `is_member` gives None for a server that this process can't tell about.
        """
        left = await store.departures(self._db.reader)
        back = [id_ for id_, at in left.items() if at is not None and is_member(id_)]
        away = {id_: at for id_, at in left.items() if is_member(id_) is False}
        gone = [id_ for id_, at in away.items() if at is None]
        if back or gone:
            async with self._db.writing() as sql:
                await store.set_left(sql, back, None)
                await store.set_left(sql, gone, now)
        expired = [id_ for id_, at in away.items() if at and now - at >= KEPT_AFTER_LEAVING]
        for server_id in expired:
            async with self._db.writing() as sql:
                await self._erase_server(sql, server_id)
            log.info("Deleted the data of server %d, 30 days after leaving it", server_id)
        if expired:
            await self._afterwards()

    async def _erase_server(self, sql: Sql, server_id: int) -> None:
        for hook in self._hooks:
            if hook.erase_server:
                await hook.erase_server(sql, server_id)
        await store.erase(sql, server_id)

    async def _afterwards(self) -> None:
        for hook in self._hooks:
            if hook.afterwards:
                await hook.afterwards()
        await self._timer.run_or_log(SCRUB, 0)  # if a backup is reading the log, it tries again
