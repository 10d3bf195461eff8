"""Daily puzzles: keep each server's schedule, and turn one day's game into the next."""

from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import date

from bot.bee.games import Games
from bot.bee.rules import dealing
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import Difficulty, Ending, Game, Puzzle
from bot.bee.rules.schedule import Schedule, due_day, next_post, replan_from
from bot.bee.store import games, schedules
from bot.bee.store.games import NewGame
from bot.core.database import Sql
from bot.core.limits import Workers
from bot.servers import store as servers
from bot.solver import Lexicon


class Dailies:
    """Schedules. A day's game is stored before it is posted, and a server has one a date."""

    def __init__(self, running: Games, workers: Workers) -> None:
        self._games, self._db, self._workers = running, running.db, workers

    async def get(self, server_id: int) -> Schedule | None:
        """A server's schedule, if it has one."""
        return await schedules.get(self._db.reader, server_id)

    async def upcoming(self) -> list[tuple[int, int]]:
        """Each running schedule's server and next posting time, soonest first."""
        return await schedules.upcoming(self._db.reader)

    async def set(self, schedule: Schedule, now: int) -> Schedule:
        """Start, change or resume a schedule. Its time zone becomes the server's."""
        async with self._db.writing() as sql:
            await _set_zone(sql, schedule.server_id, schedule.timezone)
            old = await schedules.get(sql, schedule.server_id)
            return await _plan(sql, schedule, replan_from(old, now))

    async def set_zone(self, server_id: int, timezone: str, now: int) -> None:
        """Change a server's time zone, and with it the time of its next post."""
        async with self._db.writing() as sql:
            await _set_zone(sql, server_id, timezone)
            if schedule := await schedules.get(sql, server_id):
                await _plan(sql, schedule, replan_from(schedule, now))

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

    async def roll_over(self, schedule: Schedule, now: int) -> None:
        """In one transaction: end the games in the way, start today's, and plan the next."""
        day = due_day(schedule, now)
        new = await self._new_game(schedule, day) if day else None
        async with AsyncExitStack() as locks:
            channels = {game.channel_id for game in self.in_the_way(schedule)}
            for channel_id in sorted(channels | {schedule.channel_id}):
                await locks.enter_async_context(self._games.lock(channel_id))
            old = self.in_the_way(schedule) if new else []
            async with self._db.writing() as sql:
                if await schedules.get(sql, schedule.server_id) != schedule:
                    return  # a moderator has just changed it
                for game in old:
                    await games.end(sql, game.id, Ending.NEW_DAILY, now)
                started = await games.create(sql, new, now) if new else None
                await _plan(sql, schedule, now)
            for game in old:
                self._games.ended(game, Ending.NEW_DAILY)
            if started:
                self._games.track(started)

    def in_the_way(self, schedule: Schedule) -> list[Game]:
        """Yesterday's daily, wherever it is, and any game in today's channel."""
        return [
            game
            for game in self._games.open_games(schedule.server_id)
            if not game.ending and (game.day or game.channel_id == schedule.channel_id)
        ]

    async def _new_game(self, schedule: Schedule, day: date) -> NewGame:
        server = await servers.get(self._db.reader, schedule.server_id)
        house = NO_CHANGES.under(await servers.words(self._db.reader, server.id))
        difficulty = schedule.difficulty or server.difficulty
        puzzle = house.applied_to(await self._puzzle(difficulty, day))
        mode = schedule.mode or server.mode
        return NewGame(server.id, schedule.channel_id, puzzle, mode, difficulty, day=day)

    async def _puzzle(self, difficulty: Difficulty, day: date) -> Puzzle:
        words = Lexicon.standard()
        honeycomb = await schedules.honeycomb_of(self._db.reader, difficulty, day)
        if honeycomb is None:
            used = await schedules.used_honeycombs(self._db.reader, difficulty)
            dealt = await self._workers.quick(
                lambda: dealing.daily(words, difficulty, day, used, NO_CHANGES).honeycomb
            )
            async with self._db.writing() as sql:
                honeycomb = await schedules.fix_honeycomb(sql, difficulty, day, dealt)
        return await self._workers.quick(lambda: dealing.freeze(words, honeycomb))


async def _set_zone(sql: Sql, server_id: int, timezone: str) -> None:
    await servers.save(sql, replace(await servers.get(sql, server_id), timezone=timezone))


async def _plan(sql: Sql, schedule: Schedule, now: int) -> Schedule:
    last_day = await games.last_daily(sql, schedule.server_id)
    planned = replace(schedule, next_at=next_post(schedule.at, schedule.timezone, now, last_day))
    await schedules.save(sql, planned)
    return planned
