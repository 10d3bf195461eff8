"""Leaderboards, a player's record, and a server's history."""

from datetime import date
from typing import Any, NamedTuple

from bot.core.database import Sql
from bot.solver.words.lexicon import UNWELCOME_SIZE

_PLAYER = "FROM finds WHERE server_id = ? AND player_id = ? AND NOT is_dropped"
# A replay begins with words that have been counted already.
_NO_REPLAY = """game_id NOT IN
    (SELECT id FROM games WHERE server_id = ? AND copied_day IS NOT NULL AND NOT ranked)"""
_SUMS = "sum(points * NOT is_bonus), sum(NOT is_bonus), sum(points * is_bonus)"
# Words are secret while a solo game runs, and blocked ones are never shown.
_SHOWABLE = f"""rarity != {UNWELCOME_SIZE}
    AND game_id NOT IN (SELECT id FROM games WHERE server_id = ? AND NOT revealed
                        AND ended_at IS NULL AND mode = 'solo')
    AND word NOT IN (SELECT word FROM house_words WHERE server_id = ? AND status = 'blocked')"""


class Leader(NamedTuple):
    """One row of a leaderboard. `points` and `words` are of answers, and `bonus` is points."""

    player_id: int
    name: str
    points: int
    words: int
    bonus: int


class Totals(NamedTuple):
    """What a player has made in all of their games, and how many of the points are ranked."""

    games: int
    points: int
    words: int
    bonus: int
    pangrams: int
    ranked_points: int


async def leaders(
    sql: Sql, server_id: int, days: tuple[date, date], since: int, *, daily_only: bool
) -> list[Leader]:
    """Everybody who scored in the dailies of some days, and in other ranked games since a time."""
    first, last = (day.isoformat() for day in days)
    rows = await sql.run(
        f"""SELECT players.id, name, sums.* FROM (
                SELECT {_SUMS}, player_id FROM finds
                WHERE server_id = ? AND found_at >= ? AND NOT is_dropped AND +game_id IN (
                    SELECT id FROM games WHERE server_id = ? AND ranked
                    AND coalesce(day BETWEEN ? AND ?, NOT ?))
                GROUP BY player_id) AS sums
            JOIN players ON players.server_id = ? AND players.id = player_id ORDER BY name""",
        *(server_id, since, server_id, first, last, daily_only, server_id),
    )
    return [Leader(*row[:-1]) for row in rows]


async def totals(sql: Sql, server_id: int, player_id: int) -> Totals:
    """A player's totals."""
    row = await sql.one(
        f"""SELECT count(DISTINCT game_id), {_SUMS}, sum(pangram AND NOT is_bonus),
                   sum(points * (NOT is_bonus AND game_id NOT IN (
                       SELECT id FROM games WHERE server_id = ? AND NOT ranked)))
            {_PLAYER} AND {_NO_REPLAY}""",
        *(server_id, server_id, player_id, server_id),
    )
    return Totals(*(figure or 0 for figure in row))


async def dailies(sql: Sql, server_id: int, player_id: int) -> list[tuple[date, int, set[str]]]:
    """Each daily that a player had a find in: its date, their seat's points, and its answers."""
    rows = await sql.run(
        f"""SELECT coalesce(day, copied_day), answers, dropped,
                   (SELECT total(points) FROM finds WHERE game_id = games.id
                    AND seat = iif(mode = 'solo', ?, 0) AND NOT is_bonus AND NOT is_dropped)
            FROM games JOIN puzzles ON puzzles.id = puzzle_id
            WHERE server_id = ? AND ranked AND coalesce(day, copied_day) IS NOT NULL
            AND EXISTS (SELECT 1 {_PLAYER} AND game_id = games.id)""",
        *(player_id, server_id, server_id, player_id),
    )
    return [
        (date.fromisoformat(day), int(points), set(answers.split()) - set(dropped.split()))
        for day, answers, dropped, points in rows
    ]


async def days_played(sql: Sql, server_id: int, player_id: int) -> list[date]:
    """The days on which a player found a word."""
    days = await sql.column(
        f"SELECT DISTINCT day {_PLAYER} AND {_NO_REPLAY}", server_id, player_id, server_id
    )
    return list(map(date.fromordinal, days))


async def recent_games(
    sql: Sql, server_id: int, player_id: int, most: int
) -> list[tuple[date, int]]:
    """The day and a player's points for each of their latest games, oldest first."""
    rows = await sql.run(
        f"""SELECT min(day), sum(points * NOT is_bonus) {_PLAYER}
            GROUP BY game_id ORDER BY game_id DESC LIMIT ?""",
        *(server_id, player_id, most),
    )
    return [(date.fromordinal(day), points) for day, points in reversed(rows)]


async def finest_words(sql: Sql, server_id: int, player_id: int) -> tuple[str | None, str | None]:
    """A player's highest-scoring word and their rarest, among those that may be shown."""
    found = []
    for order in ("points DESC, rarity DESC", "rarity DESC, points DESC"):
        row = await sql.one(
            f"SELECT word {_PLAYER} AND {_SHOWABLE} ORDER BY {order} LIMIT 1",
            *(server_id, player_id, server_id, server_id),
        )
        found.append(row[0] if row else None)
    return found[0], found[1]


async def history(sql: Sql, server_id: int, after_game: int, games: int) -> list[Any]:
    """A row for each find of the next few games, or one for a game without any."""
    return await sql.run(
        """SELECT game.id AS game, channel_id, puzzles.honeycomb, mode, difficulty, game.day,
                  started_at, ended_at, player_id, name,
                  iif(mode = 'solo' AND ended_at IS NULL, NULL, word) AS word, points, found_at,
                  ranked, CASE WHEN is_dropped THEN 'nothing' WHEN is_bonus THEN 'bonus'
                               WHEN word IS NOT NULL THEN 'answer' END AS counts_as
           FROM (SELECT * FROM games WHERE server_id = ? AND id > ? ORDER BY id LIMIT ?) AS game
           JOIN puzzles ON puzzles.id = puzzle_id
           LEFT JOIN finds ON game_id = game.id
           LEFT JOIN players ON players.server_id = game.server_id AND players.id = player_id
           ORDER BY game.id, number""",
        *(server_id, after_game, games),
    )
