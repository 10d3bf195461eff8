"""The SQL for the dailies that a player follows in their DM. `bot/bee/following.py` explains."""

from typing import NamedTuple

from bot.bee.rules.model import Venue
from bot.bee.store import venues
from bot.bee.store.games import IS_RUNNING
from bot.core.database import Sql


class FollowedDaily(NamedTuple):
    """A running solo daily. `home` is its venue in its server's channel."""

    home: Venue
    server_name: str


async def dailies(sql: Sql, player_id: int) -> list[FollowedDaily]:
    """Return the running solo dailies whose words count in a player's DM, newest first.

    They are those of each server whose daily the player has ever played in their DM.
    """
    rows = await sql.run(
        f"""SELECT {venues.COLUMNS}, servers.name AS server_name
            FROM games JOIN servers ON servers.id = server_id
            JOIN venues ON game_id = games.id AND player_id = 0
            WHERE server_id IN (SELECT server_id FROM players WHERE id = ?1)
            AND {IS_RUNNING} AND games.mode = 'solo' AND day IS NOT NULL
            AND opened_id IS NOT NULL AND left_at IS NULL
            AND EXISTS (SELECT 1 FROM venues AS dm CROSS JOIN games AS past ON past.id = dm.game_id
                        WHERE dm.player_id = ?1 AND past.server_id = servers.id
                        AND past.day IS NOT NULL)
            ORDER BY games.id DESC""",
        player_id,
    )
    return [FollowedDaily(venues.venue_from(row), row["server_name"] or "") for row in rows]


async def last_seen_id(sql: Sql, player_id: int) -> int:
    """Return the id of the newest guess or scoreboard that the bot knows of in a player's DM."""
    statement = (
        "SELECT max(max(read_id, coalesce(scoreboard_id, 0))) FROM venues WHERE player_id = ?"
    )
    return await sql.value(statement, player_id) or 0


async def dms_closed_since(sql: Sql, since: int, server_id: int | None) -> dict[int, int]:
    """Map players to their DMs' ids, for each DM that stopped playing a daily since a time.

    With a `server_id`, only that server's dailies count.
    """
    of_server = "" if server_id is None else f"AND server_id = {server_id:d}"
    rows = await sql.run(
        f"""SELECT player_id, venues.channel_id FROM venues JOIN games ON games.id = game_id
           WHERE closed_at >= ? AND player_id != 0 AND day IS NOT NULL {of_server}""",
        since,
    )
    return dict(map(tuple, rows))
