"""The SQL for the players who want a reminder when their streak is at risk."""

from datetime import date
from typing import NamedTuple

from bot.bee.store.games import IS_RUNNING
from bot.core.database import Sql


class PendingReminder(NamedTuple):
    """A running daily, with a player whose streak has yet to be checked before it closes."""

    server_id: int
    server_name: str
    game_id: int
    day: date
    closes_at: int
    player_id: int
    channel_id: int


async def add(sql: Sql, server_id: int, player_id: int, channel_id: int) -> None:
    """Store that a player wants a DM when their streak in a server's daily is about to end.

    `channel_id` is the id of their DM.
    """
    statement = "INSERT OR IGNORE INTO reminders VALUES (?, ?, ?, NULL)"
    await sql.run(statement, server_id, player_id, channel_id)


async def remove(sql: Sql, server_id: int, player_id: int) -> None:
    """Send a player no more reminders for a server's daily."""
    statement = "DELETE FROM reminders WHERE server_id = ? AND player_id = ?"
    await sql.run(statement, server_id, player_id)


async def is_wanted(sql: Sql, server_id: int, player_id: int) -> bool:
    """Say whether a player has asked for reminders for a server's daily."""
    statement = "SELECT 1 FROM reminders WHERE server_id = ? AND player_id = ?"
    return bool(await sql.value(statement, server_id, player_id))


async def pending(sql: Sql) -> list[PendingReminder]:
    """Return the players, each with a running solo daily, whose streaks have yet to be checked.

    They are those who asked for reminders. The daily that ends soonest comes first.
    """
    rows = await sql.run(
        f"""SELECT server_id, name, games.id, day, next_at, player_id, reminders.channel_id
            FROM reminders JOIN games USING (server_id) JOIN schedules USING (server_id)
            JOIN servers ON servers.id = server_id
            WHERE {IS_RUNNING} AND games.mode = 'solo' AND day IS NOT NULL
            AND seen_day IS NOT day AND paused IS NULL ORDER BY next_at"""
    )
    return [
        PendingReminder(server, name or "", game, date.fromisoformat(day), closes_at, player, dm)
        for server, name, game, day, closes_at, player, dm in rows
    ]


async def mark_seen(sql: Sql, reminder: PendingReminder) -> None:
    """Store that a reminder has been sent for its date, or is not needed."""
    await sql.run(
        "UPDATE reminders SET seen_day = ? WHERE server_id = ? AND player_id = ?",
        reminder.day.isoformat(),
        reminder.server_id,
        reminder.player_id,
    )
