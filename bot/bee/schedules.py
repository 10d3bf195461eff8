"""Each server's schedule for its daily puzzle, with the timer kept in step."""

from dataclasses import replace
from datetime import timedelta

from bot.bee.rules.schedule import Schedule, next_post, replan_from
from bot.bee.store import games, schedules
from bot.core.database import Database, Sql
from bot.core.timer import Timer
from bot.core.times import SECOND, local_day
from bot.servers import store as servers

#: The timer's job that posts a server's daily puzzle.
DAILY = "post the daily of server"


class Schedules:
    """Starts, changes, pauses and stops schedules."""

    def __init__(self, db: Database, timer: Timer) -> None:
        self._db, self._timer = db, timer

    async def get(self, server_id: int) -> Schedule | None:
        """A server's schedule, if it has one."""
        return await schedules.get(self._db.reader, server_id)

    async def upcoming(self) -> list[tuple[int, int]]:
        """Each running schedule's server and next posting time, soonest first."""
        return await schedules.upcoming(self._db.reader)

    async def set(self, schedule: Schedule, now: int) -> Schedule:
        """Start, change or resume a schedule. Its time zone becomes the server's."""
        async with self._db.writing() as sql:
            await servers.set_timezone(sql, schedule.server_id, schedule.timezone)
            old = await schedules.get(sql, schedule.server_id)
            planned = await plan(sql, schedule, replan_from(old, now))
        self.wake_for(planned.server_id, planned.next_at, now)
        return planned

    async def set_timezone(self, server_id: int, timezone: str, now: int) -> None:
        """Change a server's time zone, and with it the time of its next post."""
        async with self._db.writing() as sql:
            await servers.set_timezone(sql, server_id, timezone)
            if schedule := await schedules.get(sql, server_id):
                await plan(sql, schedule, replan_from(schedule, now))
        self._timer.set(DAILY, server_id)

    async def turn_off(self, server_id: int) -> None:
        """Stop posting. A running game goes on."""
        async with self._db.writing() as sql:
            await schedules.delete(sql, server_id)

    async def pause(self, server_id: int, channel_id: int, reason: str) -> bool:
        """Pause the schedule that posts in a channel, and say whether there was one running."""
        async with self._db.writing() as sql:
            schedule = await schedules.get(sql, server_id)
            if schedule is None or schedule.channel_id != channel_id or schedule.paused:
                return False
            await schedules.save(sql, replace(schedule, paused=reason))
        return True

    def wake_for(self, server_id: int, next_at: int, now: int) -> None:
        """Set the timer for a server's next post."""
        self._timer.set(DAILY, server_id, (next_at - now) / SECOND)


async def plan(sql: Sql, schedule: Schedule, since: int) -> Schedule:
    """Store a schedule with its first posting time from a moment on."""
    yesterday = local_day(since, schedule.timezone) - timedelta(days=1)
    posted = await games.daily_dates(sql, schedule.server_id, yesterday)
    planned = replace(schedule, next_at=next_post(schedule.at, schedule.timezone, since, posted))
    await schedules.save(sql, planned)
    return planned
