"""The SQL for daily positions."""

import json
from collections.abc import Iterable
from datetime import date
from typing import Any

from bot.core.database import Sql
from bot.core.times import DAY
from bot.play.daily.days import PositionDay
from bot.play.daily.dealing import Deal
from bot.play.daily.model import DailyPosition, PositionMessage
from bot.solver import Board, Move
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.position import Position

#: The columns that are copied outside the database, so that a restore can't undo a position.
_LASTING = """server_id, day, number, opened_at, closes_at, game, board, rack, best_at, best_word,
    best_points, playable, is_revealed, was_announced, channel_id, after_id, is_brief, message_id"""
_UNFINISHED = "(NOT is_revealed OR shown_version < version)"
_MOST_LOOKALIKES = 10


async def get(sql: Sql, position_id: int) -> DailyPosition | None:
    """Return the position with an id, or None if it has been deleted."""
    return await _first(sql, "id = ?", position_id)


async def of_day(sql: Sql, server_id: int, day: date) -> DailyPosition | None:
    """Return a server's position for a date, if it had one."""
    return await _first(sql, "server_id = ? AND day = ?", server_id, day.isoformat())


async def before(sql: Sql, server_id: int, day: date) -> DailyPosition | None:
    """Return the last position that a server had before a date."""
    return await _first(sql, "server_id = ? AND day < ?", server_id, day.isoformat())


async def latest(sql: Sql, server_id: int, now: int) -> DailyPosition | None:
    """Return a server's latest position, passing over any that a wrong clock put in the future."""
    return await _first(sql, "server_id = ? AND opened_at < ?", server_id, now + DAY)


async def latest_answers(sql: Sql, server_id: int, most: int) -> list[str]:
    """List the best words of a server's last few positions."""
    return await sql.column(
        "SELECT best_word FROM daily_positions WHERE server_id = ? ORDER BY day DESC LIMIT ?",
        server_id,
        most,
    )


async def unfinished(sql: Sql, server_id: int | None = None) -> list[DailyPosition]:
    """List the positions that are unrevealed or whose message is stale, in one server or in all."""
    if server_id is None:
        rows = await sql.run(f"SELECT * FROM daily_positions WHERE {_UNFINISHED}")
    else:
        statement = f"SELECT * FROM daily_positions WHERE {_UNFINISHED} AND server_id = ?"
        rows = await sql.run(statement, server_id)
    return list(map(_position_from, rows))


async def servers_with_work(sql: Sql) -> list[int]:
    """List the servers that have an unfinished position, or that post one with their daily Bee."""
    return await sql.column(
        f"""SELECT server_id FROM daily_positions WHERE {_UNFINISHED}
            UNION SELECT id FROM servers WHERE posts_position"""
    )


async def open_with_words(sql: Sql, words: Iterable[str], rack: str, now: int) -> list[Position]:
    """Return the few open positions, of any server, that are most like a board with these words.

    One that has this rack comes first, and then those whose rows spell the most of the words.
    """
    rows = await sql.run(
        f"""SELECT game, board, rack FROM daily_positions
            LEFT JOIN json_each(?) AS word ON instr(upper(board), word.value)
            WHERE {_UNFINISHED} AND closes_at > ? GROUP BY daily_positions.id
            ORDER BY rack = ? DESC, sum(length(word.value)) DESC LIMIT ?""",
        json.dumps(list(words)),
        now,
        rack,
        _MOST_LOOKALIKES,
    )
    return [Position(_board_from(row), row["rack"]) for row in rows]


async def add(sql: Sql, server_id: int, day: PositionDay, deal: Deal, now: int) -> None:
    """Store a server's position for a day, unless it has one for that date."""
    await sql.run(
        """INSERT OR IGNORE INTO daily_positions (server_id, day, number, opened_at, closes_at,
               game, board, rack, best_at, best_word, best_points, playable)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        server_id,
        day.date.isoformat(),
        day.number,
        now,
        day.closes_at,
        deal.board.game.name,
        str(deal.board),
        deal.rack,
        deal.best.at,
        deal.best.word,
        deal.best.points,
        " ".join(sorted(deal.playable)),
    )


async def set_closing(sql: Sql, position_id: int, closes_at: int) -> None:
    """Store a position's new closing time, and mark its message stale."""
    await sql.run(
        "UPDATE daily_positions SET closes_at = ?, version = version + 1 WHERE id = ?",
        closes_at,
        position_id,
    )


async def reveal(sql: Sql, position_id: int) -> None:
    """Store that a position has closed, and drop the words that only judging a try needs."""
    await sql.run(
        """UPDATE daily_positions SET is_revealed = 1, playable = '', version = version + 1
           WHERE id = ?""",
        position_id,
    )


async def set_message(sql: Sql, position_id: int, message: PositionMessage) -> None:
    """Store where a position's public message is, or is to go."""
    await sql.run(
        """UPDATE daily_positions SET channel_id = ?, after_id = ?, is_brief = ?, message_id = ?
           WHERE id = ?""",
        message.channel_id,
        message.after_id,
        message.is_brief,
        message.id,
        position_id,
    )


async def set_message_id(sql: Sql, position_id: int, message_id: int) -> None:
    """Store which Discord message is now a position's public one."""
    await sql.run("UPDATE daily_positions SET message_id = ? WHERE id = ?", message_id, position_id)


async def set_announced(sql: Sql, position_id: int) -> None:
    """Store that a position has been posted with the daily Bee."""
    await sql.run("UPDATE daily_positions SET was_announced = 1 WHERE id = ?", position_id)


async def mark_stale(sql: Sql, position_id: int) -> None:
    """Store that a position's public message is out of date."""
    await sql.run("UPDATE daily_positions SET version = version + 1 WHERE id = ?", position_id)


async def mark_shown(sql: Sql, position_id: int, version: int) -> None:
    """Store that a position's public message is up to date as of a version."""
    await sql.run(
        "UPDATE daily_positions SET shown_version = max(shown_version, ?) WHERE id = ?",
        version,
        position_id,
    )


async def lasting_copy(sql: Sql, position_id: int) -> str:
    """Return a position as JSON, without its tries, for `put_back` to use after a restore."""
    row = await sql.one(f"SELECT {_LASTING} FROM daily_positions WHERE id = ?", position_id)
    return json.dumps(dict(row))


async def put_back(sql: Sql, copy: dict[str, Any]) -> None:
    """Store a position from its lasting copy, if the database lacks it or is behind the copy.

    An open position's message is then redrawn. A revealed one's is left alone, since it may name
    solvers whose tries have been lost.
    """
    values = [copy[column.strip()] for column in _LASTING.split(",")]
    await sql.run(
        f"""INSERT INTO daily_positions ({_LASTING}, version)
            VALUES ({", ".join("?" * len(values))}, ?)
            ON CONFLICT (server_id, day) DO UPDATE
            SET is_revealed = excluded.is_revealed, was_announced = excluded.was_announced,
                closes_at = excluded.closes_at, playable = excluded.playable,
                channel_id = excluded.channel_id, after_id = excluded.after_id,
                is_brief = excluded.is_brief, message_id = excluded.message_id,
                version = shown_version + excluded.version
            WHERE (excluded.is_revealed, excluded.was_announced,
                   coalesce(excluded.message_id, excluded.after_id, 0))
                > (is_revealed, was_announced, coalesce(message_id, after_id, 0))""",
        *values,
        0 if copy["is_revealed"] else 1,
    )


async def _first(sql: Sql, condition: str, *values: object) -> DailyPosition | None:
    """Return the position with the latest date of those that meet an SQL condition."""
    statement = f"SELECT * FROM daily_positions WHERE {condition} ORDER BY day DESC LIMIT 1"
    row = await sql.one(statement, *values)
    return _position_from(row) if row else None


def _board_from(row: Any) -> Board:
    """Build the board of a position's row."""
    return Board(tile_game(row["game"]), tuple(row["board"].split()))


def _position_from(row: Any) -> DailyPosition:
    """Build a position from its row."""
    board = _board_from(row)
    best = Move(row["best_at"], row["best_word"], row["best_points"], (), board, row["rack"])
    message = None
    if row["channel_id"]:
        message = PositionMessage(
            row["server_id"],
            row["channel_id"],
            row["after_id"],
            bool(row["is_brief"]),
            row["message_id"],
        )
    return DailyPosition(
        row["id"],
        row["server_id"],
        PositionDay(date.fromisoformat(row["day"]), row["number"], row["closes_at"]),
        Deal(best, frozenset(row["playable"].split())),
        bool(row["is_revealed"]),
        bool(row["was_announced"]),
        message,
        row["version"],
        row["shown_version"],
    )
