"""Leaderboards, a player's record, and a server's history."""

from typing import Any, NamedTuple

from bot.game.model import DAY
from bot.solver.lexicon import VULGAR_SIZE
from bot.store.database import Sql

_PLAYER = "FROM finds WHERE server_id = ? AND player_id = ?"
# Words are secret while a solo game runs, and blocked ones are never shown.
_SHOWABLE = f"""rarity < {VULGAR_SIZE}
    AND game_id NOT IN (SELECT id FROM games WHERE server_id = ? AND NOT revealed
                        AND ended_at IS NULL AND mode = 'solo')
    AND word NOT IN (SELECT word FROM house_words WHERE server_id = ? AND status = 'blocked')"""


class Leader(NamedTuple):
    """One row of a leaderboard."""

    player_id: int
    name: str
    points: int
    words: int


class GameRecord(NamedTuple):
    """What one player made of one game."""

    points: int
    words: int
    pangrams: int
    first_at: int
    last_at: int
    game_id: int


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


async def games_of(sql: Sql, server_id: int, player_id: int) -> list[GameRecord]:
    """A player's games, oldest first."""
    rows = await sql.run(
        f"""SELECT sum(points), count(*), sum(pangram), min(found_at), max(found_at), game_id
            {_PLAYER} GROUP BY game_id""",
        *(server_id, player_id),
    )
    return [GameRecord(*row) for row in rows]


async def moments(sql: Sql, server_id: int, player_id: int, games: list[GameRecord]) -> set[int]:
    """Times of a player's finds, enough to tell every day on which they scored in any time zone.

    A game's first and last find are enough unless a whole day could lie between them.
    """
    times = {moment for game in games for moment in (game.first_at, game.last_at)}
    spread = [game.game_id for game in games if game.last_at - game.first_at > DAY // 2]
    rows = await sql.run(
        f"""SELECT min(found_at), max(found_at) {_PLAYER}
            AND game_id IN (SELECT value FROM json_each(?)) GROUP BY found_at / {DAY // 2}""",
        *(server_id, player_id, str(spread)),
    )
    return times.union(*rows)


async def finest_words(sql: Sql, server_id: int, player_id: int) -> tuple[str | None, str | None]:
    """A player's highest-scoring word and their rarest, among those that may be shown."""
    found = []
    for measure in ("points * 100 + rarity", "rarity * 100 + points"):
        row = await sql.one(
            f"SELECT word, max({measure}) {_PLAYER} AND {_SHOWABLE}",
            *(server_id, player_id, server_id, server_id),
        )
        found.append(row[0])
    return found[0], found[1]


async def history(sql: Sql, server_id: int, after_game: int, games: int) -> list[Any]:
    """A row for each find of the next few games, or one for a game without any."""
    return await sql.run(
        """SELECT game.id AS game, channel_id, puzzles.honeycomb, mode, difficulty, day, started_at,
                  ended_at, player_id, name,
                  iif(mode = 'solo' AND ended_at IS NULL, NULL, word) AS word, points, found_at
           FROM (SELECT * FROM games WHERE server_id = ? AND id > ? ORDER BY id LIMIT ?) AS game
           JOIN puzzles ON puzzles.id = puzzle_id
           LEFT JOIN finds ON game_id = game.id
           LEFT JOIN players ON players.server_id = game.server_id AND players.id = player_id
           ORDER BY game.id, number""",
        *(server_id, after_game, games),
    )
