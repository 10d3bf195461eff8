"""Games and their puzzles."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.bee.rules.model import Difficulty, Ending, Game, Mode, Puzzle
from bot.core.database import Sql


@dataclass(frozen=True)
class NewGame:
    """What it takes to start a game."""

    server_id: int
    channel_id: int
    puzzle: Puzzle
    mode: Mode
    difficulty: Difficulty | None
    in_dm: bool = False
    starter_id: int | None = None
    deadline: int | None = None
    day: date | None = None


def game_from(row: Any) -> Game:
    """The game in a row of `games` joined with its server."""
    return Game(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        in_dm=bool(row["in_dm"]),
        honeycomb=row["honeycomb"],
        mode=Mode(row["mode"]),
        difficulty=row["difficulty"] and Difficulty(row["difficulty"]),
        starter_id=row["starter_id"],
        deadline=row["deadline"],
        day=row["day"] and date.fromisoformat(row["day"]),
        opened_id=row["opened_id"],
        scoreboard_id=row["scoreboard_id"],
        ending=row["ending"] and Ending(row["ending"]),
    )


async def create(sql: Sql, new: NewGame, now: int) -> Game:
    """Freeze the puzzle and start its game."""
    puzzle = new.puzzle
    frozen = (puzzle.honeycomb, " ".join(sorted(puzzle.answers)), " ".join(sorted(puzzle.bonus)))
    digest = hashlib.sha256("\n".join(frozen).encode()).digest()
    await sql.run(
        "INSERT OR IGNORE INTO puzzles (digest, honeycomb, answers, bonus) VALUES (?, ?, ?, ?)",
        digest,
        *frozen,
    )
    await sql.run(
        "INSERT OR IGNORE INTO servers (id, in_dm) VALUES (?, ?)", new.server_id, new.in_dm
    )
    row = await sql.one(
        """INSERT INTO games (server_id, channel_id, puzzle_id, honeycomb, mode, difficulty,
                              starter_id, started_at, active_at, deadline, day)
           VALUES (?, ?, (SELECT id FROM puzzles WHERE digest = ?), ?, ?, ?, ?, ?, ?, ?, ?)
           RETURNING *, ? AS in_dm""",
        *(new.server_id, new.channel_id, digest, puzzle.honeycomb, new.mode, new.difficulty),
        *(new.starter_id, now, now, new.deadline, new.day and new.day.isoformat(), new.in_dm),
    )
    return game_from(row)


async def not_revealed(sql: Sql) -> list[Game]:
    """Running games, and ended ones whose reveal is still owed, oldest first."""
    rows = await sql.run(
        "SELECT games.*, in_dm FROM games JOIN servers ON servers.id = server_id WHERE NOT revealed"
    )
    return sorted(map(game_from, rows), key=lambda game: game.id)


async def played_honeycombs(sql: Sql, server_id: int) -> set[str]:
    """Every honeycomb that a server has had."""
    return set(
        await sql.column(
            """SELECT puzzles.honeycomb FROM games JOIN puzzles ON puzzles.id = puzzle_id
               WHERE server_id = ?""",
            server_id,
        )
    )


async def last_daily(sql: Sql, server_id: int) -> date | None:
    """The date of a server's latest daily puzzle."""
    (day,) = await sql.one("SELECT max(day) FROM games WHERE server_id = ?", server_id)
    return date.fromisoformat(day) if day else None


async def activity(sql: Sql, game_id: int) -> tuple[int, int]:
    """When a game was last guessed in, and the last message that has been read for it."""
    active_at, read_id = await sql.one("SELECT active_at, read_id FROM games WHERE id = ?", game_id)
    return active_at, read_id


async def mark_read(sql: Sql, game_id: int, message_id: int, guessed_at: int = 0) -> None:
    """Note that the channel has been read up to a message, and when somebody last guessed."""
    await sql.run(
        "UPDATE games SET read_id = max(read_id, ?), active_at = max(active_at, ?) WHERE id = ?",
        *(message_id, guessed_at, game_id),
    )


async def set_scoreboard(sql: Sql, game_id: int, message_id: int) -> None:
    """Record the message that shows a game. The first one opens it."""
    await sql.run(
        """UPDATE games SET scoreboard_id = ?, opened_id = coalesce(opened_id, ?),
                            read_id = iif(opened_id IS NULL, ?, read_id)
           WHERE id = ?""",
        *(message_id, message_id, message_id, game_id),
    )


async def set_order(sql: Sql, game_id: int, honeycomb: str) -> None:
    """Keep the order in which the letters are shown."""
    await sql.run("UPDATE games SET honeycomb = ? WHERE id = ?", honeycomb, game_id)


async def end(sql: Sql, game_id: int, ending: Ending, now: int) -> None:
    """End a game. Its reveal is owed until `set_revealed`."""
    await sql.run("UPDATE games SET ended_at = ?, ending = ? WHERE id = ?", now, ending, game_id)
    await sql.run("DELETE FROM aids WHERE game_id = ?", game_id)


async def set_revealed(sql: Sql, game_id: int) -> None:
    """Record that a game's reveal has been posted, or never can be."""
    await sql.run("UPDATE games SET revealed = 1 WHERE id = ?", game_id)
