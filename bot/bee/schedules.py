"""Starting, changing, pausing and stopping a server's schedule for its daily puzzle."""

from dataclasses import replace
from datetime import timedelta

from bot.bee.rules.model import Game, Mode
from bot.bee.rules.schedule import UNPLAYED, Schedule, ended_by_a_post, next_post, replan_from
from bot.bee.store import dailies, games, schedules
from bot.core.database import Database, Sql
from bot.core.times import local_day
from bot.servers import store as servers
from bot.solver import InputError


class Schedules:
    """Every server's schedule. A change is only stored, and `cogs/bee/daily` does the posting."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, server_id: int) -> Schedule | None:
        """Return where and when a server's daily puzzle is posted, or None if it is off."""
        return await schedules.get(self._db.reader, server_id)

    async def upcoming(self) -> list[tuple[int, int]]:
        """List (server id, next posting time) for each daily that is not paused, soonest first."""
        return await schedules.upcoming(self._db.reader)

    async def set(self, schedule: Schedule, now: int) -> Schedule:
        """Start, change or resume a server's daily, and return its schedule with the next time.

        Its time zone becomes the server's. An old schedule keeps the mode, difficulty and role that
        are not given, and a new one is solo unless it is given a mode.
        """
        async with self._db.writing() as sql:
            await servers.set_timezone(sql, schedule.server_id, schedule.timezone)
            old = await schedules.get(sql, schedule.server_id)
            kept = old or replace(schedule, mode=Mode.SOLO)
            new = replace(
                schedule,
                mode=schedule.mode or kept.mode,
                difficulty=schedule.difficulty or kept.difficulty,
                role_id=schedule.role_id or kept.role_id,
                set_at=now,
            )
            return await _replan(sql, old, new, now)

    async def clear_role(self, server_id: int) -> None:
        """Have a server's later dailies notify no role."""
        async with self._db.writing() as sql:
            if schedule := await schedules.get(sql, server_id):
                await schedules.save(sql, replace(schedule, role_id=None))

    async def games_in_the_way(self, server_id: int, now: int) -> list[Game]:
        """List the running games that would end if today's daily were posted at once."""
        schedule = await self.get(server_id)
        if schedule is None or await self.has_had_todays(schedule, now):
            return []
        return await _ended_by_a_post(self._db.reader, schedule)

    async def set_timezone(self, server_id: int, timezone: str, now: int) -> None:
        """Change a server's time zone, and with it the time of its next daily puzzle."""
        async with self._db.writing() as sql:
            await servers.set_timezone(sql, server_id, timezone)
            if schedule := await schedules.get(sql, server_id):
                await _replan(sql, schedule, schedule, now)

    async def has_had_todays(self, schedule: Schedule, now: int) -> bool:
        """Say whether a schedule's server has had a daily for today's date."""
        today = local_day(now, schedule.timezone)
        return today in await dailies.dates(self._db.reader, schedule.server_id, today)

    async def post_now(self, server_id: int, now: int, *, only_to_resume: bool = False) -> Schedule:
        """Make a server's daily puzzle for today due at once, or raise InputError if it can't be.

        That also resumes a schedule that paused because nobody played. With `only_to_resume`, any
        other schedule is refused. Return the schedule as it was before.
        """
        async with self._db.writing() as sql:
            schedule = await schedules.get(sql, server_id)
            if schedule is None or schedule.paused not in (None, UNPLAYED):
                raise InputError("The daily is off. A moderator can start it with /settings daily.")
            if only_to_resume and not schedule.paused:
                raise InputError("The daily is running again already.")
            if await self.has_had_todays(schedule, now):
                raise InputError("Today's puzzle has been posted already.")
            if only_to_resume and await _ended_by_a_post(sql, schedule):
                raise InputError(
                    "A game is running in the daily's channel, and today's puzzle would end it. "
                    "Press again when it is over."
                )
            await schedules.save(sql, replace(schedule, next_at=now, paused=None, set_at=now))
        return schedule

    async def turn_off(self, server_id: int) -> None:
        """Stop posting a server's daily puzzle, by deleting its schedule. A running one goes on."""
        async with self._db.writing() as sql:
            await schedules.delete(sql, server_id)

    async def pause(self, server_id: int, channel_id: int, reason: str) -> bool:
        """Pause the daily puzzle that is posted in a channel. Return False if none was active."""
        async with self._db.writing() as sql:
            schedule = await schedules.get(sql, server_id)
            if schedule is None or schedule.channel_id != channel_id or schedule.paused:
                return False
            await schedules.save(sql, replace(schedule, paused=reason))
        return True


async def closing_time(db: Database, game: Game) -> int | None:
    """Return when a running daily will be ended by the next, or None if no next one is planned.

    A game that is not a daily gives None too.
    """
    if not game.is_daily:
        return None
    schedule = await schedules.get(db.reader, game.server_id)
    return schedule.next_at if schedule and not schedule.paused else None


async def _ended_by_a_post(sql: Sql, schedule: Schedule) -> list[Game]:
    """Read the running games that posting a server's next daily would end."""
    return ended_by_a_post(schedule, await games.running(sql, schedule.server_id))


async def _replan(sql: Sql, old: Schedule | None, new: Schedule, now: int) -> Schedule:
    """Store a daily's changed schedule, and return it with its next posting time.

    If today's daily was still to come and its hour is now in the past, it is due at once, unless it
    would end a game.
    """
    is_playing = bool(await _ended_by_a_post(sql, new))
    return await plan_next_post(sql, new, replan_from(old, now, is_playing=is_playing))


async def plan_next_post(sql: Sql, schedule: Schedule, since: int) -> Schedule:
    """Store a daily's schedule with its first posting time from `since` on, and return it."""
    yesterday = local_day(since, schedule.timezone) - timedelta(days=1)
    posted = await dailies.dates(sql, schedule.server_id, yesterday)
    planned = replace(schedule, next_at=next_post(schedule.at, schedule.timezone, since, posted))
    await schedules.save(sql, planned)
    return planned
