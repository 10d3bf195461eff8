"""The SQL for leaderboards, a player's record, and a server's history."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from bot.bee.rules.progress import Leader
from bot.bee.store.finds import SUMS
from bot.bee.store.games import IS_RUNNING
from bot.core.database import Sql
from bot.solver.words.lexicon import UNWELCOME_SIZE


class Totals(NamedTuple):
    """What a player has made in all of their games, and how many of the points are ranked."""

    games: int
    points: int
    words: int
    bonus: int
    unaided: int
    pangrams: int
    ranked_points: int


class DailyResult(NamedTuple):
    """A player's points in one daily, without bonus words, and the answers that it had."""

    day: date
    points: int
    unaided: int
    answers: set[str]


async def leaders(
    sql: Sql, server_id: int, days: tuple[date, date], since: int, *, daily_only: bool
) -> list[Leader]:
    """Total each player's points and words in a server's ranked games, for a leaderboard.

    Only words found from the time `since` count. A daily counts if its date is within `days`, and
    any other game unless `daily_only` is set.
    """
    first, last = (day.isoformat() for day in days)
    rows = await sql.run(
        f"""SELECT players.id, name, sums.* FROM (
                SELECT {SUMS}, player_id FROM finds
                WHERE server_id = ? AND found_at >= ? AND NOT is_dropped AND +game_id IN (
                    SELECT id FROM games WHERE server_id = ? AND ranked
                    AND coalesce(day BETWEEN ? AND ?, NOT ?))
                GROUP BY player_id) AS sums
            JOIN players ON players.server_id = ? AND players.id = player_id ORDER BY name""",
        server_id,
        since,
        server_id,
        first,
        last,
        daily_only,
        server_id,
    )
    return [Leader(*row[:-1]) for row in rows]


class PlayersRecord:
    """Queries about one player's finds in some servers.

    Replays are left out, since a replay begins with words that have been counted already.
    """

    def __init__(self, sql: Sql, server_ids: Sequence[int], player_id: int) -> None:
        self._sql = sql
        self._player_id = player_id
        self._in_servers = f"server_id IN ({', '.join(f'{id_:d}' for id_ in server_ids)})"
        replays = self._games("copied_day IS NOT NULL AND NOT ranked")
        self._finds = f"""finds WHERE {self._in_servers} AND player_id = {player_id:d}
            AND NOT is_dropped AND game_id NOT IN ({replays})"""

    def _games(self, condition: str) -> str:
        """Return the SQL that selects the ids of these servers' games that meet a condition."""
        return f"SELECT id FROM games WHERE {self._in_servers} AND {condition}"

    async def totals(self) -> Totals:
        """Add up the player's games, points, words and pangrams."""
        row = await self._sql.one(
            f"""SELECT count(DISTINCT game_id), {SUMS}, sum(pangram AND NOT is_bonus),
                       sum(iif(is_bonus OR game_id IN ({self._games("NOT ranked")}), 0, points))
                FROM {self._finds}"""
        )
        return Totals(*(figure or 0 for figure in row))

    async def dailies(self) -> list[DailyResult]:
        """List the player's result in each daily that they scored in.

        In a game played together, the points are the whole group's.
        """
        rows = await self._sql.run(
            f"""SELECT coalesce(games.day, copied_day), answers, dropped,
                       total(points), total(iif(is_aided, 0, points))
                FROM games JOIN puzzles ON puzzles.id = puzzle_id
                LEFT JOIN finds ON game_id = games.id AND seat = iif(mode = 'solo', ?, 0)
                                AND NOT is_bonus AND NOT is_dropped
                WHERE games.{self._in_servers} AND ranked
                AND coalesce(games.day, copied_day) IS NOT NULL
                AND EXISTS (SELECT 1 FROM scores WHERE game_id = games.id AND player_id = ?)
                GROUP BY games.id""",
            self._player_id,
            self._player_id,
        )
        results = []
        for day, answers, dropped, points, unaided in rows:
            counted = set(answers.split()) - set(dropped.split())
            results.append(DailyResult(date.fromisoformat(day), int(points), int(unaided), counted))
        return results

    async def open_days(self) -> list[date]:
        """List the dates of the dailies that are running in these servers."""
        statement = (
            f"SELECT day FROM games WHERE {self._in_servers} AND {IS_RUNNING} AND day NOTNULL"
        )
        return list(map(date.fromisoformat, await self._sql.column(statement)))

    async def days_played(self) -> list[date]:
        """List the days on which the player found a word. A daily's finds count on its date."""
        days = await self._sql.column(f"SELECT DISTINCT day FROM {self._finds}")
        return list(map(date.fromordinal, days))

    async def recent_games(self, most: int) -> list[tuple[date, int]]:
        """List the day and the player's points for each of their latest games, oldest first."""
        rows = await self._sql.run(
            f"""SELECT min(day), sum(iif(is_bonus, 0, points)) FROM {self._finds}
                GROUP BY game_id ORDER BY game_id DESC LIMIT ?""",
            most,
        )
        return [(date.fromordinal(day), points) for day, points in reversed(rows)]

    async def best_word(self) -> str | None:
        """Return the player's highest-scoring word that is not blocked or secret, if any."""
        return await self._first_word_by("points DESC, rarity DESC")

    async def rarest_word(self) -> str | None:
        """Return the player's rarest word that is not blocked or secret, if any."""
        return await self._first_word_by("rarity DESC, points DESC")

    async def _first_word_by(self, order: str) -> str | None:
        """Return the first of the player's found words by an SQL `ORDER BY` clause, or None.

        It skips blocked words, those that the word list marks as offensive, and those of solo games
        whose results are not yet posted.
        """
        secret = self._games("phase != 'revealed' AND mode = 'solo'")
        blocked = f"SELECT word FROM house_words WHERE {self._in_servers} AND status = 'blocked'"
        word: str | None = await self._sql.value(
            f"""SELECT word FROM {self._finds} AND rarity != {UNWELCOME_SIZE}
                AND game_id NOT IN ({secret}) AND word NOT IN ({blocked})
                ORDER BY {order} LIMIT 1"""
        )
        return word


async def history(sql: Sql, server_id: int, after_game: int, games: int) -> list[Any]:
    """Return the rows to export for up to `games` of a server's games after the id `after_game`.

    There is a database row for each found word, and one for a game without any.
    """
    return await sql.run(
        """SELECT game.id AS game, channel_id, puzzles.honeycomb, mode, difficulty, game.day,
                  started_at, ended_at, player_id, name,
                  iif(mode = 'solo' AND phase != 'revealed', NULL, word) AS word, points, found_at,
                  ranked, CASE WHEN is_dropped THEN 'nothing' WHEN is_bonus THEN 'bonus'
                               WHEN word IS NOT NULL THEN 'answer' END AS counts_as,
                  is_aided AS after_clue
           FROM (SELECT * FROM games WHERE server_id = ? AND id > ? ORDER BY id LIMIT ?) AS game
           JOIN puzzles ON puzzles.id = puzzle_id
           LEFT JOIN finds ON game_id = game.id
           LEFT JOIN players ON players.server_id = game.server_id AND players.id = player_id
           ORDER BY game.id, number""",
        server_id,
        after_game,
        games,
    )
