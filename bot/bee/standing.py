"""Leaderboards and a player's stats, in the server's own time zone."""

from dataclasses import dataclass
from datetime import date, time

from bot.bee.rules.model import Game
from bot.bee.rules.periods import Period, closes_week, first_day, group_streak, streaks
from bot.bee.rules.progress import placed
from bot.bee.rules.ranks import rank_of
from bot.bee.store import dailies, standing
from bot.bee.store.standing import Leader, Totals
from bot.core.database import Database
from bot.core.times import instant, local_day
from bot.servers import store as servers
from bot.solver.hive.honeycomb import word_points

RECENT_GAMES = 10


@dataclass(frozen=True)
class Leaderboard:
    """Everybody who scored in a period, each with their place."""

    period: Period
    daily_only: bool
    timezone: str
    leaders: list[tuple[int, Leader]]


@dataclass(frozen=True)
class Stats:
    """One player's record in one server."""

    totals: Totals
    best_word: str | None
    rarest_word: str | None
    streak: int
    longest_streak: int
    recent: list[tuple[date, int]]
    #: The level of the rank that they reached in each daily that they played.
    levels: dict[date, int]
    today: date


@dataclass(frozen=True)
class GroupRecord:
    """A server's record as a daily closes. `week` is empty unless the week closes with it."""

    streak: int
    week: list[tuple[int, Leader]]


async def leaderboard(
    db: Database, server_id: int, period: Period, now: int, *, daily_only: bool = False
) -> Leaderboard:
    """The current week's or month's, or that of all time. A daily counts on its own date."""
    zone = (await servers.get(db.reader, server_id)).timezone
    days = (first_day(period, local_day(now, zone)), date.max)
    return Leaderboard(
        period, daily_only, zone, await _leaders(db, server_id, days, zone, daily_only)
    )


async def group_record(db: Database, game: Game, day: date) -> GroupRecord:
    """What to say of a server when its daily for a date has ended."""
    zone = (await servers.get(db.reader, game.server_id)).timezone
    streak = group_streak(await dailies.played(db.reader, game.server_id, day))
    later = await dailies.dates(db.reader, game.server_id, day)
    if not closes_week(day, local_day(game.ended_at or 0, zone), later):
        return GroupRecord(streak, [])
    days = (first_day(Period.WEEK, day), day)
    return GroupRecord(streak, await _leaders(db, game.server_id, days, zone, daily_only=True))


async def stats(db: Database, server_id: int, player_id: int, now: int) -> Stats:
    """A player's record. A streak is consecutive days with a find."""
    today = local_day(now, (await servers.get(db.reader, server_id)).timezone)
    whose, levels = (db.reader, server_id, player_id), dict[date, int]()
    for day, points, answers in await standing.dailies(*whose):
        level = rank_of(points, sum(map(word_points, answers))).level
        levels[day] = max(level, levels.get(day, 0))
    return Stats(
        await standing.totals(*whose),
        *await standing.finest_words(*whose),
        *streaks(await standing.days_played(*whose), today),
        await standing.recent_games(*whose, RECENT_GAMES),
        levels,
        today,
    )


async def _leaders(
    db: Database, server_id: int, days: tuple[date, date], zone: str, daily_only: bool
) -> list[tuple[int, Leader]]:
    since = instant(days[0], time(), zone)
    leaders = await standing.leaders(db.reader, server_id, days, since, daily_only=daily_only)
    return placed(leaders, lambda leader: (leader.points, leader.bonus))
