"""Turn one day's game into the next. A server has one daily a date, stored before it is posted."""

import asyncio
from dataclasses import dataclass
from datetime import date

from bot.bee.games import Games
from bot.bee.rules import dealing
from bot.bee.rules.house import NO_CHANGES, HouseWords
from bot.bee.rules.model import Difficulty, Ending, Game, Puzzle
from bot.bee.rules.schedule import Schedule, due_day
from bot.bee.schedules import plan
from bot.bee.store import games as stored
from bot.bee.store import puzzles, schedules, settings
from bot.bee.store.games import NewGame
from bot.core.database import Database
from bot.solver import Lexicon


@dataclass(frozen=True)
class Rollover:
    """The games that made way, the one that started, and when the next is due."""

    ended: list[Game]
    started: Game | None
    next_at: int


async def roll_over(
    games: Games, schedule: Schedule, hosts_words: HouseWords, last_message_id: int, now: int
) -> Rollover:
    """In one transaction: end the games in the way, start today's if it is due, plan the next."""
    db, day = games.db, due_day(schedule, now)
    new = await _new_game(db, schedule, day, hosts_words, last_message_id) if day else None
    ended, started = [], None
    async with db.writing() as sql:
        if await schedules.get(sql, schedule.server_id) != schedule:
            return Rollover([], None, now)  # a moderator has just changed it, so look again
        if new and day and day not in await stored.daily_dates(sql, schedule.server_id, day):
            # Yesterday's daily, wherever it is, and any game in today's channel.
            for game in await stored.running(sql, schedule.server_id):
                if game.day or game.channel_id == schedule.channel_id:
                    await stored.end(sql, game.id, Ending.NEW_DAILY, now)
                    ended.append(game)
            started = await stored.create(sql, new, now)
        planned = await plan(sql, schedule, now)
    for game in ended:
        games.update_copy(game, ending=Ending.NEW_DAILY, ended_at=now)
    return Rollover(ended, started and games.track(started), planned.next_at)


async def _new_game(
    db: Database, schedule: Schedule, day: date, hosts_words: HouseWords, last_message_id: int
) -> NewGame:
    defaults = await settings.get(db.reader, schedule.server_id)
    difficulty = schedule.difficulty or defaults.difficulty
    servers_words = NO_CHANGES.under(await settings.words(db.reader, schedule.server_id))
    return NewGame(
        schedule.server_id,
        schedule.channel_id,
        servers_words.applied_to(await _puzzle_of_day(db, difficulty, day, hosts_words)),
        schedule.mode or defaults.mode,
        difficulty,
        day=day,
        role_id=schedule.role_id,
        after_id=last_message_id,
    )


async def _puzzle_of_day(
    db: Database, difficulty: Difficulty, day: date, hosts_words: HouseWords
) -> Puzzle:
    """The first server to need it fixes it for all."""
    chosen, words = await puzzles.of_day(db.reader, difficulty, day), Lexicon.standard()
    if isinstance(chosen, Puzzle):
        return chosen
    if chosen:
        puzzle = dealing.with_a_pangram(words, dealing.freeze(words, chosen, hosts_words))
    else:
        used = await puzzles.used_for_dailies(db.reader, difficulty)
        puzzle = await asyncio.to_thread(dealing.daily, words, difficulty, day, used, hosts_words)
    async with db.writing() as sql:
        return await puzzles.set_for_day(sql, difficulty, day, puzzle)
