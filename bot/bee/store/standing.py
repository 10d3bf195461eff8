"""Leaderboards, a player's record, and a server's history."""

from datetime import date
from typing import Any, NamedTuple

from bot.core.database import Sql
from bot.solver.words.lexicon import UNWELCOME_SIZE

_PLAYER = "FROM finds WHERE server_id = ? AND player_id = ?"
# Words are secret while a solo game runs, and blocked ones are never shown.
_SHOWABLE = f"""rarity != {UNWELCOME_SIZE}
    AND game_id NOT IN (SELECT id FROM games WHERE server_id = ? AND NOT revealed
                        AND ended_at IS NULL AND mode = 'solo')
    AND word NOT IN (SELECT word FROM house_words WHERE server_id = ? AND status = 'blocked')"""


class Leader(NamedTuple):
    """One row of a leaderboard."""

    player_id: int
    name: str
    points: int
    words: int


async def leaders(sql: Sql, server_id: int, since: int) -> list[Leader]:
    """Every player who has scored since a time, highest first."""
    rows = await sql.run(
        """SELECT player_id, name, points, words
           FROM (SELECT player_id, sum(points) AS points, count(*) AS words FROM finds
                 WHERE server_id = ? AND found_at >= ? GROUP BY player_id)
           JOIN players ON players.server_id = ? AND players.id = player_id
           ORDER BY points DESC, words DESC, name""",
        *(server_id, since, server_id),
    )
    return [Leader(*row) for row in rows]


async def totals(sql: Sql, server_id: int, player_id: int) -> tuple[int, int, int, int]:
    """A player's games, points, words and pangrams."""
    games, points, words, pangrams = await sql.one(
        f"SELECT count(DISTINCT game_id), total(points), count(*), total(pangram) {_PLAYER}",
        server_id,
        player_id,
    )
    return games, int(points), words, int(pangrams)


async def days_played(sql: Sql, server_id: int, player_id: int) -> list[date]:
    """The days on which a player found a word."""
    return list(
        map(
            date.fromordinal,
            await sql.column(f"SELECT DISTINCT day {_PLAYER}", server_id, player_id),
        )
    )


async def recent_games(
    sql: Sql, server_id: int, player_id: int, most: int
) -> list[tuple[date, int]]:
    """The day and a player's points for each of their latest games, oldest first."""
    rows = await sql.run(
        f"SELECT min(day), sum(points) {_PLAYER} GROUP BY game_id ORDER BY game_id DESC LIMIT ?",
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
                  iif(mode = 'solo' AND ended_at IS NULL, NULL, word) AS word, points, found_at
           FROM (SELECT * FROM games WHERE server_id = ? AND id > ? ORDER BY id LIMIT ?) AS game
           JOIN puzzles ON puzzles.id = puzzle_id
           LEFT JOIN finds ON game_id = game.id
           LEFT JOIN players ON players.server_id = game.server_id AND players.id = player_id
           ORDER BY game.id, number""",
        *(server_id, after_game, games),
    )
