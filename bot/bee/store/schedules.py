"""The SQL for the schedules of daily puzzles."""

from datetime import time
from typing import Any

from bot.bee.rules.model import Difficulty, Mode
from bot.bee.rules.schedule import Schedule
from bot.core.database import Sql

_SCHEDULES = "SELECT schedules.*, timezone FROM schedules JOIN servers ON servers.id = server_id"


def _schedule_from(row: Any) -> Schedule:
    """Build a Schedule from a row of `schedules` joined with its server."""
    return Schedule(
        row["server_id"],
        row["channel_id"],
        time.fromisoformat(row["at"]),
        row["timezone"],
        row["mode"] and Mode(row["mode"]),
        row["difficulty"] and Difficulty(row["difficulty"]),
        row["role_id"],
        row["next_at"],
        row["paused"],
        row["set_at"],
    )


async def get(sql: Sql, server_id: int) -> Schedule | None:
    """Return where and when a server's daily puzzle is posted, or None if it has no schedule."""
    row = await sql.one(f"{_SCHEDULES} WHERE server_id = ?", server_id)
    return _schedule_from(row) if row else None


async def upcoming(sql: Sql) -> list[tuple[int, int]]:
    """List (server id, next posting time) for each daily that is not paused, soonest first."""
    rows = await sql.run(
        "SELECT server_id, next_at FROM schedules WHERE paused IS NULL ORDER BY next_at"
    )
    return [(server_id, next_at) for server_id, next_at in rows]


async def save(sql: Sql, schedule: Schedule) -> None:
    """Store where and when a server's daily is posted. The time zone is stored with the server."""
    await sql.run(
        "INSERT OR REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        schedule.server_id,
        schedule.channel_id,
        schedule.at.isoformat("minutes"),
        schedule.mode,
        schedule.difficulty,
        schedule.role_id,
        schedule.next_at,
        schedule.paused,
        schedule.set_at,
    )


async def delete(sql: Sql, server_id: int) -> None:
    """Delete a server's schedule, which turns its daily puzzle off."""
    await sql.run("DELETE FROM schedules WHERE server_id = ?", server_id)
