"""The SQL for the daily puzzles that servers have had."""

import json
from collections.abc import Iterable
from datetime import date

from bot.bee.rules.model import EVERYBODY, Game
from bot.bee.rules.schedule import PostedDaily
from bot.bee.store.games import game_from
from bot.core.database import Sql


async def latest_posted(sql: Sql, server_id: int) -> PostedDaily | None:
    """Return the last daily whose scoreboard was posted in a server, if it has had one."""
    row = await sql.one(
        """SELECT day, venues.channel_id, venues.opened_id
           FROM games JOIN venues ON game_id = games.id AND player_id = ?
           WHERE server_id = ? AND day IS NOT NULL AND venues.opened_id IS NOT NULL
           ORDER BY games.id DESC LIMIT 1""",
        EVERYBODY,
        server_id,
    )
    return PostedDaily(date.fromisoformat(row[0]), row[1], row[2]) if row else None


async def dates(sql: Sql, server_id: int, since: date) -> set[date]:
    """Return the dates, from one on, for which a server has had a daily puzzle."""
    days = await sql.column(
        "SELECT day FROM games WHERE server_id = ? AND day >= ?", server_id, since.isoformat()
    )
    return set(map(date.fromisoformat, days))


async def played(
    sql: Sql, server_id: int, until: date, started_since: int = 0
) -> list[tuple[date, bool]]:
    """List a server's dailies up to a date, newest first, each with whether a word was found.

    Those that started before the time `started_since` are left out.
    """
    rows = await sql.run(
        """SELECT day, finds_made FROM games
           WHERE server_id = ? AND day <= ? AND started_at >= ? ORDER BY day DESC""",
        server_id,
        until.isoformat(),
        started_since,
    )
    return [(date.fromisoformat(day), finds_made > 0) for day, finds_made in rows]


async def revealed(sql: Sql, server_ids: Iterable[int], player_id: int) -> list[Game]:
    """Return the daily puzzles of some servers whose results have been posted, newest first.

    Of several for one date, any in which the player found a word come last.
    """
    rows = await sql.run(
        """SELECT * FROM games WHERE server_id IN (SELECT value FROM json_each(?))
           AND day IS NOT NULL AND phase = 'revealed'
           ORDER BY day DESC,
                    EXISTS (SELECT 1 FROM scores WHERE game_id = games.id AND player_id = ?)""",
        json.dumps(list(server_ids)),
        player_id,
    )
    return list(map(game_from, rows))


async def previous_id(sql: Sql, daily: Game) -> int | None:
    """Return the id of a server's last daily before this one whose results are posted, if any."""
    game_id: int | None = await sql.value(
        """SELECT id FROM games WHERE server_id = ? AND day < ? AND phase = 'revealed'
           ORDER BY day DESC LIMIT 1""",
        daily.server_id,
        daily.day and daily.day.isoformat(),
    )
    return game_id


async def chosen_honeycomb(sql: Sql, server_id: int, day: date) -> str | None:
    """Return the honeycomb that was chosen ahead for a server's daily on a date, if one was.

    Only the upgrade to format 5 stores these, for the dailies that an older database had chosen.
    """
    statement = "SELECT honeycomb FROM chosen_dailies WHERE server_id = ? AND day = ?"
    honeycomb: str | None = await sql.value(statement, server_id, day.isoformat())
    return honeycomb
