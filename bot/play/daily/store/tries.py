"""The SQL for players' tries at daily positions."""

from collections import defaultdict
from typing import Any

from bot.core.database import Sql
from bot.play.daily.model import DailyPosition, PositionTry

_SOLVED = "position_tries.points = daily_positions.best_points"
_TRIES = "position_tries JOIN daily_positions ON daily_positions.id = position_id"


async def tries_of(sql: Sql, position_id: int, player_id: int) -> list[PositionTry]:
    """List one player's tries at a position, in order."""
    rows = await sql.run(
        """SELECT square, word, points FROM position_tries
           WHERE position_id = ? AND player_id = ? ORDER BY try""",
        position_id,
        player_id,
    )
    return [PositionTry(*row) for row in rows]


async def add_try(
    sql: Sql, position_id: int, player_id: int, name: str, number: int, made: PositionTry, now: int
) -> None:
    """Store a player's first, second or third try."""
    await sql.run(
        "INSERT INTO position_tries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        position_id,
        player_id,
        number,
        name,
        made.at,
        made.word,
        made.points,
        now,
    )


async def last_tries(sql: Sql, position_id: int) -> list[Any]:
    """Return each player's latest try at a position, earliest first, and whether it solved it."""
    return await sql.run(
        f"""SELECT player_id, name, max(try) AS tries, {_SOLVED} AS has_solved FROM {_TRIES}
            WHERE position_id = ? GROUP BY player_id ORDER BY tried_at""",
        position_id,
    )


async def days_of_solvers(sql: Sql, position: DailyPosition) -> dict[int, list[int]]:
    """Map each solver of a position to the numbers of the days in a row that they have solved.

    It walks back from that position only as far as each streak goes, however long the history is.
    """
    rows = await sql.run(
        """WITH RECURSIVE
               days AS (SELECT id, number, best_points FROM daily_positions WHERE server_id = ?),
               run (player_id, number) AS (
                   SELECT player_id, number FROM days
                   JOIN position_tries ON position_id = days.id AND points = best_points
                   WHERE days.id = ?
                   UNION ALL
                   SELECT run.player_id, days.number FROM run
                   CROSS JOIN days ON days.number = run.number - 1
                   CROSS JOIN position_tries AS made ON position_id = days.id
                       AND made.player_id = run.player_id AND points = best_points)
           SELECT player_id, number FROM run""",
        position.server_id,
        position.id,
    )
    days = defaultdict(list)
    for player_id, number in rows:
        days[player_id].append(number)
    return days


async def days_tried(sql: Sql, server_id: int, player_id: int) -> dict[int, bool]:
    """Map the number of each day that a player has tried in a server to whether they solved it."""
    rows = await sql.run(
        f"""SELECT number, max({_SOLVED}) FROM {_TRIES}
            WHERE server_id = ? AND player_id = ? GROUP BY number""",
        server_id,
        player_id,
    )
    return {number: bool(has_solved) for number, has_solved in rows}


async def history(sql: Sql, server_id: int, after: int, most: int) -> list[Any]:
    """Return a row for each try at a server's next few positions after an id, which is `game`.

    The rows of a position that has not been revealed have no move or score in them.
    """
    return await sql.run(
        f"""SELECT position_id AS game, day, CAST(player_id AS TEXT) AS player_id, name, try,
                   tried_at, {_SOLVED} AS solved,
                   iif(is_revealed, word, NULL) AS word,
                   iif(is_revealed, square, NULL) AS square,
                   iif(is_revealed, points, NULL) AS points,
                   iif(is_revealed, best_word, NULL) AS best_word,
                   iif(is_revealed, best_points, NULL) AS best_points
            FROM {_TRIES} WHERE position_id IN (
                SELECT DISTINCT position_id FROM {_TRIES} WHERE server_id = ? AND position_id > ?
                ORDER BY position_id LIMIT ?)
            ORDER BY position_id, tried_at, try""",
        server_id,
        after,
        most,
    )


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's tries in every server, and mark the open positions that show them stale."""
    await sql.run(
        """UPDATE daily_positions SET version = version + 1 WHERE NOT is_revealed
           AND id IN (SELECT position_id FROM position_tries WHERE player_id = ?)""",
        player_id,
    )
    await sql.run("DELETE FROM position_tries WHERE player_id = ?", player_id)
