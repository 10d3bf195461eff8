"""Turn one day's game into the next. A server has one daily a date, stored before it is posted."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bot.bee import dms
from bot.bee.dms import Dm
from bot.bee.games import Games
from bot.bee.rules import dealing
from bot.bee.rules.house import NO_CHANGES, HouseWords
from bot.bee.rules.model import Difficulty, Ending, Game, Mode, Player, Puzzle
from bot.bee.rules.schedule import MOST_UNPLAYED, UNPLAYED, Schedule, due_day, read_day
from bot.bee.schedules import plan
from bot.bee.store import dailies, puzzles, schedules, settings, subscriptions
from bot.bee.store import games as stored
from bot.bee.store.games import NewGame
from bot.core.database import Database, Sql
from bot.core.times import local_day
from bot.servers import store as servers
from bot.solver import InputError, Lexicon


@dataclass(frozen=True)
class Rollover:
    """The games that made way, the one that started, the DMs it went to, and the next's time."""

    ended: list[Game]
    started: Game | None
    sent: list[Game]
    next_at: int


async def roll_over(
    games: Games, schedule: Schedule, hosts_words: HouseWords, last_message_id: int, now: int
) -> Rollover:
    """In one transaction: end the games in the way, start today's if it is due, plan the next."""
    db, day = games.db, due_day(schedule, now)
    new = await _new_game(db, schedule, day, hosts_words, last_message_id) if day else None
    ended, started, sent, ending = [], None, [], Ending.NEW_DAILY
    async with db.writing() as sql:
        if await schedules.get(sql, schedule.server_id) != schedule:
            return Rollover([], None, [], now)  # a moderator has just changed it, so look again
        if new and day and day not in await dailies.dates(sql, schedule.server_id, day):
            running = await stored.running(sql, schedule.server_id)
            ended = [game for game in running if game.day]
            if ended and await _is_unplayed(sql, schedule, day):
                schedule, ending = replace(schedule, paused=UNPLAYED), Ending.PAUSED
            else:
                ended = [g for g in running if g.day or g.channel_id == schedule.channel_id]
            for game in ended:
                await stored.end(sql, game.id, ending, now)
            if not schedule.paused:
                started = await stored.create(sql, new, now)
                sent = await _send_to_subscribers(games, sql, started, now)
        planned = await plan(sql, schedule, now)
    for game in ended:
        games.update_copy(game, ending=ending, ended_at=now)
    return Rollover(ended, started and games.track(started), sent, planned.next_at)


async def past_dailies(db: Database, server_id: int, player_id: int) -> dict[date, Game]:
    """The dailies that a player may replay, newest first."""
    return {
        game.day: game for game in await dailies.over(db.reader, server_id, player_id) if game.day
    }


async def past_daily(db: Database, server_id: int, player_id: int, text: str, now: int) -> Game:
    """The one of those that a text names."""
    if not (days := await past_dailies(db, server_id, player_id)):
        raise InputError(
            "No daily of yours is over yet. A moderator sets one with /settings daily."
        )
    today = local_day(now, (await servers.get(db.reader, days[max(days)].server_id)).timezone)
    return days[read_day(text, days, today)]


async def _is_unplayed(sql: Sql, schedule: Schedule, day: date) -> bool:
    latest = (await dailies.played(sql, schedule.server_id, day, schedule.set_at))[:MOST_UNPLAYED]
    return len(latest) == MOST_UNPLAYED and not any(has_find for _, has_find in latest)


async def _send_to_subscribers(games: Games, sql: Sql, daily: Game, now: int) -> list[Game]:
    sent = []
    if daily.mode is Mode.SOLO:
        for player_id, name, channel_id in await subscriptions.of_server(sql, daily.server_id):
            dm = Dm(Player(player_id, name), channel_id, daily.read_id)
            with suppress(InputError):  # one DM's trouble stops no daily
                sent.append(await dms.link(games, sql, daily, dm, now))
    return sent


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
