"""Everything that happens by the clock: timed rounds, daily puzzles, and deleting old servers.

Nothing is scheduled in memory. Each wake works out from the stored state what is due, so waking
twice, or late, or after a crash, does no harm.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any

import discord

from bot.bee.rules.model import HOUR, SECOND, Ending, Game
from bot.servers.forgetting import sweep_servers
from cogs.bee.scoreboards import is_owed
from cogs.ui.errors import logged
from cogs.ui.feature import now

if TYPE_CHECKING:
    from bot.client import Wordhive

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]

_FIRST_RETRY = 30 * SECOND
#: Yesterday's reveal, the last edit of its scoreboard, and today's puzzle.
_REQUESTS_A_DAILY = 3


class Alarm:
    """One timer, set for the next thing that is due and never more than an hour away."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0
        self._retry_in = _FIRST_RETRY
        self._failed = False
        self._busy: set[str] = set()
        #: Shards that have listed their servers, so that a missing server has truly gone.
        self.ready_shards: set[int] = set()
        #: Servers that removed the bot between two sessions. discord.py keeps them in its cache.
        self.departed: set[int] = set()

    def wake_by(self, moment: int) -> None:
        """Make sure that the alarm rings no later than a time."""
        if not self._bot.stopping and (self._timer is None or moment < self._set_for):
            self.stop()
            self._set_for = moment
            self._timer = asyncio.get_running_loop().call_later(
                max(0, moment - now()) / SECOND, self.ring
            )

    async def look_after(self, server_id: int) -> None:
        """Do what one server has missed, and ring in time for its daily puzzle."""
        for game in self._bot.games.open_games(server_id):
            self._look_at(game, now())
        if (schedule := await self._bot.dailies.get(server_id)) and not schedule.paused:
            self.wake_by(schedule.next_at)

    def retry(self) -> None:
        """Ring again after a failure, and later each time that failures go on."""
        self._failed = True
        self.wake_by(now() + self._retry_in)

    def ring(self) -> None:
        """Do what is due."""
        self.stop()
        self._retry_in = min(2 * self._retry_in, HOUR) if self._failed else _FIRST_RETRY
        self._failed = False
        self.wake_by(now() + HOUR)
        self._bot.spawn(self._look(), "check what is due")

    def stop(self) -> None:
        """Cancel the timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def _look(self) -> None:
        moment = now()
        self._start("delete servers that I have left", self._sweep, urgent=True)
        for game in self._bot.games.open_games():
            if self._reachable(game.server_id) or (game.in_dm and 0 in self.ready_shards):
                self._look_at(game, moment)
        for server_id, next_at in await self._bot.dailies.upcoming():
            if next_at > moment:
                self.wake_by(next_at)
                break
            if self._reachable(server_id):
                self._start(
                    f"post the daily of server {server_id}", partial(self._daily, server_id)
                )

    def _look_at(self, game: Game, moment: int) -> None:
        self._bot.intake.start_catching_up(game)
        self._bot.scoreboards.touch_if_failed(game)
        if is_owed(game):
            self._start(f"post for game {game.id}", partial(self._post_owed, game.server_id))
        if game.deadline and not game.ending:
            if game.deadline <= moment:
                self._start(f"end game {game.id}", partial(self._time_up, game), urgent=True)
            else:
                self.wake_by(game.deadline)

    def _start(self, what: str, job: Job, *, urgent: bool = False) -> None:
        """Start a job, unless an earlier ring has. One job's failure stops no other."""

        async def run() -> None:
            succeeded = await logged(job(), what)
            self._busy.discard(what)
            if not succeeded:
                self.retry()

        if what not in self._busy:
            self._busy.add(what)
            if urgent:
                self._bot.spawn(run(), what)
            else:
                self._bot.spawn_when_free(_REQUESTS_A_DAILY, run, what, bulk=True)

    def _membership(self, server_id: int) -> discord.Guild | None:
        """The server, if the bot is still in it. It may be in an outage."""
        return None if server_id in self.departed else self._bot.get_guild(server_id)

    def _reachable(self, server_id: int) -> bool:
        guild = self._membership(server_id)
        return guild is not None and not guild.unavailable

    async def _time_up(self, game: Game) -> None:
        await self._bot.intake.drain(game)
        await self._bot.games.end(game, Ending.TIME_UP, game.deadline or now())
        await self._post_owed(game.server_id)

    async def _post_owed(self, server_id: int) -> None:
        """Oldest first, so that yesterday's reveal comes before today's puzzle."""
        for game in self._bot.games.open_games(server_id):
            if is_owed(game):
                posting = self._bot.scoreboards.refresh(game, only_if_owed=True)
                # A failure asks for its own retry.
                await logged(posting, f"post for game {game.id}")

    async def _daily(self, server_id: int) -> None:
        bot = self._bot
        schedule = await bot.dailies.get(server_id)
        if bot.stopping or schedule is None or schedule.paused or schedule.next_at > now():
            return
        if not self._reachable(server_id):  # since it joined the line; its return will ring
            return
        bot.outlet.reconsider(server_id)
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
            await self._post_owed(server_id)

    async def _sweep(self) -> None:
        bot = self._bot
        deleted = await sweep_servers(
            bot.games,
            lambda server_id: bot.settings.shard_of(server_id) in self.ready_shards,
            lambda server_id: self._membership(server_id) is not None,
            now(),
        )
        for server_id in deleted:
            log.info("Deleted the data of server %d, 30 days after leaving it", server_id)
