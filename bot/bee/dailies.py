"""Turn one day's game into the next. A server has one daily a date, stored before it is posted."""

import asyncio
from dataclasses import replace
from datetime import date

from bot.bee import phases
from bot.bee.games import Games
from bot.bee.house import House
from bot.bee.phases import Change, Site
from bot.bee.rules import dealing
from bot.bee.rules.model import Ending, Game, Venue
from bot.bee.rules.schedule import (
    MOST_UNPLAYED,
    UNPLAYED,
    PostedDaily,
    Schedule,
    due_day,
    ended_by_a_post,
    read_day,
)
from bot.bee.schedules import plan_next_post
from bot.bee.starting import deal_for_server
from bot.bee.store import dailies, finds, schedules, settings, subscriptions
from bot.bee.store import games as stored_games
from bot.bee.store.games import NewGame
from bot.core.database import Database, Sql
from bot.core.times import local_day
from bot.servers import store as servers
from bot.servers.announcements import Announcements
from bot.solver import InputError, Lexicon


async def roll_over(
    games: Games, announcements: Announcements, schedule: Schedule, last_message_id: int, now: int
) -> list[Venue]:
    """Start a server's daily puzzle if it is due, and store the time of the next one.

    The last daily and any other game in the channel are ended first, in the same transaction.
    `last_message_id` is the channel's newest message. Return the venues (each a game in one
    channel) that changed, so that the caller can post what they now need.
    """
    server_id, day = schedule.server_id, due_day(schedule, now)
    if day and day in await dailies.dates(games.db.reader, server_id, day):
        day = None
    announced = announcements.text(server_id, day) if day else None
    new = await _deal_daily(games, schedule, day, announced) if day else None
    async with games.changing() as change:
        if await schedules.get(change.sql, server_id) != schedule:
            return []  # a moderator changed it while the puzzle was being dealt
        if day:
            schedule = await _make_way(change, schedule, day, now)
        if new and day and not schedule.paused:
            if announced is not None:  # and then lost in a restore
                new = replace(new, role_id=None)
                await subscriptions.mark_sent(change.sql, server_id, day, None)
            await phases.start_game(change, new, Site(schedule.channel_id, last_message_id), now)
        await plan_next_post(change.sql, schedule, now)
    if new and day and not schedule.paused:
        announcements.add(server_id, day, new.puzzle.honeycomb)
    return change.venues


async def _make_way(change: Change, schedule: Schedule, day: date, now: int) -> Schedule:
    """End the last daily, and any other game in the schedule's channel. Return the schedule.

    If nobody has been playing, only the last daily ends, and the schedule comes back paused.
    """
    running = await stored_games.running(change.sql, schedule.server_id)
    old_dailies = [game for game in running if game.day]
    if old_dailies and await _has_gone_unplayed(change.sql, schedule, day):
        for game in old_dailies:
            await phases.end_game(change, game, Ending.PAUSED, now)
        return replace(schedule, paused=UNPLAYED)
    for game in ended_by_a_post(schedule, running):
        await phases.end_game(change, game, Ending.NEW_DAILY, now)
    return schedule


async def _has_gone_unplayed(sql: Sql, schedule: Schedule, day: date) -> bool:
    """Say whether nobody found a word in any of a schedule's last 14 daily puzzles."""
    latest = (await dailies.played(sql, schedule.server_id, day, schedule.set_at))[:MOST_UNPLAYED]
    return len(latest) == MOST_UNPLAYED and not any(has_find for _, has_find in latest)


async def _deal_daily(
    games: Games, schedule: Schedule, day: date, announced: str | None
) -> NewGame:
    """Choose the puzzle and the options of a server's daily for a date. Nothing is stored.

    `announced` has the letters if this daily was posted once and then lost in a restore. Without
    it, they are any that were chosen ahead for that date, or else random.
    """
    sql, server_id = games.db.reader, schedule.server_id
    defaults = await settings.get(sql, server_id)
    difficulty = schedule.difficulty or defaults.difficulty
    house = await House(games.db, games.hosts_words).words(server_id)
    if chosen := announced or await dailies.chosen_honeycomb(sql, server_id, day):
        puzzle = await asyncio.to_thread(dealing.from_honeycomb, Lexicon.standard(), chosen, house)
    else:
        puzzle = await deal_for_server(games.db, server_id, difficulty, house)
    mode = schedule.mode or defaults.mode
    return NewGame(
        server_id, schedule.channel_id, puzzle, mode, difficulty, day=day, role_id=schedule.role_id
    )


async def latest_posted(db: Database, server_id: int) -> PostedDaily | None:
    """Return the last daily whose scoreboard was posted in a server, if it has had one."""
    return await dailies.latest_posted(db.reader, server_id)


async def past_dailies(db: Database, server_id: int | None, player_id: int) -> dict[date, Game]:
    """Map dates to the dailies that a player may replay, newest first.

    They are those of one server, or with None those of every server that the player has played in.
    """
    server_ids = [server_id] if server_id else await finds.servers_of(db.reader, player_id)
    games = await dailies.revealed(db.reader, server_ids, player_id)
    return {game.day: game for game in games if game.day}


async def past_daily(
    db: Database, server_id: int | None, player_id: int, text: str, now: int
) -> Game:
    """Return the past daily that a player's text names, such as `yesterday` or `Jan 31`."""
    days = await past_dailies(db, server_id, player_id)
    if not days:
        raise InputError(
            "No daily of yours is over yet. A moderator sets one with /settings daily."
        )
    today = local_day(now, (await servers.get(db.reader, days[max(days)].server_id)).timezone)
    return days[read_day(text, days, today)]
