"""Each server's schedule for its daily puzzle, with the timer kept in step."""

from dataclasses import replace
from datetime import timedelta

from bot.bee.rules.model import Mode
from bot.bee.rules.schedule import UNPLAYED, Schedule, next_post, replan_from
from bot.bee.store import dailies, games, schedules
from bot.core.database import Database, Sql
from bot.core.timer import Timer
from bot.core.times import SECOND, local_day
from bot.servers import store as servers
from bot.solver import InputError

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
        """Start, change or resume a schedule. Its time zone becomes the server's.

        Given no mode, a new one is solo, and an old one keeps its own.
        """
        async with self._db.writing() as sql:
            await servers.set_timezone(sql, schedule.server_id, schedule.timezone)
            old = await schedules.get(sql, schedule.server_id)
            mode = schedule.mode or (old.mode if old else Mode.SOLO)
            planned = await _replan(sql, old, replace(schedule, mode=mode, set_at=now), now)
        self.wake_for(planned.server_id, planned.next_at, now)
        return planned

    async def set_timezone(self, server_id: int, timezone: str, now: int) -> None:
        """Change a server's time zone, and with it the time of its next post."""
        async with self._db.writing() as sql:
            await servers.set_timezone(sql, server_id, timezone)
            if schedule := await schedules.get(sql, server_id):
                await _replan(sql, schedule, schedule, now)
        self._timer.set(DAILY, server_id)

    async def has_had_todays(self, schedule: Schedule, now: int) -> bool:
        """Whether a server has had a daily for today's date."""
        today = local_day(now, schedule.timezone)
        return today in await dailies.dates(self._db.reader, schedule.server_id, today)

    async def post_now(self, server_id: int, now: int, *, only_to_resume: bool = False) -> Schedule:
        """Have today's puzzle posted out of turn. That resumes a schedule which went unplayed."""
        async with self._db.writing() as sql:
            schedule = await schedules.get(sql, server_id)
            if schedule is None or schedule.paused not in (None, UNPLAYED):
                raise InputError("The daily is off. A moderator can start it with /settings daily.")
            if only_to_resume and not schedule.paused:
                raise InputError("The daily is running again already.")
            if await self.has_had_todays(schedule, now):
                raise InputError("Today's puzzle has been posted already.")
            await schedules.save(sql, replace(schedule, next_at=now, paused=None, set_at=now))
        self.wake_for(server_id, now, now)
        return schedule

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


async def _replan(sql: Sql, old: Schedule | None, new: Schedule, now: int) -> Schedule:
    running = await games.running(sql, new.server_id)
    is_playing = any(game.day or game.channel_id == new.channel_id for game in running)
    return await plan(sql, new, replan_from(old, now, is_playing=is_playing))


async def plan(sql: Sql, schedule: Schedule, since: int) -> Schedule:
    """Store a schedule with its first posting time from a moment on."""
    yesterday = local_day(since, schedule.timezone) - timedelta(days=1)
    posted = await dailies.dates(sql, schedule.server_id, yesterday)
    planned = replace(schedule, next_at=next_post(schedule.at, schedule.timezone, since, posted))
    await schedules.save(sql, planned)
    return planned
