"""Leaderboards and a player's stats, in the server's own time zone."""

from dataclasses import dataclass
from datetime import date, time

from bot.bee.rules.model import Game, Mode
from bot.bee.rules.periods import Period, closes_week, first_day, group_streak, streaks
from bot.bee.rules.progress import Leader, with_places
from bot.bee.rules.ranks import DayLevels, rank_of
from bot.bee.store import dailies, finds, standing
from bot.bee.store.standing import PlayersRecord, Totals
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
    """What /stats shows of one player."""

    totals: Totals
    best_word: str | None
    rarest_word: str | None
    streak: int
    longest_streak: int
    recent: list[tuple[date, int]]
    #: How far they came in each daily that they played.
    levels: dict[date, DayLevels]
    today: date


@dataclass(frozen=True)
class GroupRecord:
    """What the morning post says of a server as its daily closes."""

    streak: int
    #: The answers that only one player found, each with that player's name, the best first.
    lone_finds: list[tuple[str, str]]
    #: The week's standings, or nothing unless the week closes with this daily.
    week: list[tuple[int, Leader]]


async def leaderboard(
    db: Database, server_id: int, period: Period, now: int, *, daily_only: bool = False
) -> Leaderboard:
    """Rank a server's players for this week, this month or all time. A daily counts on its date."""
    zone = (await servers.get(db.reader, server_id)).timezone
    days = (first_day(period, local_day(now, zone)), date.max)
    leaders = await _leaders(db, server_id, days, zone, daily_only=daily_only)
    return Leaderboard(period, daily_only, zone, leaders)


async def group_record(db: Database, game: Game, day: date) -> GroupRecord:
    """Work out the group's figures for the message that ends a server's daily puzzle.

    They are its streak of played dailies, the words that only one player found, and, if this daily
    ends a week, that week's standings.
    """
    zone = (await servers.get(db.reader, game.server_id)).timezone
    streak = group_streak(await dailies.played(db.reader, game.server_id, day))
    lone = await finds.lone_finds(db.reader, game.id) if game.mode is Mode.SOLO else []
    later = await dailies.dates(db.reader, game.server_id, day)
    week = []
    if closes_week(day, local_day(game.ended_at or 0, zone), later):
        days = (first_day(Period.WEEK, day), day)
        week = await _leaders(db, game.server_id, days, zone, daily_only=True)
    return GroupRecord(streak, lone, week)


async def stats(db: Database, server_id: int, player_id: int, now: int) -> Stats:
    """Work out a player's stats in a server. In their own DM, they cover all of their servers."""
    today = local_day(now, (await servers.get(db.reader, server_id)).timezone)
    server_ids = [server_id]
    if server_id == player_id:
        server_ids = await finds.servers_of(db.reader, player_id)
    record = PlayersRecord(db.reader, server_ids, player_id)
    levels: dict[date, DayLevels] = {}
    for day, points, unaided, answers in await record.dailies():
        total = sum(map(word_points, answers))
        reached = DayLevels(rank_of(points, total).level, rank_of(unaided, total).level)
        levels[day] = max(reached, levels.get(day, reached))
    streak, longest_streak = streaks(await record.days_played(), today, await record.open_days())
    return Stats(
        totals=await record.totals(),
        best_word=await record.best_word(),
        rarest_word=await record.rarest_word(),
        streak=streak,
        longest_streak=longest_streak,
        recent=await record.recent_games(RECENT_GAMES),
        levels=levels,
        today=today,
    )


async def _leaders(
    db: Database, server_id: int, days: tuple[date, date], zone: str, *, daily_only: bool
) -> list[tuple[int, Leader]]:
    """Rank a server's players by points scored without clues, and return each with their place.

    Only ranked games count, from the first of `days` to the second, in the time zone `zone`.
    """
    since = instant(days[0], time(), zone)
    leaders = await standing.leaders(db.reader, server_id, days, since, daily_only=daily_only)
    return with_places(leaders)
