"""Everything that happens by the clock: timed rounds, daily puzzles, and deleting old servers.

Nothing is scheduled in memory. Each wake works out from the stored state what is due, so waking
twice, or late, or after a crash, does no harm.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.game.model import HOUR, SECOND, Ending, Game
from bot.play.privacy import sweep_servers
from cogs.live.scoreboards import is_owed
from cogs.ui.errors import logged
from cogs.ui.feature import now

if TYPE_CHECKING:
    from bot.client import Wordhive

log = logging.getLogger(__name__)

_FIRST_RETRY = 30 * SECOND
_DAILIES_AT_ONCE = 12


class Alarm:
    """One timer, set for the next thing that is due and never more than an hour away."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0
        self._retry_in = _FIRST_RETRY
        self._busy: set[str] = set()
        self._daily_slots = asyncio.Semaphore(_DAILIES_AT_ONCE)
        #: Shards that have listed their servers, so that a missing server has truly gone.
        self.ready_shards: set[int] = set()

    def wake_by(self, moment: int) -> None:
        """Make sure that the alarm rings no later than a time."""
        if not self._bot.stopping and (self._timer is None or moment < self._set_for):
            self.stop()
            self._set_for = moment
            self._timer = asyncio.get_running_loop().call_later(
                max(0, moment - now()) / SECOND, self.ring
            )

    async def look_after(self, server_id: int) -> None:
        """Ring in time for whatever one server has coming, or has missed."""
        for game in self._bot.games.open_games(server_id):
            if is_owed(game) or game.deadline:
                self.wake_by(0 if is_owed(game) else game.deadline or 0)
        if (schedule := await self._bot.dailies.get(server_id)) and not schedule.paused:
            self.wake_by(schedule.next_at)

    def retry(self) -> None:
        """Ring again after a failure, and later each time that failures go on."""
        self.wake_by(now() + self._retry_in)

    def ring(self) -> None:
        """Do what is due."""
        self.stop()
        self.wake_by(now() + HOUR)
        self._bot.spawn(self._look(), "check what is due")

    def stop(self) -> None:
        """Cancel the timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def _look(self) -> None:
        moment, jobs = now(), {"delete servers that I have left": self._sweep}
        for game in self._bot.games.open_games():
            if not self._reachable(game.server_id) and not (game.in_dm and 0 in self.ready_shards):
                continue
            if is_owed(game) or (game.deadline and game.deadline <= moment):
                jobs[f"settle game {game.id}"] = partial(self._settle, game)
            elif game.deadline:
                self.wake_by(game.deadline)
        for server_id, next_at in await self._bot.dailies.upcoming():
            if next_at > moment:
                self.wake_by(next_at)
                break
            if self._reachable(server_id):
                jobs[f"post the daily puzzle of server {server_id}"] = partial(
                    self._daily, server_id
                )
        done = await asyncio.gather(*(self._once(what, job) for what, job in jobs.items()))
        if all(done):
            self._retry_in = _FIRST_RETRY
        else:
            self.retry()
            self._retry_in = min(2 * self._retry_in, HOUR)

    async def _once(self, what: str, job: Callable[[], Coroutine[Any, Any, None]]) -> bool:
        """Run a job unless an earlier ring is still at it. One job's failure stops no other."""
        if what in self._busy:
            return True
        self._busy.add(what)
        try:
            return await logged(job(), what)
        finally:
            self._busy.discard(what)

    def _reachable(self, server_id: int) -> bool:
        guild = self._bot.get_guild(server_id)
        return guild is not None and not guild.unavailable

    async def _settle(self, game: Game) -> None:
        timed_out = game.deadline is not None and game.deadline <= now()
        if timed_out:
            await self._bot.intake.drain(game)
            await self._bot.games.end(game, Ending.TIME_UP, game.deadline or 0)
        await self._post_owed(game.server_id, background=not timed_out)

    async def _post_owed(self, server_id: int, *, background: bool) -> None:
        """Oldest first, so that yesterday's reveal comes before today's puzzle."""
        for game in self._bot.games.open_games(server_id):
            if is_owed(game):
                await self._bot.scoreboards.refresh(game, background=background, only_if_owed=True)

    async def _daily(self, server_id: int) -> None:
        bot = self._bot
        async with self._daily_slots:
            schedule = await bot.dailies.get(server_id)
            if bot.stopping or schedule is None or schedule.paused or schedule.next_at > now():
                return
            if bot.outlet.channel(schedule) is None:
                await bot.scoreboards.abandon(schedule, "the channel was deleted")
            elif not bot.outlet.can_post(schedule):
                await bot.scoreboards.pause_daily(schedule, "I may not post there")
            else:
                for game in bot.dailies.in_the_way(schedule):
                    await bot.intake.drain(game)
                await bot.dailies.roll_over(schedule, now())
                if planned := await bot.dailies.get(server_id):
                    self.wake_by(planned.next_at)
                await self._post_owed(server_id, background=True)

    async def _sweep(self) -> None:
        bot = self._bot
        deleted = await sweep_servers(
            bot.games,
            lambda server_id: bot.settings.shard_of(server_id) in self.ready_shards,
            lambda server_id: bot.get_guild(server_id) is not None,
            now(),
        )
        for server_id in deleted:
            log.info("Deleted the data of server %d, 30 days after leaving it", server_id)
