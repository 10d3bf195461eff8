"""Leaderboards and a player's stats, in the server's own time zone."""

from dataclasses import dataclass
from datetime import date

from bot.bee.rules.periods import Period, period_start, streaks
from bot.bee.store import standing
from bot.bee.store.standing import Leader
from bot.core.database import Database
from bot.core.times import local_day
from bot.servers import store as servers

RECENT_GAMES = 10


@dataclass(frozen=True)
class Leaderboard:
    """Everybody who scored in a period, highest first."""

    period: Period
    timezone: str
    leaders: list[Leader]


@dataclass(frozen=True)
class Stats:
    """One player's record in one server."""

    games: int
    points: int
    words: int
    pangrams: int
    best_word: str | None
    rarest_word: str | None
    streak: int
    longest_streak: int
    recent: list[tuple[date, int]]


async def leaderboard(db: Database, server_id: int, period: Period, now: int) -> Leaderboard:
    """A server's leaderboard for the current week or month, or for all time."""
    timezone = (await servers.get(db.reader, server_id)).timezone
    leaders = await standing.leaders(db.reader, server_id, period_start(period, now, timezone))
    return Leaderboard(period, timezone, leaders)


async def stats(db: Database, server_id: int, player_id: int, now: int) -> Stats:
    """A player's record. A streak is consecutive days with a find."""
    timezone = (await servers.get(db.reader, server_id)).timezone
    whose = (db.reader, server_id, player_id)
    return Stats(
        *await standing.totals(*whose),
        *await standing.finest_words(*whose),
        *streaks(await standing.days_played(*whose), local_day(now, timezone)),
        await standing.recent_games(*whose, RECENT_GAMES),
    )
